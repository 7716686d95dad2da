from game.refusals import Refusal
from game.runtime import limits
from tests.support.programs import wait_for


def allowed(limit, asker):
    try:
        limits.spend(limit, asker)
    except Refusal as refusal:
        assert refusal.code == "too_fast"  # noqa: PT017
        return False
    return True


def test_a_burst_is_allowed_and_each_asker_has_their_own():
    hourly = limits.Limit("test", per_second=1 / 3600, burst=3)
    assert [allowed(hourly, "ada") for _ in range(5)] == [True] * 3 + [False] * 2
    assert allowed(hourly, "bob")


def test_an_allowance_grows_back():
    limit = limits.Limit("test", per_second=20, burst=2)
    assert not all(allowed(limit, "ada") for _ in range(1000))
    assert wait_for(lambda: allowed(limit, "ada"))


def test_limits_can_be_switched_off(settings):
    settings.KINGSITE_RATE_LIMITS = False
    assert all(allowed(limits.ACTIONS, "ada") for _ in range(1000))
