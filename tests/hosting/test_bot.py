import re
import subprocess
import sys

from tests.support.parties import do, host_party, read
from tests.support.programs import plain_environment, wait_for
from tests.support.site import ROOT


def documented_programs():
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text("utf-8"), re.S)


def test_the_documented_bot_plays_a_game_with_a_token_from_the_command(site):
    ada = site.player("Bötchen")
    token = site.run("token", "BÖTCHEN", "--label", "docs", check=True).stdout.strip()
    source, _ = documented_programs()
    printed = subprocess.check_output(
        [sys.executable, "-c", source, site.url, "bot-test"],
        env=plain_environment(KINGSITE_TOKEN=token, no_proxy="*"),
        text=True,
    )
    _outcome, score, replay = printed.split()
    (row,) = ada.get("deals/bot-test/leaderboard", bots=1).json()["rows"]
    assert (row["player"], row["score"], row["bot"]) == ("Bötchen", int(score), True)
    assert replay == f"{site.url}/games/{row['game']}/"


def test_the_documented_party_bot_plays_a_party_to_its_end(site):
    host, bot = site.guest(), site.player()
    party = host_party(host)
    token = site.run("token", bot.name, check=True).stdout.strip()
    command = [sys.executable, "-c", documented_programs()[1], site.url, party["code"].lower()]
    env = plain_environment(KINGSITE_TOKEN=token, no_proxy="*")
    with subprocess.Popen(command, env=env, text=True, stdout=subprocess.PIPE) as program:
        wait_for(lambda: read(host, party)["rows"], what="the bot")
        do(host, party, "start")
        printed = program.communicate()[0]
    party = read(host, party)
    (row,) = party["rows"]
    assert printed == f"1 {row['score']}\n"
    assert (party["status"], party["people"], row["bot"], row["missed"]) == ("finished", 0, True, 0)


def test_a_token_for_an_unknown_name_is_refused_in_one_line(site):
    run = site.run("token", "nobody")
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr == "CommandError: nobody: No player has that name.\n"
