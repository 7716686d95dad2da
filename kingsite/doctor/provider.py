"""The check of the OpenID Connect provider."""

import requests
from django.conf import settings
from django.core.management import CommandError

_PATIENCE = 5


def check_provider(site: str) -> str:
    if not settings.KINGSITE_OIDC:
        return "not used"
    url, known = settings.KINGSITE_OIDC["settings"]["server_url"], "/.well-known/"
    found = url if known in url else f"{url}{known}openid-configuration"
    try:
        issuer = requests.get(found, timeout=_PATIENCE).json()["issuer"]
    except (ValueError, LookupError, TypeError):
        raise CommandError(f"{found} names no issuer: set KINGSITE_OIDC_URL to it") from None
    except OSError as error:
        advice = "check KINGSITE_OIDC_URL, and that the provider runs"
        raise CommandError(f"{advice} ({type(error).__name__} at {found})") from None
    callback = f"{site}/accounts/oidc/sso/login/callback/"
    return f"{issuer}. It must allow {callback}. Only a login tests the id and the secret"
