"""A room in its third round: `python -m benchmarks.room [PHONES]`. Exits 1 on a missed target.

Every phone has its own page open when the round is published. At each table of five, one then opens
the pad, enters a line every 4 seconds and hands in, and a second confirms. The director is on, and
the organiser's desk follows the event. The load runs on loopback, on the server's own cores.
With `--browsers N`, that many of the phones that only watch are real pages in Chromium as well.
With `--pushing`, every phone also has notifications, from a stand-in that takes 100 ms for each.
"""

import argparse
import asyncio
import json
import random
import re
from collections import defaultdict
from contextlib import aclosing, closing, nullcontext
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import monotonic, time
from typing import Any

from playwright.async_api import async_playwright

from benchmarks import clubs
from benchmarks.browsers import Browser, Site, Tally
from e2e.chromium import find_chromium
from e2e.client import Client, skull_form
from e2e.server import serving
from league.carriers import push
from league.db.models import Event, Round
from league.games import GAMES
from league.installation import Installation
from league.server import connection_limit
from league.services.devices import identity
from league.services.events.checking_in import check_in
from league.services.lookup import load_table
from league.services.outbox.subscriptions import subscribe_device
from league.services.seating import rounds
from league.services.sheets import results
from league.web.plumbing.served import tag_of
from tests.stand_in import PushedBrowser, standing_in

SITTING_DOWN, READING, QUIET = 10, 2, 8  # seconds
REST, LONGEST_REST = 4, 5  # as in live.js
BETWEEN_WAVES = 0.25  # ranks that arrive closer together than this were worked out together


class Room:
    def __init__(self, event_id: int, tables: dict[int, list[int]], line_every: float) -> None:
        self.line_every = line_every
        self.event, self.tables, self.tally = f"/events/{event_id}", tables, Tally()
        self.published_at, self.seated_at = 0.0, dict[int, float]()
        self.typed_at, self.line_delays = dict[tuple[int, int], float](), list[float]()
        self.confirmed_at, self.counted_at = dict[int, float](), dict[int, float]()
        self.ranks_at, self.listening = list[float](), set[int]()
        self.parts = defaultdict[int, dict[str, Any]](dict)

    async def watch(self, phone: Browser, player: int, table: int, until: str = "\0") -> str:
        """On their own page, until their table's part holds `until`."""
        parts = self.parts[player]
        async with aclosing(phone.news(f"{self.event}/me/news")) as stream:  # type: ignore[type-var]
            async for news in stream:
                now, points = monotonic(), _points(parts)
                if news.get("mark", mark := parts.get("mark")) != mark and mark:
                    await phone.ask("a phone's page", f"{self.event}/me")
                parts |= news
                self.listening.add(player)
                if f"/tables/{table}/phone" in news.get("#my-tables", ""):
                    self.seated_at.setdefault(player, now)
                if line := re.search(r'last-challenge">(\d+)', news.get("#watch", "")):
                    for number in range(parts.get("lines", 0) + 1, int(line[1]) + 1):
                        self.line_delays.append(now - self.typed_at[table, number])
                    parts["lines"] = int(line[1])
                if "#my-rank" in news and self.confirmed_at:
                    self.ranks_at.append(now)
                    if points != _points(parts):
                        self.counted_at.setdefault(table, now)
                if found := re.search(until, news.get("#my-tables", "")):
                    return found[0]
        raise AssertionError

    async def keep_score(self, phone: Browser, player: int, table: int) -> None:
        chance, seated = random.Random(table), self.tables[table]
        lines = GAMES["skull"].sample_sheet({}, [0.5] * len(seated), chance)["lines"]
        pad = await self.watch(phone, player, table, f"/tables/{table}/phone")
        await asyncio.sleep(READING + chance.uniform(0, SITTING_DOWN))
        page = await phone.ask("opening the pad", pad)
        shown = {"mark": re.findall(r'data-mark="([^"]+)', page)[0]}
        following = asyncio.create_task(self.follow_pad(phone, table, shown))
        for typed in range(1, len(lines) + 1):
            await asyncio.sleep(self.line_every)
            self.typed_at[table, typed] = monotonic()
            form = skull_form(lines[:typed], seated, seen=lines[: typed - 1])
            shown |= json.loads(await phone.ask("entering a line", pad, "application/json", **form))
        await asyncio.sleep(READING)
        following.cancel()
        form = skull_form(lines, seated, seen=lines) | {"action": "hand_in"}
        await phone.ask("handing in", pad, "application/json", **form)
        await phone.ask("a phone's page", f"{self.event}/me")
        self.parts[player]["lines"] = len(lines)
        await self.watch(phone, player, table)

    async def follow_pad(self, phone: Browser, table: int, shown: dict[str, Any]) -> None:
        async for news in phone.news(f"/tables/{table}/phone/news"):
            if news.get("mark", shown["mark"]) != shown["mark"]:
                form = skull_form([], self.tables[table]) | {"only_looking": "yes"}
                pad = f"/tables/{table}/phone"
                await phone.ask("a pad's look", pad, "application/json", **form)

    async def confirm(self, phone: Browser, player: int, table: int) -> None:
        button = await self.watch(phone, player, table, r"/tables/\d+/phone/confirm/\d+")
        await asyncio.sleep(READING)
        self.confirmed_at[table] = monotonic()
        await phone.ask("confirming", button, pressed="yes")
        await phone.ask("a phone's page", f"{self.event}/me")
        await self.watch(phone, player, table)

    async def keep_desk(self, laptop: Browser) -> None:
        is_due = asyncio.Event()

        async def listen() -> None:
            async for news in laptop.news(f"{self.event}/desk/news"):
                if "mark" in news:
                    is_due.set()

        async with asyncio.TaskGroup() as group:
            group.create_task(listen())
            while await is_due.wait():
                is_due.clear()
                await laptop.ask("the desk", f"{self.event}/desk")
                await asyncio.sleep(min(self.tally.times["the desk"][-1] * REST, LONGEST_REST))

    def rank_delays(self) -> list[float]:
        """From each confirmation to the end of the wave that first had its points."""
        times = [*self.ranks_at, float("inf")]
        ends = [at for at, after in pairwise(times) if after - at > BETWEEN_WAVES]
        return [
            next(end for end in ends if end >= counted) - self.confirmed_at[table]
            for table, counted in self.counted_at.items()
        ]


