"""Slows the guessing of passwords.

Attempts are counted by account and never by address, since a whole room shares one. A browser
that has signed in to the account before has its own count, so a prankster cannot lock it out.
"""

import hashlib
from datetime import timedelta
from math import ceil

from sqlalchemy import delete, select

from league.db.models import SignInAttempt
from league.names.spelling import name_key
from league.services.work import Refused, Work
from league.wording import ngettext

MOST_ATTEMPTS = 5
WITHIN = timedelta(minutes=5)


class Throttled(Refused):
    pass


def count_attempt(work: Work, name: str, browser: str) -> None:
    """Before the password is checked, so that guesses sent all at once are counted too."""
    session, account = work.session, account_key(name)
    session.execute(delete(SignInAttempt).where(SignInAttempt.at <= work.now - WITHIN))
    theirs = SignInAttempt.account == account, SignInAttempt.browser == browser
    times = session.scalars(select(SignInAttempt.at).where(*theirs)).all()
    if len(times) >= MOST_ATTEMPTS:
        minutes = ceil((min(times) + WITHIN - work.now) / timedelta(minutes=1))
        raise Throttled(
            ngettext(
                "Too many wrong passwords for this name. Try again in %(num)s minute.",
                "Too many wrong passwords for this name. Try again in %(num)s minutes.",
                minutes,
            )
        )
    session.add(SignInAttempt(account=account, browser=browser, at=work.now))


def forget_attempts(work: Work, name: str, browser: str | None = None) -> None:
    """One browser's, or else everyone's."""
    attempts = delete(SignInAttempt).where(SignInAttempt.account == account_key(name))
    if browser is not None:
        attempts = attempts.where(SignInAttempt.browser == browser)
    work.session.execute(attempts)


def account_key(name: str) -> str:
    """A hash, because people type their password into the box for their name."""
    return hashlib.sha256(name_key(name).encode()).hexdigest()[:16]
