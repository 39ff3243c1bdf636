"""What the launchers run: sets Skull League up if need be, starts it, and opens the browser.

It must run on whatever Python a computer has, if only to say that it is too old.
"""

import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NEEDED = (3, 11)
TESTED = "3.14"  # every pinned version has a wheel for it, on Windows, macOS and Linux
PINS = ("--constraint", "constraints.txt")

TOO_OLD = """Skull League needs Python 3.11 or later. Get it from https://www.python.org/downloads/
Skull League demande Python 3.11 ou plus récent : https://www.python.org/downloads/"""
SETTING_UP = """Setting Skull League up. This needs the internet, and takes a few minutes, once.
Installation de Skull League. Il faut internet, et quelques minutes, une seule fois."""
ANOTHER_WAY = """That did not work. Trying another way…
Cela n’a pas fonctionné. Nouvel essai, d’une autre façon…"""
FAILED = f"""It could not be set up: the cause is above. Check the internet, and start it again.
If it still fails, install Python {TESTED} from https://www.python.org/downloads/
L’installation a échoué : la cause est ci-dessus. Vérifiez internet, puis relancez.
Si elle échoue encore, installez Python {TESTED} depuis cette adresse."""
KEEP_OPEN = """Keep this window open while the club is in use.
Gardez cette fenêtre ouverte tant que le club est utilisé."""


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], cwd=ROOT, check=True)


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install(folder: Path, *wanted: str) -> None:
    """Wheels only, since a club's computer has no compiler. http-ece has none, and needs none."""
    only_wheels = "--only-binary", ":all:", "--no-binary", "http-ece"
    run(python_in(folder), "-m", "pip", "install", "--quiet", *only_wheels, *wanted)


def as_pinned(folder: Path) -> None:
    run(sys.executable, "-m", "venv", "--clear", folder)
    install(folder, *PINS, "--editable", ".")


def on_a_tested_python(folder: Path) -> None:
    """Pins never get wheels for a Python that came after them. uv finds or downloads another."""
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "venv", scratch)
        install(Path(scratch), *PINS, "uv")
        uv = python_in(Path(scratch)), "-m", "uv"
        run(*uv, "run", "--no-project", "--python", TESTED, "-m", "venv", "--clear", folder)
    install(folder, *PINS, "--editable", ".")


def with_newer_versions(folder: Path) -> None:
    run(sys.executable, "-m", "venv", "--clear", folder)
    install(folder, "--editable", ".")


WAYS = as_pinned, on_a_tested_python, with_newer_versions


def is_ready(folder: Path, recipe: str) -> bool:
    """An environment also breaks when the Python that it was made from is upgraded or removed."""
    try:
        if (folder / "installed").read_text() != recipe:
            return False
        load(folder)
    except (OSError, subprocess.CalledProcessError):
        return False
    return True


def load(folder: Path) -> None:
    run(python_in(folder), "-I", "-c", "import league.cli, league.app")


def prepare(folder: Path) -> bool:
    """Makes the environment afresh, unless it is whole and the program has not changed."""
    files = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    recipe = hashlib.sha256(files + bytes(ROOT)).hexdigest()
    if is_ready(folder, recipe):
        return True
    for way in WAYS:
        print(SETTING_UP if way is WAYS[0] else ANOTHER_WAY, flush=True)
        try:
            way(folder)
            load(folder)
            (folder / "installed").write_text(recipe)
        except OSError as error:
            print(error)
        except subprocess.CalledProcessError:
            pass  # it has said why
        else:
            return True
    return False


def main() -> int:
    if sys.version_info < NEEDED:
        print(TOO_OLD)
        return 1
    folder = ROOT / ".venv-club"
    if not prepare(folder):
        print(FAILED)
        return 1
    print(KEEP_OPEN, flush=True)
    serve = [str(python_in(folder)), "-m", "league", "serve", "--open"]
    return subprocess.call([*serve, *sys.argv[1:]])


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(0)
