"""A mail backend for Django that puts each mail into the queue."""

from base64 import urlsafe_b64encode
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from email.utils import make_msgid

from cryptography.fernet import Fernet
from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from post_office.models import PRIORITY, STATUS

from kingsite.models import Mail


class Backend(BaseEmailBackend):
    """If a message has an `account`, it is exported and deleted with that account."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            for address in message.recipients():
                # The account may have been deleted this very moment.
                with suppress(IntegrityError), transaction.atomic():
                    _store(message, address)
        return len(email_messages)


def cipher() -> Fernet:
    key = salted_hmac("kingsite.mail", "text", algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))


def _store(message: EmailMessage, address: str) -> None:
    Mail.objects.create(
        account=getattr(message, "account", None),
        to=[address],
        subject=str(message.subject),
        message=cipher().encrypt(str(message.body).encode()).decode(),
        message_id=make_msgid(domain=settings.KINGSITE_MAIL.domain),
        priority=PRIORITY.medium,
        status=STATUS.queued,
        scheduled_time=timezone.now(),
        number_of_retries=0,
        # By then its link no longer works.
        expires_at=timezone.now() + timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT),
    )
