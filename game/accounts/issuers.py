"""Binding the provider's stored accounts to an issuer."""

import logging

from allauth.socialaccount.models import SocialAccount
from django.conf import settings

logger = logging.getLogger(__name__)

#: The issuer of accounts that were first served, after their upgrade, without a provider.
UNKNOWN = "unknown"
#: What versions that did not know issuers stored in its place.
_UNBOUND = "sso"


def bind_upgraded_accounts() -> None:
    """For each start. A provider that is only set later may be another one, and gets none."""
    issuer = settings.KINGSITE_OIDC_ISSUER
    rebind(former=_UNBOUND, issuer=issuer or UNKNOWN)
    if issuer and SocialAccount.objects.filter(provider=UNKNOWN).exists():
        logger.warning(
            "Some accounts came through a provider that was not set when this site was upgraded. "
            "If it was the one at KINGSITE_OIDC_URL, let them in with `kingsite rebind unknown`."
        )


def rebind(*, former: str, issuer: str) -> int:
    """Returns how many were moved. An id or an account that `issuer` has already is left."""
    present = SocialAccount.objects.filter(provider=issuer)
    moving = SocialAccount.objects.filter(provider=former).exclude(uid__in=present.values("uid"))
    return int(moving.exclude(user__in=present.values("user")).update(provider=issuer))
