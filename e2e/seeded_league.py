"""The `league` command, making the same draws on every run, and posting only to a stand-in."""

import os
from random import Random

from league.carriers import posting
from league.cli import main
from league.web.plumbing import chance

if __name__ == "__main__":
    chance.source = Random(0)
    stand_in = os.environ.get("STAND_IN", "nowhere:")
    posting.route = lambda address: stand_in + address.removeprefix("https:/")
    main(prog_name="league")
