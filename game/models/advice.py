from django.db import models


class FairSeed(models.Model):
    """A sealed seed whose deal the advisor wins, found before anyone asked for it."""

    seed = models.CharField(primary_key=True, max_length=32)
    #: The weights that won it. An upgrade can bring others.
    advisor = models.CharField(max_length=16)

    def __str__(self) -> str:
        return f"a fair seed for {self.advisor}"
