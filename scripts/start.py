"""What the launchers run: sets Skull League up if need be, starts it, and opens the browser.

It must run on whatever Python a computer has, if only to say that it is too old.
"""

import hashlib
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NEEDED = (3, 11)

TOO_OLD = """Skull League needs Python 3.11 or later. Get it from https://www.python.org/downloads/
Skull League demande Python 3.11 ou plus récent : https://www.python.org/downloads/"""
SETTING_UP = """Setting Skull League up. This needs the internet, and takes a few minutes, once.
Installation de Skull League. Il faut internet, et quelques minutes, une seule fois."""
FAILED = """It could not be set up: the cause is above. Check the internet, and start it again.
L'installation a échoué : la cause est ci-dessus. Vérifiez internet, puis relancez."""
KEEP_OPEN = """Keep this window open while the club is in use.
Gardez cette fenêtre ouverte tant que le club est utilisé."""


def prepared(folder: Path) -> Path:
    """The Python of an environment of its own, which is made again when the program changes."""
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted, stamp = hashlib.sha256(recipe + bytes(ROOT)).hexdigest(), folder / "installed"
    if not (python.exists() and stamp.exists() and stamp.read_text() == wanted):
        print(SETTING_UP, flush=True)
        subprocess.run([sys.executable, "-m", "venv", str(folder)], check=True)
        install = ["install", "--quiet", "--constraint", "constraints.txt", "--editable", "."]
        subprocess.run([str(python), "-m", "pip", *install], cwd=ROOT, check=True)
        stamp.write_text(wanted)
    return python


def main() -> int:
    if sys.version_info < NEEDED:
        print(TOO_OLD)
        return 1
    try:
        python = prepared(ROOT / ".venv-club")
    except (OSError, subprocess.CalledProcessError):
        print(FAILED)
        return 1
    print(KEEP_OPEN, flush=True)
    try:
        return subprocess.call([str(python), "-m", "league", "serve", "--open", *sys.argv[1:]])
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main())
