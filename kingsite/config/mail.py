"""The settings of the mail server and the sender."""

import re
import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from email.headerregistry import Address
from ipaddress import ip_address
from typing import Literal
from urllib.parse import unquote, urlsplit

from kingsite.config.values import BadSetting, ascii_host, with_escaped_login

_Security = Literal["none", "starttls", "tls"]

_SCHEMES: dict[str, tuple[int, _Security]] = {
    "smtp": (25, "none"),
    "smtp+tls": (587, "starttls"),
    "smtp+ssl": (465, "tls"),
    "smtps": (465, "tls"),
}
_SENDER = re.compile(
    r"(?:(?P<name>.*?)\s*<\s*)?(?P<local>[\w!#$%&'*+/^`{|}~-]+(?:\.[\w!#$%&'*+/^`{|}~-]+)*)"
    r"@(?P<domain>[^\s<>@]+)(?(name)\s*>)",
    re.ASCII,
)


@dataclass(frozen=True)
class MailSettings:
    host: str
    port: int
    username: str
    password: str = field(repr=False)
    security: _Security
    #: A file with the certificate of a private CA.
    ca: str | None
    #: The sender as it is written in a header.
    sender: str
    #: The sender's domain. Mails use it in place of this machine's name.
    domain: str


def read_mail(given: Mapping[str, str], origin: str) -> MailSettings | None:
    if "EMAIL_URL" not in given:
        return None
    wrong = BadSetting("EMAIL_URL must look like smtp+tls://user:password@host:587")
    try:
        parts = urlsplit(with_escaped_login(given["EMAIL_URL"]), allow_fragments=False)
        port, security = _SCHEMES[parts.scheme]
        host, port = ascii_host(parts.hostname or ""), parts.port or port
        username, password = (
            unquote(text or "", errors="strict") for text in (parts.username, parts.password)
        )
    except (ValueError, KeyError):
        raise wrong from None
    if parts.path.strip("/") or not re.fullmatch(r"(ca=[^&]+)?", parts.query):
        raise wrong
    if bool(username) != bool(password):
        raise BadSetting("EMAIL_URL must have both a user and a password, or neither")
    # A password leaves this machine only encrypted.
    if security == "none" and (parts.query or (password and not _is_loopback(host))):
        security = "starttls"
    site = urlsplit(origin).hostname
    domain = site if site and ":" not in site else "localhost"
    sender = _sender(given.get("KINGSITE_EMAIL_FROM", f"noreply@{domain}"))
    ca = _ca(unquote(parts.query.removeprefix("ca="))) if parts.query else None
    return MailSettings(host, port, username, password, security, ca, str(sender), sender.domain)


def _sender(text: str) -> Address:
    wrong = BadSetting("KINGSITE_EMAIL_FROM must look like Kings <kings@example.org>")
    if not (text.isprintable() and (match := _SENDER.fullmatch(text))):
        raise wrong
    name = match["name"] or ""
    if quoted := re.fullmatch(r'"(.*)"', name):
        name = re.sub(r"\\(.)", r"\1", quoted[1])
    try:
        return Address(name, match["local"], ascii_host(match["domain"]))
    except ValueError:
        raise wrong from None


def _ca(path: str) -> str:
    try:
        ssl.create_default_context(cafile=path)
    except OSError:
        raise BadSetting(f"EMAIL_URL: cannot read a CA's certificate from {path!r}") from None
    return path


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
