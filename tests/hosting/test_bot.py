import re
import subprocess
import sys

from tests.support.programs import plain_environment
from tests.support.site import ROOT


def test_the_documented_bot_plays_a_game_with_a_token_from_the_command(site):
    ada = site.player("Bötchen")
    token = site.run("token", "BÖTCHEN", "--label", "docs", check=True).stdout.strip()
    source = re.search(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text("utf-8"), re.S)[1]
    printed = subprocess.check_output(
        [sys.executable, "-c", source, site.url, "bot-test"],
        env=plain_environment(KINGSITE_TOKEN=token, no_proxy="*"),
        text=True,
    )
    _outcome, score, replay = printed.split()
    (row,) = ada.get("deals/bot-test/leaderboard", bots=1).json()["rows"]
    assert (row["player"], row["score"], row["bot"]) == ("Bötchen", int(score), True)
    assert replay == f"{site.url}/games/{row['game']}/"


def test_a_token_for_an_unknown_name_is_refused_in_one_line(site):
    run = site.run("token", "nobody")
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr == "CommandError: nobody: No player has that name.\n"
