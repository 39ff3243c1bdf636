def test_a_lone_game_needs_only_names_in_order(club, scorekeeper):
    form = {"day": "2026-03-14", "starts": "15:00", "rated": "y", "name-1": "B", "name-2": "A"}
    refused = scorekeeper.post("/lone-game/skull", **form, **{"place-3": "1"})
    assert "Row 3 has a result but no name" in scorekeeper.read(refused)
    assert 'value="B"' in refused.text
    scorekeeper.post("/lone-game/skull", **form, **{"name-4": "C"})
    assert club.ratings() == {"B": 1520, "A": 1500, "C": 1480}
