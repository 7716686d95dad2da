"""Sends the mail in the queue.

The library's own loop locks a file, so two hosts could send the same mail. Here a worker claims a
mail by postponing it, and keeps postponing it while it talks to the mail server.
"""

import asyncio
import logging
import re
from contextlib import suppress
from datetime import timedelta
from functools import partial

from cryptography.fernet import InvalidToken
from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.utils import timezone
from post_office.mail import get_queued
from post_office.models import STATUS, Email

from game.refusals import Refusal
from game.runtime.threads import for_mail, in_thread
from kingsite.mail import server
from kingsite.mail.queue import cipher
from kingsite.models import Mail

logger = logging.getLogger(__name__)

#: After this long, another worker takes over the mail of one that was killed.
_CLAIM_DURATION = timedelta(seconds=20)
_FIRST_PAUSE = timedelta(seconds=5)
_LONGEST_PAUSE = timedelta(minutes=10)
_KEPT_FOR = timedelta(days=30)
_LONGEST_REASON = 500


async def send_due() -> None:
    while mail := await in_thread(_claim):
        attempt = for_mail(partial(_send, mail))
        while not (await asyncio.wait([attempt], timeout=_CLAIM_DURATION.total_seconds() / 5))[0]:
            with suppress(Refusal):
                await in_thread(partial(_postpone, Email.objects.filter(pk=mail.pk)))
        # Retry until the database is back. A mail that is sent but not recorded would go out again.
        while True:
            with suppress(Refusal):
                await in_thread(partial(_record, mail, attempt.result()))
                break
            await asyncio.sleep(1)


def try_again(mails: QuerySet[Mail]) -> int:
    """Puts those that have failed back into the queue, unless their links have expired."""
    now = timezone.now()
    failed = mails.filter(status=STATUS.failed, expires_at__gt=now)
    return failed.update(status=STATUS.requeued, scheduled_time=now)


def clean_up() -> None:
    now = timezone.now()
    expired = Mail.objects.filter(expires_at__lt=now).exclude(message="")
    expired.filter(failed_at=None).update(failed_at=now, reason="the site did not run in time")
    expired.update(status=STATUS.failed, message="")
    Mail.objects.filter(created__lt=now - _KEPT_FOR).delete()


def _claim() -> Mail | None:
    for due in get_queued():
        if _postpone(Email.objects.filter(pk=due.pk, scheduled_time=due.scheduled_time)):
            return Mail.objects.prefetch_related("attachments").filter(pk=due.pk).first()
    return None


def _postpone(mails: QuerySet[Email]) -> int:
    return mails.update(scheduled_time=timezone.now() + _CLAIM_DURATION)


def _send(mail: Mail) -> Exception | None:
    """Returns the error, if there is one, so that it cannot stop other mails."""
    try:
        message = _decrypted(mail)
        with server.connected() as backend:
            backend.send_messages([message])
    except Exception as error:
        return error
    return None


def _decrypted(mail: Mail) -> EmailMessage:
    message: EmailMessage = mail.email_message()
    # Use the current sender, in case the host has corrected it since the mail was queued.
    message.from_email, message.to = settings.DEFAULT_FROM_EMAIL, [server.for_smtp(mail.address)]
    # With this header, a mail program might hide or delete the mail once it has expired.
    del message.extra_headers["Expires"]
    try:
        message.body = cipher().decrypt(mail.message).decode()
    except InvalidToken:
        # This failure is not final, as the host that stored the mail may still send it.
        raise ValueError("it was stored under another KINGSITE_SECRET_KEY") from None
    return message


def _record(mail: Mail, error: Exception | None) -> None:
    if error is None:
        Mail.objects.filter(pk=mail.pk).delete()
        return
    # A server's answer often quotes the address, which the log and the admin must not show.
    printable = "".join(filter(str.isprintable, server.explain(error)))
    reason = re.sub(r"\S*@\S*", "[address]", printable)[:_LONGEST_REASON].rstrip(".")
    pause = min(_FIRST_PAUSE * 2 ** min(mail.number_of_retries, 10), _LONGEST_PAUSE)
    next_try = timezone.now() + pause
    is_final = server.is_final(error) or next_try >= mail.expires_at
    Mail.objects.filter(pk=mail.pk).update(
        status=STATUS.failed if is_final else STATUS.requeued,
        scheduled_time=next_try,
        number_of_retries=mail.number_of_retries + 1,
        failed_at=timezone.now(),
        reason=reason,
    )
    if is_final:
        logger.error("A mail was not sent: %s.", reason)
    elif not mail.number_of_retries:
        logger.warning("A mail was not sent yet, and will be tried again: %s.", reason)
