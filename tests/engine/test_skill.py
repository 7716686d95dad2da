from dataclasses import replace

import pytest

from game.advisor import jobs
from game.engine import skill
from game.engine.analysis import accuracy_of
from game.engine.players import Strength
from game.engine.progress import act_of

GAME = skill.Findings(
    at_stake=2, thrown=0.2, fair=False, stopped=False, hard=2, matched=1, mistakes=[]
)


def transcript(seed, strength, moves=None, *then):
    line = jobs.line_of(seed, strength)[:moves]
    actions = (*((act_of(move), move.cells) for move in line), *((act, ()) for act in then))
    return jobs.Transcript(seed, actions)


def test_skill_pools_the_latest_fifty():
    games = [GAME] * 49 + [replace(GAME, at_stake=102, thrown=0.2)]
    assert skill.skill([*games, replace(GAME, thrown=2)]) == 95


def test_a_lucky_start_is_pulled_towards_a_beginner():
    perfect = replace(GAME, thrown=0)
    assert skill.skill([]) == 85 < skill.skill([perfect] * 3) < skill.skill([GAME] * 50) + 1
    assert skill.skill([perfect] * 10) < skill.skill([perfect] * 50) == 100


@pytest.mark.parametrize("way_out", ["resign", "hint"])
def test_stopping_with_a_chance_is_charged(way_out):
    stopped = jobs.findings(transcript("1", Strength.MASTER, 8, way_out))
    assert (stopped.stopped, stopped.thrown) == (True, 0)
    assert skill.skill([stopped] * 50) < 85
    assert not jobs.findings(transcript("1", Strength.MASTER)).stopped


def test_giving_up_a_hopeless_game_is_free():
    seed = next(s for s in map(str, range(500)) if _last_move_is_hopeless(s))
    assert not jobs.findings(transcript(seed, Strength.MASTER, -1, "resign")).stopped


def _last_move_is_hopeless(seed):
    return not jobs.analysis(transcript(seed, 3)).moves[-1].before


def test_a_review_agrees_with_the_analysis():
    mistakes = 0
    for seed in map(str, range(20)):
        question = transcript(seed, Strength.CASUAL)
        found, analysis = jobs.findings(question), jobs.analysis(question)
        assert accuracy_of(found.at_stake, found.thrown) == pytest.approx(
            analysis.accuracy, abs=1e-4
        )
        assert [m.version for m in found.mistakes] == [m.version for m in analysis.moves if m.grade]
        mistakes += len(found.mistakes)
    assert mistakes > 5


@pytest.mark.parametrize("strength", Strength)
def test_only_the_advisors_own_play_is_suspicious(strength):
    games = [jobs.findings(transcript(s, strength)) for s in map(str, range(50))]
    assert skill.is_suspicious(games) == (strength is Strength.MASTER)
