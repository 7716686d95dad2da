"""Which game was set against which. One try at a daily deal can answer many challenges."""

from django.db import models


class Answer(models.Model):
    #: The game whose score is to be beaten.
    challenge = models.ForeignKey("Game", models.CASCADE, related_name="answers", db_index=False)
    game = models.ForeignKey("Game", models.CASCADE, related_name="answering")

    class Meta:
        constraints = [models.UniqueConstraint(name="answers_once", fields=["challenge", "game"])]
