"""What is played on a site that is being recorded: a Sunday, and the Monday after it."""

import email
import email.policy
import re
from datetime import timedelta

from aiosmtpd.controller import Controller
from oidc_provider_mock import run_server_in_thread

from tests.plays import NO_PAIRS, NO_PLACE, WON
from tests.releases.outside import Visitor, start_race
from tests.support.programs import free_port, wait_for

_RANKED = ("random", "seed", "fair", "daily", "race")
_UNRANKED = ("practice", "relaxed", "warmup", "tournament", "challenge")

#: The clock jumps ahead, which the site would take for an outage.
_NO_OUTAGE = "from django.utils.timezone import now; Heartbeat.objects.update(at=now())"
_ADMINS_WORK = """
from django.contrib.admin.models import CHANGE, LogEntry
Text.objects.create(kind="imprint", language="de", body="Verein für Patiencen")
Invitation.objects.create()
admin, subject = Player.objects.filter(name="ada"), Player.objects.filter(name="Jörg")
admin.update(is_staff=True, is_superuser=True)
LogEntry.objects.log_actions(admin.get().pk, subject, CHANGE, "Let back in.")
"""


class _Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


def play(site):
    """Returns what the site's visitors hold, and what they see at the end."""
    mail = Controller(mailbox := _Mailbox(), hostname="127.0.0.1", port=free_port())
    mail.start()
    site.env["EMAIL_URL"] = f"smtp://127.0.0.1:{mail.port}"
    site.let_pass(days=-1)
    try:
        with run_server_in_thread(port=free_port()) as provider:
            site.use_provider(provider)
            with site.serving():
                held = _sunday(site, mailbox)
        site.let_pass(days=1)
        site.run("shell", "--command", _NO_OUTAGE + _ADMINS_WORK)
        with site.serving():
            return _monday(site, **held)
    finally:
        mail.stop()


def _sunday(site, mailbox):
    ada, jorg = Visitor(site).sign_up("ada"), Visitor(site).sign_up("Jörg")
    ada.submit("/accounts/email/", action_add="", email="ada@example.org")
    wait_for(lambda: mailbox, what="a mail")
    ada.submit(re.search(r"/accounts/\S+", mailbox[0].get_content())[0])
    pupil = Visitor(site)
    pupil.submit(pupil.log_in_at_provider("pupil-1"), username="Zoë")

    club = ada.post("clubs", name="Küchentisch")
    for member in (jorg, pupil):
        member.post(f"clubs/{club['id']}/join", invite=club["invite"])
    closed = ada.post("tournaments", name="Sonntagspokal", deals=2, club=club["id"])["id"]
    games = []
    for player, steps in (
        (ada, ["move"] * 8),
        (jorg, (*["move"] * 4, "resign")),
        (pupil, ("resign",)),
    ):
        games.append(player.play(player.post("games", kind="daily"), *steps)["id"])
        games.append(player.play(player.post(f"tournaments/{closed}/games"), *steps)["id"])
    sessions = {"ada": ada.session, "Jörg": jorg.session, "Zoë": pupil.session}
    return {"sessions": sessions, "club": club["id"], "closed": closed, "games": games}


