import subprocess
import sys

from e2e.server import environment
from tests.club import PASSWORD

FORWARDED = {"Host": "club.example", "X-Forwarded-Proto": "https"}


def test_an_https_address_brings_secure_cookies_and_one_trusted_host(serve, connect):
    client = connect(serve(LEAGUE_PUBLIC_URL="https://club.example"))
    client.headers = FORWARDED | {"Referer": "https://elsewhere.example/"}
    assert client.submit("/sign-in", name="Sam", password=PASSWORD).status == 400
    client.headers["Referer"] = "https://club.example/sign-in"
    signed_in = client.submit("/sign-in", name="Sam", password=PASSWORD)
    assert (signed_in.location, "; Secure" in signed_in.headers["Set-Cookie"]) == ("/", True)
    assert "max-age" in signed_in.headers["Strict-Transport-Security"]
    client.headers["Host"] = "elsewhere.example"
    assert client.get("/").status == 400


def test_the_wsgi_entry_point_founds_a_club_and_serves_it(tmp_path):
    program = (
        "from league.wsgi import application as a; print(a.test_client().get('/').status_code)"
    )
    settings = environment(tmp_path, LEAGUE_PUBLIC_URL="https://club.example")
    run = subprocess.run(
        [sys.executable, "-c", program], env=settings, capture_output=True, text=True
    )
    assert (run.stdout, "https://club.example/setup/" in run.stderr) == ("200\n", True)
