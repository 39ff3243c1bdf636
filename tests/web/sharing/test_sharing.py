import io
import re
from datetime import UTC, date, datetime

import icalendar
from PIL import Image

from league.services.players.erasing import erase_player
from league.web.exports.site import site_files


def opened(reply):
    return Image.open(io.BytesIO(reply.data))


def file(picture, kind="PNG"):
    content = io.BytesIO()
    picture.save(content, kind)
    return io.BytesIO(content.getvalue()), "logo"


def test_each_picture_has_its_shapes_for_names_in_any_script(club, visitor):
    club.season()
    club.played(["李雷", "محمد", "🎲", "Ж" * 60, "नमस्ते"], name="W" * 60)
    for page, shape, size in [
        ("/events/1", "wide", (1200, 630)),
        ("/seasons/1", "square", (1080, 1080)),
        ("/events/1/nights/4", "story", (1080, 1920)),
    ]:
        assert opened(visitor.get(f"{page}/picture-{shape}.png")).size == size
    assert visitor.get("/events/1/nights/99/picture-wide.png").status_code == 404
    for page in "/events/1", "/seasons/1", "/players/1":
        address = re.search(r'og:image" content="http://club.test(.*?)"', visitor.get(page).text)[1]
        assert opened(visitor.get(address)).size == (1200, 630)
    assert "http://club.test/events/1</textarea>" in visitor.get("/events/1").text


def test_a_picture_is_kept_until_a_name_on_it_is_erased(club, visitor):
    club.played("ABC")
    first = visitor.get(path := "/events/1/picture-wide.png")
    known = {"If-None-Match": first.headers["ETag"]}
    assert visitor.get(path, headers=known).status_code == 304
    club.do(erase_player, club.id_of("A"))
    after = visitor.get(path, headers=known)
    assert (after.status_code, after.data != first.data) == (200, True)


def test_the_logo_is_everywhere_and_can_be_removed(app, club, organiser, visitor):
    club.played("ABC")
    organiser.post("/logo", file=file(Image.new("RGB", (900, 900), "#00ff00"), "JPEG"))
    assert opened(visitor.get("/logo.png")).size == (512, 512)
    for path, place in ("/icon-180.png", (90, 90)), ("/events/1/picture-wide.png", (96, 116)):
        red, green, _blue = opened(visitor.get(path)).convert("RGB").getpixel(place)
        assert (red < 9, green > 245) == (True, True)
    site = dict(site_files(app, "en"))
    assert b'content="events-1-picture-wide.png"' in site["events-1.html"]
    assert {
        "logo.png",
        "events-1-picture-wide.png",
        "events-1-nights-1-picture-wide.png",
    } <= site.keys()
    logo = visitor.get("/logo.png").data
    for bad in (io.BytesIO(b"<svg/>"), "a.svg"), file(Image.new("1", (6000, 6000))):
        assert "A logo must be a PNG" in organiser.read(organiser.post("/logo", file=bad))
        assert visitor.get("/logo.png").data == logo
    organiser.post("/logo", remove="yes")
    assert visitor.get("/logo.png").status_code == 404


def test_the_calendar_has_the_clubs_own_time_and_keeps_text_as_text(club, visitor):
    name, year = "Cup; final, at last", datetime.now(UTC).year + 1
    for month in 1, 7:
        club.night("", name=name, day=date(year, month, 9), counts={"venue": "A\\B"})
    club.set_public("A\\B")
    whole = icalendar.Calendar.from_ical(visitor.get("/calendar.ics").data).events
    assert [(e["summary"], e["location"], e.start) for e in whole] == [
        (name, "A\\B", datetime(year, 7, 9, 17, 30, tzinfo=UTC)),
        (name, "A\\B", datetime(year, 1, 9, 18, 30, tzinfo=UTC)),
    ]
    (one,) = icalendar.Calendar.from_ical(visitor.get("/events/2/calendar.ics").data).events
    assert one["uid"] == whole[0]["uid"] != whole[1]["uid"]


def test_an_empty_calendar_has_the_one_component_that_the_standard_requires(visitor):
    calendar = icalendar.Calendar.from_ical(visitor.get("/calendar.ics").data)
    assert [each.name for each in calendar.subcomponents] == ["VTIMEZONE"]


def test_a_preview_has_all_that_open_graph_requires(club, visitor):
    club.played("ABC")
    tags = dict(re.findall(r'property="og:(\w+)" content="(.*?)"', visitor.get("/events/1").text))
    assert {"title", "image"} < tags.keys()
    assert (tags["type"], tags["url"]) == ("website", "http://club.test/events/1")
