"""The `league` command, making the same draws on every run."""

from random import Random

from league.cli import main
from league.web.plumbing import chance

if __name__ == "__main__":
    chance.source = Random(0)
    main(prog_name="league")
