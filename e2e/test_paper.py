"""Printed scoresheets can be written on."""

import pypdfium2

from league.photos.layout import GRID_TOP

MILLIMETRE = 96 / 25.4
SMALLEST_SIDE = """all => Math.min(
    ...all.map(box => box.getBoundingClientRect()).flatMap(r => [r.width, r.height]))"""
LONG = [
    f"Marie-Christine de la Tour-{name}"
    for name in ("Dupont", "Durand", "Dubois", "Duval", "Dumas", "Duret", "Dufour", "Duclos")
]


def test_every_box_to_write_in_is_6_mm_and_long_names_stay_apart(room):
    name = "The twenty-fifth grand winter championship of the old skulls"
    advanced = {"edition": "2021", "advanced": True, "scoring": "rascal"}
    events = [
        (room.seat(LONG[:6], name=name), 1),
        (room.seat(LONG, name=name, game="skull_king", options=advanced, table_size=8), 1),
        (room.seat(LONG[:7], game="skull_king", options=advanced, table_size=7), 1),
        (room.seat(LONG[:3], game="skull_king", options=advanced | {"schedule": [5] * 20}), 2),
    ]
    page = room.staff("/events/1/desk").page
    page.emulate_media(media="print")
    for night, pages in events:
        for path in "rounds/1/sheets", "blank":
            page.goto(f"/events/{night.id}/print/{path}")
            boxes = page.locator(".leaf :is(tbody td, .tick, .winner-box, .leaf-seats li)")
            assert boxes.evaluate_all(SMALLEST_SIDE) >= 6 * MILLIMETRE, (night.id, path)
            header = page.locator(".leaf header").first.bounding_box()
            assert header["height"] <= GRID_TOP * MILLIMETRE - 4 * MILLIMETRE, (night.id, path)
            for paper in "A4", "Letter":
                pdf = pypdfium2.PdfDocument(page.pdf(format=paper))
                assert len(pdf) == pages, (night.id, path, paper)
                pdf.close()
        assert page.locator(".no-code").first.inner_text() == "No code: a blank sheet has no table."

    page.goto("/events/2/print/rounds/1/sheets")
    for names in ".leaf-seats li", ".leaf thead [colspan]":
        assert len({text[2:] for text in page.locator(names).all_inner_texts()}) == 8
    page.goto("/events/3/print/blank")  # for seven, with a seat to spare
    assert page.locator("tbody th").all_inner_texts()[-3:] == ["9", "10", "10\nif tied"]
