"""What a long history costs: `python -m benchmarks.history`. Exits 1 on a missed target."""

import json
import random
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks import clubs
from e2e.client import Client, skull_form
from e2e.server import league, serving
from league.games import GAMES


def measure(folder: Path, games: int) -> dict[str, float]:
    (file := folder / "results.csv").write_text(clubs.past_results(games))
    start = perf_counter()
    league(folder, "import", "results", file)
    figures = {"import": perf_counter() - start}
    with clubs.working(folder) as work:
        event = clubs.open_tonight(work, players=150)
        tables = clubs.seat(work, event)
    start = perf_counter()
    with serving("serve", folder) as server, closing(Client(server.port)) as staff:
        assert staff.get("/healthz").status == 200
        figures["ready"] = perf_counter() - start
        staff.submit("/sign-in", **clubs.ORGANISER)
        figures["save"], figures["save and standings"] = save_sheets(staff, event.id, tables)
        figures["correct"] = correct_the_oldest(staff)
        for page in "/", "/players", "/players/1", "/ratings/skull?all=1", "/events?page=1":
            assert staff.get(page).status == 200
        figures["memory"] = clubs.peak_megabytes(server.process.pid)
    return figures


def save_sheets(staff: Client, event_id: int, tables: dict[int, list[int]]) -> tuple[float, float]:
    chance, saves, views = random.Random(1), [], []
    for table, seated in tables.items():
        lines = GAMES["skull"].sample_sheet({}, [0.5] * len(seated), chance)["lines"]
        start = perf_counter()
        reply = staff.post(f"/tables/{table}/entry", **skull_form(lines, seated), action="hand_in")
        saves.append(perf_counter() - start)
        assert (reply.status, staff.get(f"/events/{event_id}").status) == (302, 200)
        views.append(perf_counter() - start)
    return median(saves), median(views)


def correct_the_oldest(staff: Client) -> float:
    """Until the ladder shows its effect."""
    before = staff.get("/api/v1/ratings/skull").text
    seated = [
        seat["player"]["id"] for seat in json.loads(staff.get("/api/v1/tables/1").text)["seats"]
    ]
    form = {"place-4": 1, "seated": seated, "based_on": 1, "reason": "Miscopied"}
    start = perf_counter()
    assert staff.post("/tables/1/places", **form).status == 302
    assert staff.get("/api/v1/ratings/skull").text != before
    return perf_counter() - start


def main() -> None:
    with TemporaryDirectory() as small, TemporaryDirectory() as large:
        few, many = measure(Path(small), 100), measure(Path(large), 10_000)
    both = "save and standings"
    clubs.report(
        [
            ("Saving a sheet after 100 games, ms", few["save"] * 1000, None),
            ("  after 10,000", many["save"] * 1000, few["save"] * 2000),
            ("Saving one and opening the standings after 100 games, ms", few[both] * 1000, None),
            ("  after 10,000", many[both] * 1000, few[both] * 2000),
            ("Importing 10,000 games, s", many["import"], 20),
            ("Correcting the oldest of them, s", many["correct"], 3),
            ("`league serve` ready with 100 games, s", few["ready"], 3),
            ("  with 10,000", many["ready"], 3),
            ("Peak memory with 10,000, MB", many["memory"], 150),
        ]
    )


if __name__ == "__main__":
    main()
