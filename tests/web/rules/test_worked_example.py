def test_the_worked_example_adds_up(visitor):
    page = visitor.read("/scoring")
    assert "1st (100) + 4th (0) + 4th (0) Ahead on games won, 1 to 0 100" in page
    assert "Against Chloé, that is (100% − 30%) × 20 ÷ 3 = +4.7." in page
