"""The routes."""

import secrets
import time
from collections.abc import Callable
from pathlib import Path

from attrs import evolve
from flask import Flask, Response, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest

from cardrules import (
    LANGUAGES,
    IllegalAction,
    InvalidBet,
    InvalidRules,
    describe,
    explain,
    format_money,
    format_ratio,
    format_total,
    new_table,
    paytable,
    prompt,
    tell,
)
from cardrules.presets import PRESETS
from cardrules.side_bets import SIDE_BETS

from .forms import read_amount, read_count, read_slip
from .language import CATALOGUES, Refused, Text, say
from .room import CHIPS, Room
from .screen import screen_for
from .store import NoSuchRoom, Store

VERBS = "sit, bet, act, leave, buy_chips, sit_out, come_back, take_bank, give_up_bank"


def create_app(
    database: Path, turn_seconds: float = 30, clock: Callable[[], float] = time.time
) -> Flask:
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=32_768, TRUSTED_HOSTS=["127.0.0.1", "localhost"])
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        lambda sentence: CATALOGUES[g.language].gettext(sentence),
        lambda one, many, count: CATALOGUES[g.language].ngettext(one, many, count),
        newstyle=True,  # It escapes what is filled in.
    )
    app.add_template_filter(lambda amount: format_money(amount, g.language), "money")
    app.add_template_filter(format_ratio, "ratio")
    for function in describe, explain, format_total, paytable, prompt, tell:
        app.add_template_global(function)
    app.jinja_env.globals.update(LANGUAGES=LANGUAGES)
    store = Store(database)

    @app.before_request
    def recognise_browser() -> None:
        g.browser = request.cookies.get("browser") or secrets.token_urlsafe()
        chosen = request.cookies.get("language", "")
        preferred = request.accept_languages.best_match(LANGUAGES, "en")
        g.language = chosen if chosen in LANGUAGES else preferred

    @app.after_request
    def remember_browser(response: Response) -> Response:
        # Only on a GET: another site's POST comes without the cookie, and must not replace it.
        if request.method == "GET" and "browser" not in request.cookies:
            response.set_cookie("browser", g.browser, 30 * 86400, httponly=True, samesite="Lax")
        return response

    @app.get(f"/language/<any({', '.join(LANGUAGES)}):code>")
    def choose_language(code: str) -> ResponseReturnValue:
        room_id = request.args.get("table")
        response = redirect(url_for("page", room_id=room_id) if room_id else url_for("lobby"), 303)
        response.set_cookie("language", code, 365 * 86400, samesite="Lax")
        return response

    @app.get("/")
    def lobby(refusal: Text | None = None) -> str:
        return render_template("lobby.html", presets=PRESETS, side_bets=SIDE_BETS, refusal=refusal)

    @app.post("/tables")
    def open_table() -> ResponseReturnValue:
        rules = PRESETS.get(request.form["game"]) or abort(400, "There is no such game.")
        chosen = [bet for name, bet in SIDE_BETS.items() if name in request.form.getlist("side")]
        try:
            rules = evolve(rules, chip="0.50", side_bets=[*rules.side_bets, *chosen])
        except InvalidRules:
            return lobby(say("That game cannot have those side bets: choose fewer.")), 400
        room_id = store.add(Room(new_table(rules, bankrolls={})))
        return redirect(url_for("page", room_id=room_id), 303)

    @app.get("/tables/<room_id>/")
    def page(room_id: str) -> str:
        with store.room(room_id) as room:
            return render_template(
                "page.html", room_id=room_id, rules=room.table.rules, chips=CHIPS
            )

    @app.get("/tables/<room_id>/felt")
    def felt(room_id: str) -> ResponseReturnValue:
        """What this browser may see. Every open page polls it, which also drives the clock."""
        with store.room(room_id) as room:
            seconds_left = room.run_clock(turn_seconds, clock())
        try:  # A poll brings the bet as it is typed so far.
            stake = read_slip(request.args).total * room.table.rules.boxes_per_bet
        except (BadRequest, Refused, InvalidBet):
            stake = None
        html = render_template("felt.html", stake=stake, **screen_for(room, g.browser, g.language))
        answer = {"html": html, "seconds_left": seconds_left, "step": room.table.step}
        return answer, {"Cache-Control": "no-store"}

    @app.post(f"/tables/<room_id>/<any({VERBS}):verb>")
    def command(room_id: str, verb: str) -> ResponseReturnValue:
        if "browser" not in request.cookies:
            raise Refused(say("Allow cookies, and load the page again."))
        form = request.form
        with store.room(room_id) as room:
            # The step that the page showed is required, since `step=None` would check nothing.
            match verb:
                case "sit":
                    room.sit(g.browser, form["name"], clock())
                case "bet":
                    room.bet(g.browser, read_slip(form), read_count(form, "step"), clock())
                case "act":
                    amount = read_amount(form["amount"]) if "amount" in form else None
                    box = read_count(form, "box") if "box" in form else None
                    step = read_count(form, "step")
                    room.act(g.browser, form["action"], amount, box, step, clock())
                case _:
                    getattr(room, verb)(g.browser, clock())
        return "", 204

    @app.errorhandler(Refused)
    def refused_by_the_room(error: Refused) -> ResponseReturnValue:
        if error.notice and request.view_args:  # The refused request itself has changed nothing.
            with store.room(request.view_args["room_id"]) as room:
                room.announce(error.notice)
        message = " ".join(sentence[g.language] for sentence in error.sentences)
        return {"code": error.code, "message": message}, 409

    @app.errorhandler(InvalidBet)
    @app.errorhandler(IllegalAction)
    def refused_by_the_rules(error: InvalidBet | IllegalAction) -> ResponseReturnValue:
        return {"code": error.code, "message": tell(error, g.language)}, 409

    @app.errorhandler(NoSuchRoom)
    def no_such_room(error: NoSuchRoom) -> ResponseReturnValue:
        return lobby(say("There is no such table: open a new one.")), 404

    return app
