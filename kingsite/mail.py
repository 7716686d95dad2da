"""Sending mail from a thread of its own, so that no request waits for the mail server.

Nor can the time that a reply takes tell whether an address is known.
"""

import logging
import queue
import threading
from collections.abc import Sequence
from functools import cache

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import base, smtp

logger = logging.getLogger(__name__)

_PATIENCE = 15
_MOST_WAITING = 500


class Backend(base.BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            try:
                _outbox().put_nowait(message)
            except queue.Full:
                logger.error("A mail was dropped, as %s are waiting.", _MOST_WAITING)
        return len(email_messages)


def server() -> smtp.EmailBackend:
    options = {key: value for key, value in settings.KINGSITE_MAIL.items() if key != "sender"}
    return smtp.EmailBackend(**options, timeout=_PATIENCE)


@cache
def _outbox() -> "queue.Queue[EmailMessage]":
    waiting: queue.Queue[EmailMessage] = queue.Queue(_MOST_WAITING)
    threading.Thread(target=_send, args=[waiting], name="mail", daemon=True).start()
    return waiting


def _send(waiting: "queue.Queue[EmailMessage]") -> None:
    while True:
        message = waiting.get()
        try:
            server().send_messages([message])
        except (OSError, ValueError) as error:
            # Only its kind, as the server's own words may quote the address.
            cause = getattr(error, "strerror", None) or type(error).__name__
            logger.error("A mail was not sent: %s. `kingsite doctor` checks EMAIL_URL.", cause)
