import pytest

from league.db.models import Role
from league.services.club import accounts
from league.services.work import Refused
from tests.club import ORGANISER, PASSWORD, SCOREKEEPER


def test_signing_in_ignores_the_names_case_but_not_the_passwords(club):
    assert club.ask(accounts.sign_in, " OLIVE", PASSWORD).id == ORGANISER
    with pytest.raises(Refused, match="wrong"):
        club.ask(accounts.sign_in, "Olive", PASSWORD.upper())


@pytest.mark.parametrize("token", ["", "None", "é"])
def test_a_claimed_club_cannot_be_claimed_again(club, token):
    with pytest.raises(Refused, match="already been used"):
        club.do(accounts.claim_club, token, "Mine", "Mallory", PASSWORD)


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("sam", PASSWORD, "already an account named Sam"),
        ("Tom", "short", "8"),
        (" ", PASSWORD, "name"),
    ],
)
def test_a_bad_account_is_refused_with_the_cause(club, name, password, cause):
    with pytest.raises(Refused, match=cause):
        club.do(accounts.add_staff, name, password, Role.SCOREKEEPER)


@pytest.mark.parametrize(
    ("change", "value"), [(accounts.set_password, "a new password"), (accounts.set_access, None)]
)
def test_a_new_password_or_a_removal_ends_the_sessions(club, change, value):
    token = club.ask(accounts.sign_in, "Sam", PASSWORD).session_token
    assert club.ask(accounts.staff_in_session, token)
    club.do(change, SCOREKEEPER, value)
    assert club.ask(accounts.staff_in_session, token) is None
    with pytest.raises(Refused):
        club.ask(accounts.sign_in, "Sam", PASSWORD)


def test_the_last_organiser_stays(club):
    with pytest.raises(Refused, match="at least one organiser"):
        club.do(accounts.set_access, ORGANISER, Role.SCOREKEEPER)
    assert club.ask(accounts.sign_in, "Olive", PASSWORD).role is Role.ORGANISER
