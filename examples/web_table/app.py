"""The routes."""

import secrets
import time
from collections.abc import Callable
from pathlib import Path

from attrs import evolve
from flask import Flask, Response, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cardrules import (
    CardRulesError,
    InvalidRules,
    describe,
    explain,
    format_money,
    format_ratio,
    format_total,
    new_table,
)
from cardrules.presets import PRESETS
from cardrules.side_bets import SIDE_BETS

from .room import CHIPS, Room
from .screen import screen_for
from .slips import Slip
from .store import NoSuchRoom, Store
from .wording import Refused, question, refusal_text

VERBS = "sit, leave, bet, act, buy_chips, sit_out, come_back, take_bank, give_up_bank"


def create_app(
    database: Path, turn_seconds: float = 30, clock: Callable[[], float] = time.time
) -> Flask:
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=32_768, TRUSTED_HOSTS=["127.0.0.1", "localhost"])
    app.add_template_filter(format_money, "money")
    app.add_template_filter(format_ratio, "ratio")
    for function in describe, explain, format_total, question, refusal_text:
        app.add_template_global(function)
    store = Store(database)
    store.restart_clocks(clock())

    def seconds_left(room: Room) -> float | None:
        return None if room.waiting_since is None else room.waiting_since + turn_seconds - clock()

    @app.before_request
    def recognise_browser() -> None:
        g.browser = request.cookies.get("browser") or secrets.token_urlsafe()

    @app.after_request
    def remember_browser(response: Response) -> Response:
        # Only on a GET: another site's POST comes without the cookie, and must not replace it.
        if request.method == "GET" and "browser" not in request.cookies:
            response.set_cookie("browser", g.browser, 30 * 86400, httponly=True, samesite="Lax")
        return response

    @app.get("/")
    def lobby(refusal: str = "") -> str:
        return render_template("lobby.html", presets=PRESETS, side_bets=SIDE_BETS, refusal=refusal)

    @app.post("/tables")
    def open_table() -> ResponseReturnValue:
        rules = PRESETS.get(request.form["game"]) or abort(400, "There is no such game.")
        chosen = [bet for name, bet in SIDE_BETS.items() if name in request.form.getlist("side")]
        try:
            rules = evolve(rules, chip="0.50", side_bets=[*rules.side_bets, *chosen])
        except InvalidRules:
            return lobby(f"{rules.name} cannot have those side bets: choose fewer."), 400
        room_id = store.add(Room(new_table(rules, bankrolls={})))
        return redirect(url_for("page", room_id=room_id), 303)

    @app.get("/tables/<room_id>/")
    def page(room_id: str) -> str:
        with store.room(room_id) as room:
            return render_template("page.html", rules=room.table.rules, chips=CHIPS)

    @app.get("/tables/<room_id>/felt")
    def felt(room_id: str) -> ResponseReturnValue:
        """What this browser may see. Every open page polls it, which also drives the clock."""
        with store.room(room_id) as room:
            if (left := seconds_left(room)) is not None and left <= 0:
                room.stop_waiting(clock())
        html = render_template("felt.html", **screen_for(room, g.browser))
        answer = {"html": html, "seconds_left": seconds_left(room), "step": room.table.step}
        return answer, {"Cache-Control": "no-store"}

    @app.post(f"/tables/<room_id>/<any({VERBS}):verb>")
    def command(room_id: str, verb: str) -> ResponseReturnValue:
        if "browser" not in request.cookies:
            raise Refused("Allow cookies, and load the page again.")
        form = request.form
        with store.room(room_id) as room:
            g.rules = room.table.rules
            match verb:
                case "sit":
                    room.sit(g.browser, form["name"], clock())
                case "leave":
                    room.leave(g.browser, clock())
                case "bet":
                    room.bet(g.browser, _slip_sent(), _step_seen(), clock())
                case "act":
                    amount, box = form.get("amount"), _count_sent("box") if "box" in form else None
                    room.act(g.browser, form["action"], amount, box, _step_seen(), clock())
                case "buy_chips":
                    room.buy_chips(g.browser)
                case "sit_out":
                    room.sit_out(g.browser, clock())
                case "come_back":
                    room.come_back(g.browser)
                case "take_bank":
                    room.take_bank(g.browser, clock())
                case "give_up_bank":
                    room.give_up_bank(g.browser, clock())
        return "", 204

    @app.errorhandler(Refused)
    def refused_by_the_room(error: Refused) -> ResponseReturnValue:
        return {"code": error.code, "message": str(error)}, 409

    @app.errorhandler(CardRulesError)
    def refused_by_the_rules(error: CardRulesError) -> ResponseReturnValue:
        message = refusal_text(error, g.rules) if "rules" in g else str(error)
        return {"code": error.code, "message": message}, 409

    @app.errorhandler(NoSuchRoom)
    def no_such_room(error: NoSuchRoom) -> ResponseReturnValue:
        return lobby("There is no such table: open a new one."), 404

    return app


def _step_seen() -> int:
    """The step that the browser was showing. It is required, since ``step=None`` checks nothing."""
    step = request.form.get("step", type=int)
    return abort(400, "The step is missing.") if step is None else step


def _count_sent(field: str) -> int:
    text = request.form[field]
    if not (text.isdecimal() and len(text) <= 3):
        abort(400, f"The field {field} is not a count.")
    return int(text)


def _slip_sent() -> Slip:
    boxes = _count_sent("boxes") if "boxes" in request.form else 1
    side, behind = _amounts_sent("side:"), _amounts_sent("behind:")
    if side and not boxes:
        raise Refused("A side bet needs a box of your own.")
    return Slip(request.form["amount"], boxes, side, behind)


def _amounts_sent(prefix: str) -> dict[str, str]:
    """The fields called ``prefix`` and a name, by that name. Empty or 0 is no bet."""
    return {
        field.removeprefix(prefix): amount
        for field, amount in request.form.items()
        if field.startswith(prefix) and amount.strip() not in ("", "0")
    }
