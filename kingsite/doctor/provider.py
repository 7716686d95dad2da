"""The check of the OpenID Connect provider."""

import secrets

from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from django.conf import settings
from django.core.management import CommandError

from game.accounts.oidc import CLIENT_REFUSED, Client, ProviderError, cause_of


def check_provider(site: str) -> str:
    """Asks the provider for a token as a login does, but with a made-up code."""
    if not (app := settings.KINGSITE_OIDC):
        return "not used"
    provider, callback = Client(None, "sso"), f"{site}/accounts/oidc/sso/login/callback/"
    try:
        client = provider.client_class(
            None,
            app["client_id"],
            app["secret"],
            "POST",
            provider.access_token_url,
            callback,
            basic_auth=provider.basic_auth,
        )
        provider.redeem(client, "made-up", secrets.token_urlsafe(32))
    except ProviderError as fault:
        raise CommandError(str(fault)) from None
    except OSError as error:
        advice = "check KINGSITE_OIDC_URL, and that the provider runs"
        raise CommandError(f"{advice} ({cause_of(error)})") from None
    except OAuth2Error as error:
        if (cause := cause_of(error)) in CLIENT_REFUSED:
            advice = "check KINGSITE_OIDC_CLIENT_ID and KINGSITE_OIDC_SECRET"
            raise CommandError(f"the provider answers {cause}: {advice}") from None
    return f"{provider.openid_config['issuer']}. It must allow {callback}"
