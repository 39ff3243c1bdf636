import pytest


@pytest.mark.parametrize(
    ("accepted", "language"),
    [("fr-CA,en;q=0.8", "fr"), ("de,en;q=0.5,fr;q=0.7", "fr"), ("de", "en")],
)
def test_pages_follow_the_browser(visitor, accepted, language):
    assert (
        f'<html lang="{language}">' in visitor.get("/", headers={"Accept-Language": accepted}).text
    )


def test_a_picked_language_wins(visitor):
    assert visitor.get("/language/en?next=/events").location == "/events"
    assert '<html lang="en">' in visitor.get("/", headers={"Accept-Language": "fr"}).text
