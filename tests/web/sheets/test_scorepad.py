import re
from html import unescape

import pytest


@pytest.mark.parametrize(
    "options", ["", "{", "[]", '{"edition": 3}', '{"schedule": [99]}', '{"last_chance": true}']
)
def test_an_address_with_garbled_options_leads_back_to_the_start(visitor, options):
    asked = {"names": "Ana,Ben,Cy", "options": options}
    page = visitor.get("/scorekeeper/skull_king", query_string=asked, follow_redirects=True)
    assert "The options in that address cannot be read" in page.text
    assert 'value="Ana, Ben, Cy"' in page.text


@pytest.mark.parametrize(("game", "seats"), [("skull", 3), ("skull_king", 8)])
def test_the_form_is_sent_to_an_address_that_holds_the_options(visitor, game, seats):
    asked = {"names": ",".join("ABCDEFGH"[:seats]), "chosen": "y", "skull_king-edition": "2021"}
    page = visitor.get(f"/scorekeeper/{game}", query_string=asked)
    address = unescape(re.search(r'action="([^"]+)" id="sheet"', page.text)[1])
    assert ("options=" in address, visitor.post(address).status_code) == (True, 200)
