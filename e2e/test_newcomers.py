"""People who have read nothing: an organiser with a new club, and a player at their first table."""

from playwright.sync_api import expect

COUNT_TAPS = (
    "addEventListener('click', () => sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1)"
)


def test_a_first_round_is_published_within_ten_taps(organiser):
    page = organiser.page
    page.add_init_script(COUNT_TAPS)
    page.goto("/")
    organiser.follow("New event", page.locator("#first-steps"))
    organiser.sees("3 rounds")
    organiser.press("Create the event")
    organiser.add_players(["Ana", "Ben", "Chloé", "Dev", "Émile", "Fatou", "Gus", "Hana"])
    organiser.press("Start")
    page.goto("/events/1/tables")
    expect(page.locator(".seats li")).to_have_count(8)
    assert int(page.evaluate("() => sessionStorage.taps")) <= 10


def test_a_challenge_is_tapped_through_from_the_table(room):
    room.seat("ABC", options={"last_chance": True})
    phone = room.phone("B", "First game? How to play, in a minute")
    step = phone.page.locator(".lesson-step:visible")
    for _step in range(5):
        phone.press("And then?")
    expect(step.locator("b span")).to_have_text(["Pass", "Pass", "Bid: 3"])
    phone.press("Turn Ana’s")
    expect(step).to_contain_text("A skull!")
    phone.press("Try the other disc")
    phone.press("Turn Ben’s")
    expect(step).to_contain_text("You win the challenge")
    expect(phone.page.locator(".reference")).to_contain_text("Last Chance")
    phone.press("Back")
    phone.sees("Table 1")
