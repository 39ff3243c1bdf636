"""Renews the snapshot of the API's document: `python scripts/write_openapi.py`."""

import json
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from league.app import create_app
from league.installation import Installation

_SNAPSHOT = Path(__file__).parent.parent / "tests/web/api/openapi.json"

with TemporaryDirectory() as folder:
    installation = Installation(Path(folder))
    with closing(installation.open_database()) as database:
        document = create_app(installation, database).test_client().get("/api/v1/openapi.json").json
_SNAPSHOT.write_text(json.dumps(document, indent=1) + "\n")
