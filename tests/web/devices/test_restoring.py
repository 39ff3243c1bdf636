"""What a restore does to devices, links and accounts."""

from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

from league.app import create_app
from league.installation import Installation
from league.services.club import accounts
from league.services.lookup import the_club
from tests.club import PASSWORD, Club
from tests.services.club.test_backups import backup_of, restore
from tests.web.conftest import Browser, press
from tests.web.devices.taps import calendar_of, code_of, name_of, personal_link


def opens(app, *paths):
    return [Browser(app).get(path).status_code == 200 for path in paths]


def test_a_backup_has_no_secret_that_gives_a_name(app, club, past, member, scorekeeper):
    phone = member("A")
    cookie = phone.client.get_cookie(app.config["SESSION_COOKIE_NAME"] + "-device").value
    secrets = cookie, code_of(phone).replace(" ", ""), calendar_of(phone)[-24:-4]
    with ZipFile(BytesIO(backup_of(club.database))) as backup:
        stored = "".join(backup.read(name).decode() for name in backup.namelist())
    assert [s for s in (*secrets, personal_link(scorekeeper, 1)[-20:]) if s in stored] == []


def test_a_living_club_keeps_what_it_has_and_gets_back_nothing_that_it_withdrew(
    app, club, coming, link, member, asker, organiser, tmp_path
):
    def links():
        members = f"/members/{club.ask(the_club).members_token}"
        return members, f"/join/{coming.event.invitation_token}", personal_link(organiser, 2)

    kept, released, turned_down, let_in = member("A"), member("B"), asker("Troll"), asker("C")
    let_in.post("/events/2/sign-up")
    old, calendar, saved = links(), calendar_of(released), backup_of(club.database)
    since = member("D")
    club.let_in("C")
    for page, button in [
        ("/members", "Turn down"),
        ("/members/names/2", "Release"),
        *((page, "Replace the link") for page in ("/members", "/events/2", "/members/names/2")),
    ]:
        press(organiser, page, button)
    new = links()
    with club.database.write() as session:
        session.get(accounts.Staff, 2).active = False
    restore(club, saved, tmp_path)
    assert opens(app, *old, calendar, *new) == [False] * 4 + [True] * 3
    phones = kept, released, turned_down, let_in, since
    assert list(map(name_of, phones)) == ["A", "My page", "My page", "C", "D"]
    assert "You have a place" in let_in.read("/me")
    sam = Browser(app)
    assert sam.post("/sign-in", name="Sam", password=PASSWORD).status_code == 422
    assert sam.get("/account").location.startswith("/sign-in")


def test_another_clubs_backup_gives_nobody_a_strangers_name(app, club, member, new_club, tmp_path):
    club.played("ABC")
    phone = member("A")
    with new_club() as other:
        other.played("XYZ")
        restore(club, backup_of(other.database), tmp_path)
    assert name_of(phone) == "My page"


def test_an_empty_club_keeps_members_devices_and_makes_new_links(
    app, club, coming, link, member, phone_of, scorekeeper, tmp_path
):
    phones = member("A"), phone_of(coming, "B")
    old = link, f"/join/{coming.event.invitation_token}", personal_link(scorekeeper, 3)
    for key in app.config["SECRET_KEY"], "another machine's":
        installation = Installation(tmp_path / key, given_secret_key=key)
        with closing(installation.open_database()) as database:
            restore(Club(database), backup_of(club.database), tmp_path)
            moved = create_app(installation, database)
            for phone in phones:
                phone.client.application = moved
            assert list(map(name_of, phones)) == ["A", "My page"]
            assert opens(moved, *old) == [False] * 3


def test_what_was_made_private_since_stays_private(club, member, visitor, tmp_path):
    club.played(["Rosa Vane", "B", "C"])
    club.night("B", counts={"venue": "Elm Street"})
    club.set_public("Elm Street")
    saved = backup_of(club.database)
    press(member("Rosa Vane"), "/me", "Show only “Rosa V.”")
    club.set_public("Elm Street", public=False)
    restore(club, saved, tmp_path)
    assert ("Vane" in visitor.read("/players"), "Elm" in visitor.read("/events/2")) == (False,) * 2
