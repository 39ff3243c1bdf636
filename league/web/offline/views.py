"""The manifest, the service worker, and what it keeps."""

import json
from pathlib import Path

from flask import Blueprint, Response, abort, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from league.services.devices.identity import device_of, hashed
from league.services.outbox.sealing import sealed, unsealed
from league.web.offline import bundle
from league.web.plumbing.access import for_anyone
from league.web.plumbing.club import club, has_https
from league.web.plumbing.device import become, device_secret, identity
from league.web.plumbing.security import HEADERS
from league.web.plumbing.served import served
from league.web.plumbing.transactions import reader
from league.wording import LANGUAGES, speaking

blueprint = Blueprint("app", __name__)

_WORKER = Path(__file__).with_name("service_worker.js")
_LOOPBACK = "localhost", "127.0.0.1"
_MOVING_IN, _MOVES_WITHIN = "home screen", 3600  # seconds


@blueprint.get("/manifest.json")
@for_anyone
def manifest() -> Response:
    """With plain http it opens in the browser, since an iPhone's app would lose its name."""
    is_an_app = has_https() or request.host.partition(":")[0] in _LOOPBACK
    start = url_for("me.home")
    if is_an_app and identity().trust and "Mac OS X" in request.user_agent.string:  # iPhones too
        start = url_for(
            ".move_in", token=sealed(served().secret_key, [device_secret()], _MOVING_IN)
        )
    return jsonify(
        id=url_for("me.home"),
        name=club().name,
        start_url=start,
        scope=url_for("home.front"),
        display="standalone" if is_an_app else "browser",
        background_color="#faf2e3",
        theme_color="#2b1a30",
        icons=[
            {"src": url_for("pictures.icon", side=s), "sizes": f"{s}x{s}", "type": "image/png"}
            for s in ("180", "512")
        ],
    )


@blueprint.route("/me/app/<token>", methods=["GET", "POST"])
@for_anyone
def move_in(token: str) -> ResponseReturnValue:
    """Apple's apps have cookies of their own, so the address at which one starts has the name."""
    found = unsealed(served().secret_key, token, _MOVING_IN, _MOVES_WITHIN)
    device = device_of(reader(), hashed(found[0])) if found else None
    if found and device and device.name and not identity().trust:
        if request.method != "POST":
            return render_template("offline/moving_in.html")
        become(found[0])
    return redirect(url_for("me.home"))


@blueprint.get("/service-worker.js")
@for_anyone
def worker() -> Response:
    with speaking(language := _language()):
        settings = {
            "version": bundle.version(),
            "bundle": url_for(".contents", language=language),
            "offline": url_for(".offline"),
            "icon": url_for("pictures.icon", side="180"),
            "logo": url_for("pictures.logo", of=club().logo_digest) if club().logo_digest else None,
            "headers": HEADERS,
        }
    script = f"const SETTINGS = {json.dumps(settings)};\n{_WORKER.read_text('utf-8')}"
    return Response(script, mimetype="text/javascript")


@blueprint.get("/offline/bundle")
@for_anyone
def contents() -> Response:
    with speaking(_language()):
        headers = {"Content-Encoding": "gzip"}  # which every browser with service workers reads
        return Response(bundle.gzipped(), mimetype="application/json", headers=headers)


@blueprint.get("/offline")
@for_anyone
def offline() -> str:
    return render_template("offline/offline.html")


def _language() -> str:
    language = request.args.get("language", "en")
    return language if language in LANGUAGES else abort(404)
