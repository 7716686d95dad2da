"""The connection to the mail server, and what its failures mean."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

from django.conf import settings
from django.core.mail.backends import smtp
from django.core.mail.message import sanitize_address

from kingsite.config.values import ascii_host

#: Seconds to wait for each answer from the server.
_TIMEOUT = 15
#: A server may scan a mail before it answers. Giving up early would deliver it again at every try.
_DATA_TIMEOUT = 300


class Undeliverable(Exception):
    """Trying again would not help."""


class _Utf8(str):
    """SMTP's logins are in UTF-8, but smtplib asks for them in ASCII."""

    def encode(self, encoding: str = "utf-8", errors: str = "strict") -> bytes:
        return super().encode()


class _Client(smtplib.SMTP):
    def __init__(self, *args: Any, **options: Any) -> None:
        # The greeting ends up in each mail's headers, and by default it names this machine.
        options["local_hostname"] = settings.KINGSITE_MAIL.domain
        super().__init__(*args, **options)

    def data(self, msg: Any) -> tuple[int, bytes]:
        assert self.sock
        self.sock.settimeout(_DATA_TIMEOUT)
        answer = super().data(msg)
        self.sock.settimeout(_TIMEOUT)
        return answer

    def auth(self, mechanism: str, authobject: Any, **options: Any) -> tuple[int, bytes]:
        def answer(*challenge: bytes) -> str | None:
            text = authobject(*challenge)
            return None if text is None else _Utf8(text)

        self.password = _Utf8(self.password)
        return super().auth(mechanism, answer, **options)  # type: ignore[arg-type]


class _TlsClient(_Client, smtplib.SMTP_SSL):
    pass


class _Backend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _TlsClient if self.use_ssl else _Client

    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=settings.KINGSITE_MAIL.ca)


@contextmanager
def connected() -> Iterator[smtp.EmailBackend]:
    mail = settings.KINGSITE_MAIL
    backend = _Backend(
        *(mail.host, mail.port, mail.username, mail.password),
        use_tls=mail.security == "starttls",
        use_ssl=mail.security == "tls",
        timeout=_TIMEOUT,
    )
    try:
        backend.open()
        yield backend
    finally:
        # A mail that the server has taken is sent, however the conversation ends.
        with suppress(OSError):
            backend.close()


def for_smtp(address: str) -> str:
    """Encodes the address in ASCII. Django would turn ß into ss and decode `=?…?=`."""
    local, _, domain = address.rpartition("@")
    # The standard library's parser raises all kinds of errors.
    with suppress(Exception):
        plain = f"{local}@{ascii_host(domain)}"
        if sanitize_address(plain, "utf-8") == plain:
            return plain
    raise Undeliverable("mail cannot be sent to an address of this form")


def is_final(error: Exception) -> bool:
    """Whether to give up. Other failures may pass, or be mended in the settings."""
    if isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError):
        code = _answer(error)[0]
        return code >= 500 and code != 530  # 530 asks for a login.
    return isinstance(error, Undeliverable)


def explain(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPResponseException):
        code, words = _answer(error)
        return f"the mail server answered {code} {' '.join(words.split())}"
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"the mail server’s certificate is not trusted ({error.verify_message}). "
            "For a private CA, end EMAIL_URL in ?ca=/path/to/ca.pem"
        )
    if isinstance(error, smtplib.SMTPNotSupportedError) and "STARTTLS" in str(error):
        return "the mail server offers no TLS, and nothing is sent to it without"
    if isinstance(error, OSError):
        return f"the mail server cannot be used: {error.strerror or error}"
    return str(error) or type(error).__name__


def _answer(error: smtplib.SMTPException) -> tuple[int, str]:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, words)] = error.recipients.values()
    else:
        code, words = error.args
    return code, words.decode(errors="replace") if isinstance(words, bytes) else words
