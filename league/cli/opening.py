"""Opens the club for a command, with a plain message if it cannot be."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click
from sqlalchemy.exc import SQLAlchemyError

from league.db import Database
from league.db.migrate import NewerDatabase
from league.installation import Installation
from league.services.work import Refused
from league.wording import _


@contextmanager
def opened(installation: Installation) -> Iterator[Database]:
    try:
        database = installation.open_database()
    except NewerDatabase as error:
        message = _("This database comes from a newer Skull League. Upgrade to open it.")
        raise click.ClickException(message) from error
    except ImportError as error:
        message = _("PostgreSQL needs its driver: install Skull League with [postgresql].")
        raise click.ClickException(message) from error
    except (OSError, SQLAlchemyError) as error:
        cause = getattr(error, "orig", None) or error
        message = _("The club’s data cannot be opened: %(cause)s", cause=cause)
        raise click.ClickException(message) from error
    with closing(database):
        try:
            yield database
        except Refused as refusal:
            raise click.ClickException(str(refusal)) from refusal
        except OSError as error:
            message = _("%(file)s: %(cause)s.", file=error.filename, cause=error.strerror)
            raise click.ClickException(message if error.filename else str(error)) from error