def _points(parts: dict[str, Any]) -> str:
    return str(parts.get("#my-rank", "")).rpartition(":")[2]


def _device(player: int) -> str:
    return f"{player:043}"


def set_the_scene(folder: Path, players: int, *, pushing: bool = False) -> tuple[Event, Round]:
    """With two rounds played, and the third drawn."""
    chance = random.Random(1)
    with clubs.working(folder) as work:
        event, devices = clubs.open_tonight(work, players), []
        for player in event.names:
            browser = identity.Browser(identity.hashed(_device(player)))
            devices.append(check_in(work, event.room_token, browser, player, seed=1).id)
        for _round in range(2):
            for table, seated in clubs.seat(work, event).items():
                sheet = GAMES["skull"].sample_sheet({}, [0.5] * len(seated), chance)
                basis = results.Basis.of(load_table(work.session, table))
                results.hand_in(work, table, sheet, basis)
        for device in devices if pushing else ():
            address, key = (
                push.Browser(**PushedBrowser(device).fields),
                Installation(folder).secret_key(),
            )
            subscribe_device(replace(work, device_id=device), key, address)
        return event, rounds.draw_round(work, event.id, event.next_number, seed=1)


async def play(room: Room, draft: Round, site: Site, cookie: str, real: int) -> list[Any]:
    def opened(client: Client, page: str) -> Browser:
        with closing(client):
            token = client.get(page).hidden_fields["csrf_token"][0]
        return Browser(site, client.headers["Cookie"], token, room.tally)

    (staff := site.client()).submit("/sign-in", **clubs.ORGANISER)
    laptop, phones = opened(staff, f"{room.event}/desk"), dict[int, Browser]()
    for player in (player for seated in room.tables.values() for player in seated):
        phones[player] = opened(site.client(f"{cookie}={_device(player)}"), f"{room.event}/me")
    jobs, began = [asyncio.create_task(room.keep_desk(laptop))], monotonic()
    for table, seated in room.tables.items():
        roles = [room.keep_score, room.confirm, *[room.watch] * (len(seated) - 2)]
        for role, player in zip(roles, seated, strict=True):
            jobs.append(asyncio.create_task(role(phones[player], player, table)))  # type: ignore[operator]

    async def until(is_so: Any) -> None:
        while not is_so():
            await asyncio.sleep(0.05)
            for job in jobs:
                assert not job.done(), job.result()

    await until(lambda: len(room.listening) == len(phones))
    all_listening = monotonic() - began
    async with async_playwright() if real else nullcontext() as playwright:
        pages, requests = {}, list[str]()
        chromium = playwright and await playwright.chromium.launch(
            executable_path=find_chromium(playwright)  # type: ignore[no-untyped-call]
        )
        for seated in list(room.tables.values())[:real] if chromium else ():
            assert chromium
            page = pages[seated[-1]] = await chromium.new_page()
            address = f"http://127.0.0.1:{site.port}"
            await page.context.add_cookies(
                [{"name": cookie, "value": _device(seated[-1]), "url": address}]
            )
            await page.goto(f"{address}{room.event}/me")
        await asyncio.sleep(READING)
        for page in pages.values():
            page.on("request", lambda request: requests.append(request.url))
        before = sum(map(len, room.tally.times.values()))
        await asyncio.sleep(QUIET)
        while_quiet = sum(map(len, room.tally.times.values())) - before + len(requests)
        room.published_at = monotonic()
        publish = f"{room.event}/seating/{draft.id}/publish"
        await laptop.ask("publishing", publish, based_on=draft.seating_version)
        await until(lambda: len(room.confirmed_at) == len(room.tables))
        await asyncio.sleep(QUIET)
        differing = 0
        for player, page in pages.items():
            differing += await page.inner_text("#my-rank") != room.parts[player]["#my-rank"]
    for job in jobs:
        job.cancel()
    for player in phones:
        phone = Browser(site, f"{cookie}={_device(player)}", "", Tally())
        fresh = json.loads(await phone.ask("", f"{room.event}/me/news"))
        differing += fresh["#my-rank"] != room.parts[player]["#my-rank"]
    return [
        ("All phones listen, when they connect at once, after, s", all_listening, None),
        ("Requests while nothing changes", while_quiet, 0),
        ("Phones whose rank differs from a fresh page's", differing, 0),
        *([("Requests by the real pages, all round", len(requests), 0)] if real else []),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("phones", type=int, nargs="?", default=1000)
    parser.add_argument("--browsers", type=int, default=0)
    parser.add_argument("--line-every", type=float, default=4, metavar="SECONDS")
    parser.add_argument("--pushing", action="store_true")
    asked = parser.parse_args()
    connection_limit()  # this process needs the files too
    with TemporaryDirectory() as folder, standing_in(0.1) as service:
        event, draft = set_the_scene(Path(folder), asked.phones, pushing=asked.pushing)
        online = {"LEAGUE_PUBLIC_URL": "https://club.test", "STAND_IN": service.address}
        room = Room(
            event.id, {table.id: table.player_ids for table in draft.tables}, asked.line_every
        )
        with serving("serve", Path(folder), 0, **(online if asked.pushing else {})) as server:
            cookie = f"league-{tag_of(Installation(Path(folder)).secret_key())}-device"
            rows = asyncio.run(play(room, draft, Site(server.port), cookie, asked.browsers))
            memory = clubs.peak_megabytes(server.process.pid)
        with clubs.working(Path(folder)) as work:
            missing = sum(load_table(work.session, table).is_missing for table in room.tables)
    seated = max(room.seated_at.values()) - room.published_at
    rows += [
        ("Errors", room.tally.errors, 0),
        ("Tables without their result", missing, 0),
        ("The round shows on every phone after, s", seated, 0.5 if asked.phones <= 60 else 2),
        ("A line shows at its table, 95th percentile, ms", p95(room.line_delays), 300),
        ("A result shows in every rank, at worst, s", max(room.rank_delays()), 3),
        ("Peak memory, MB", memory, 300),
    ]
    if asked.pushing:
        tables = [each for each in service.received if each.headers["Topic"] == "table"]
        last = max(each.at for each in tables) - (time() - monotonic()) - room.published_at
        once = len({each.address for each in tables}) == len(tables) == asked.phones
        rows.append(("Every table's message has reached the stand-in after, s", last, 10))
        rows.append(("Some phone was not told exactly once", int(not once), 0))
    for kind, times in room.tally.times.items():
        limit = 200 if kind in ("entering a line", "handing in", "confirming") else None
        rows.append((f"{kind.capitalize()} ({len(times)}), 95th percentile, ms", p95(times), limit))
    clubs.report(rows)


def p95(seconds: list[float]) -> float:
    return 1000 * quantiles(seconds * 2, n=20, method="inclusive")[-1]


if __name__ == "__main__":
    main()
