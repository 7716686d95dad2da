"""The addresses of an OpenID Connect provider. The settings use this before Django is set up."""

from ipaddress import ip_address
from urllib.parse import urlsplit

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_NEEDED = ("issuer", "authorization_endpoint", "token_endpoint", "jwks_uri")


def issuer_at(url: str) -> str:
    """Normalises an issuer's address, or that of its discovery document."""
    parts = urlsplit(url)
    host = parts.netloc.lower().removesuffix(_DEFAULT_PORTS.get(parts.scheme, ""))
    path = parts.path.partition("/.well-known/")[0].rstrip("/")
    return parts._replace(netloc=host, path=path, fragment="").geturl()


def is_protected(url: str) -> bool:
    """Whether nobody on the network can read or change what is sent to this address."""
    try:
        parts = urlsplit(url)
        if not parts.hostname or parts.scheme not in _DEFAULT_PORTS:
            return False
        is_local = f".{parts.hostname}".endswith(".localhost")
        return parts.scheme == "https" or is_local or ip_address(parts.hostname).is_loopback
    except ValueError:
        return False


def fault_in(discovery: object) -> str | None:
    """Checks a provider's discovery document. Returns why logging in would be unsafe, or None."""
    described = discovery if isinstance(discovery, dict) else {}
    for name in _NEEDED:
        if not isinstance(described.get(name), str):
            return f"the provider names no {name}: set KINGSITE_OIDC_URL to its issuer"
    if "{" in described["issuer"]:
        return (
            f"the issuer {described['issuer']!r} stands for many organisations: "
            "put your own tenant's id in KINGSITE_OIDC_URL"
        )
    for name in (*_NEEDED, "userinfo_endpoint"):
        if (url := described.get(name)) and not is_protected(str(url)):
            return f"the provider's {name} {url!r} lacks https: correct its public address there"
    return None
