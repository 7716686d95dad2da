"""The settings that say who may sign up, log in and look."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from game.runtime.issuers import is_protected, issuer_at
from kingsite.config.values import BadSetting, switch

_SIGNUPS = ("open", "invite", "provider", "closed")
_LONGEST_ISSUER = 200


@dataclass(frozen=True)
class Admission:
    signup: str
    private: bool
    #: The provider's app, in the form that allauth's settings take.
    oidc: dict[str, Any] | None
    #: The issuer under which the provider's accounts are stored. It is empty without a provider.
    issuer: str


def read_admission(given: Mapping[str, str]) -> Admission:
    private, oidc = switch(given, "KINGSITE_PRIVATE", "off"), _oidc(given)
    usual = ("provider" if oidc else "invite") if private else "open"
    signup = given.get("KINGSITE_SIGNUP", usual).lower()
    if signup not in _SIGNUPS:
        message = f"KINGSITE_SIGNUP must be open, invite, provider or closed, not {signup!r}"
        raise BadSetting(message)
    if signup == "provider" and not oidc:
        raise BadSetting("KINGSITE_SIGNUP=provider needs a provider: set KINGSITE_OIDC_URL")
    issuer = issuer_at(oidc["settings"]["server_url"]) if oidc else ""
    return Admission(signup=signup, private=private, oidc=oidc, issuer=issuer)


def _oidc(given: Mapping[str, str]) -> dict[str, Any] | None:
    names = [f"KINGSITE_OIDC_{part}" for part in ("URL", "CLIENT_ID", "SECRET")]
    missing = [name for name in names if name not in given]
    if missing == names:
        return None
    if missing:
        raise BadSetting(f"{missing[0]} is missing: OpenID Connect needs {', '.join(names)}")
    url, client_id, secret = (given[name] for name in names)
    if not is_protected(url) or len(issuer_at(url)) > _LONGEST_ISSUER:
        raise BadSetting(
            "KINGSITE_OIDC_URL must look like https://login.example.org/realms/school. "
            "Only a provider on this machine can do without https"
        )
    return {
        "provider_id": "sso",
        "name": given.get("KINGSITE_OIDC_NAME", "OpenID Connect"),
        "client_id": client_id,
        "secret": secret,
        "settings": {
            "server_url": url.rstrip("/"),
            "scope": ["openid", "profile"],
            "oauth_pkce_enabled": True,
        },
    }