def _monday(site, *, sessions, club, closed, games):
    ada, jorg, pupil = (Visitor(site, session=key) for key in sessions.values())
    token = site.run("token", "Jörg", "--label", "first bot").strip()
    bot, guest, sunday = Visitor(site, token=token), Visitor(site), site.now.date() - timedelta(1)
    wait_for(lambda: ada.get(f"daily?day={sunday}")["seed"], what="the day to close")
    wait_for(lambda: ada.get(f"tournaments/{closed}")["seeds"], what="the tournament to close")

    def play(visitor, *steps, route="games", **body):
        games.append(visitor.play(visitor.post(route, **body), *steps)["id"])
        return games[-1]

    play(ada, "move", "resign", kind="daily")
    won = play(ada, *WON["steps"], seed=WON["seed"])
    play(ada, *NO_PLACE["steps"], seed=NO_PLACE["seed"])
    play(bot, *NO_PAIRS["steps"], seed=NO_PAIRS["seed"])
    helped = play(ada, "move", "hint", "move", kind="fair")
    play(ada, "move", "move", "undo", kind="random")
    play(ada, "move", route=f"games/{won}/practice", version=10)
    play(ada, "move", "hint", "move", "undo", "resign", kind="relaxed")
    play(ada, "move", "move", kind="relaxed", rules="easy")
    play(guest, "move", "resign")
    play(guest, "move", "resign", kind="warmup")
    open_game = play(jorg, *WON["steps"][:-5], seed=WON["seed"])
    guests_game = play(guest, "move")
    answer = pupil.submit(f"/challenges/{helped}/accept/").split("/")[2]
    games.append(pupil.play(pupil.get(f"games/{answer}"), "move", "move", "resign")["id"])

    weekly = ada.get("tournaments")["tournaments"][0]["id"]
    play(ada, "move", "move", "resign", route=f"tournaments/{weekly}/games")
    play(jorg, "move", route=f"tournaments/{weekly}/games")
    later = (site.now + timedelta(days=2)).isoformat()
    waiting = jorg.post("tournaments", name="Mittwoch", club=club, starts_at=later)["id"]
    for solver in (ada, ada, guest):
        puzzle = solver.post("puzzles")
        solver.post(f"puzzles/{puzzle['id']}/answer", cells=puzzle["legal"][0])
    ada.post("players/Jörg/follow")
    ada.submit("/report/?player=Jörg", reason="name", note="Only a test")

    against_advisor = ada.post("races", advisor=3)["id"]
    site.let_pass(seconds=3)
    ada.post(f"races/{against_advisor}/leave")
    wait_for(lambda: ada.get(f"races/{against_advisor}")["status"] == "finished")
    finished, adas, jorgs = start_race(ada, jorg)
    games += [
        ada.play(adas, "move", "resign")["id"],
        jorg.play(jorgs, "move", "move", "resign")["id"],
    ]
    running, adas, jorgs = start_race(ada, jorg)
    games += [ada.play(adas, "move", "move")["id"], jorg.play(jorgs, "move")["id"]]
    pupil.submit(f"/clubs/{club}/race/")
    site.run("shell", "--command", _NO_OUTAGE)

    states = [ada.get(f"games/{game}") for game in games]
    assert {state["kind"] for state in states} == {*_RANKED, *_UNRANKED}
    outcomes = {state["result"]["outcome"] for state in states if state["result"]}
    assert outcomes == {"won", "lost", "resigned", "assisted"}
    wait_for(lambda: not any(_is_being_judged(ada, state) for state in states), what="reviews")
    routes = [
        *(f"games/{game}" for game in games),
        *(f"races/{race}" for race in (against_advisor, finished, running)),
        *(f"leaderboard?kind={kind}&bots=1" for kind in _RANKED),
        *(f"leaderboard?kind=seed&by={order}" for order in ("wins", "average", "fastest")),
        *(f"leaderboard?kind=daily&period={period}" for period in ("day", "week")),
        *(f"deals/{game['seed']}/leaderboard?bots=1" for game in (WON, NO_PLACE, NO_PAIRS)),
        *(f"daily{part}?day={sunday}" for part in ("", "/leaderboard")),
        *("daily", "daily/leaderboard", "ratings", "skill", f"games/{won}/standing"),
        *("clubs", f"clubs/{club}/league", f"clubs/{club}/league?week={sunday:%G-W%V}"),
        *("tournaments", *(f"tournaments/{each}" for each in (closed, weekly, waiting))),
    ]
    return {
        "now": site.now.isoformat(),
        "sessions": {"ada": ada.session, "Jörg": jorg.session, "guest": guest.session},
        "token": token,
        "open game": open_game,
        "guest's game": guests_game,
        "running race": running,
        "running tournament": weekly,
        "provider's accounts": {"pupil-1": "Zoë"},
        "ada's download": ada.http.get("/settings/games.json").json(),
        **{f"GET {route}": ada.get(route) for route in routes},
    }


def _is_being_judged(visitor, state):
    answer = visitor.http.get(f"/api/v1/games/{state['id']}/skill")
    return state["player"] == "ada" and answer.is_success and answer.json()["pending"]
