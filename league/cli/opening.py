"""Opens the club or a file for a command, with a plain message if it cannot be."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from league.db import Database
from league.db.migrate import NewerDatabase
from league.exchange.refusal import FileRefused, require_size
from league.installation import Installation
from league.services.work import Refused
from league.wording import _


@contextmanager
def refusing() -> Iterator[None]:
    """Around every command: a refusal is a plain message and exit status 1."""
    try:
        yield
    except (Refused, FileRefused) as refusal:
        raise click.ClickException(str(refusal)) from refusal
    except OperationalError as error:
        message = _(
            "The database cannot be used (%(cause)s). Nothing was changed.", cause=error.orig
        )
        raise click.ClickException(message) from error
    except BrokenPipeError:
        raise  # click ends quietly when the reader has seen enough
    except OSError as error:
        message = _("%(file)s: %(cause)s.", file=error.filename, cause=error.strerror)
        raise click.ClickException(message if error.filename else str(error)) from error


def opened(installation: Installation) -> closing[Database]:
    return closing(_open(installation))


def read_file(path: Path) -> bytes:
    try:
        require_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        message = _("%(file)s cannot be read: %(cause)s.", file=path, cause=error.strerror)
        raise Refused(message) from error


def _open(installation: Installation) -> Database:
    try:
        return installation.open_database()
    except NewerDatabase as error:
        raise Refused(
            _("This database comes from a newer Skull League. Upgrade to open it.")
        ) from error
    except ImportError as error:
        raise Refused(
            _("PostgreSQL needs its driver: install Skull League with [postgresql].")
        ) from error
    except (OSError, SQLAlchemyError) as error:
        cause = getattr(error, "orig", None) or error
        raise Refused(_("The club’s data cannot be opened: %(cause)s", cause=cause)) from error
