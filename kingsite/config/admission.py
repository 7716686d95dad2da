"""The settings that say who may sign up, log in and look."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kingsite.config.values import BadSetting, switch


@dataclass(frozen=True)
class Admission:
    signup: str
    private: bool
    #: As allauth takes a provider's app.
    oidc: dict[str, Any] | None


def read_admission(given: Mapping[str, str]) -> Admission:
    return Admission(
        signup=_signup(given.get("KINGSITE_SIGNUP", "open")),
        private=switch(given, "KINGSITE_PRIVATE", "off"),
        oidc=_oidc(given),
    )


def _signup(value: str) -> str:
    if value.lower() not in ("open", "invite", "closed"):
        raise BadSetting(f"KINGSITE_SIGNUP must be open, invite or closed, not {value!r}")
    return value.lower()


def _oidc(given: Mapping[str, str]) -> dict[str, Any] | None:
    names = [f"KINGSITE_OIDC_{part}" for part in ("URL", "CLIENT_ID", "SECRET")]
    missing = [name for name in names if name not in given]
    if missing == names:
        return None
    if missing:
        raise BadSetting(f"{missing[0]} is missing: OpenID Connect needs {', '.join(names)}")
    url, client_id, secret = (given[name] for name in names)
    if not re.match(r"https?://[^/\s]+", url):
        raise BadSetting("KINGSITE_OIDC_URL must look like https://login.example.org/realms/school")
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
