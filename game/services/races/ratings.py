"""Ratings, by openskill's Plackett-Luce model, on the scale that chess players know."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from game.models import Player, Racer, Skill

# A wide beta, because one deal says little: the stronger player often loses.
_MODEL = PlackettLuce(mu=1500, sigma=250, beta=250, tau=10)


def rate(*, racers: Sequence[Racer], players: dict[int, Player]) -> None:
    """Moves the ratings of the locked `players` by their places, and notes it on `racers`."""
    rated = [(racer, players[racer.player_id]) for racer in racers if racer.player_id]
    if len(rated) < 2:
        return
    known = Skill.objects.in_bulk(list(players))
    skills = [
        known.get(player.pk) or Skill(player=player, mu=_MODEL.mu, sigma=_MODEL.sigma)
        for _racer, player in rated
    ]
    beliefs = _MODEL.rate(
        [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills],
        ranks=[racer.place or 0 for racer, _player in rated],
    )
    for (racer, player), skill, (belief,) in zip(rated, skills, beliefs, strict=True):
        racer.rating_before = round(skill.mu)
        racer.rating_after = player.rating = round(belief.mu)
        skill.mu, skill.sigma, skill.order = belief.mu, belief.sigma, -player.rating
        skill.races += 1
        skill.wins += racer.place == 1
        # A bot is rated too. Otherwise one action by token would be a way out of a lost race.
        skill.bot |= bool(racer.game and racer.game.bot)
        skill.save()
        player.save(update_fields=["rating"])
