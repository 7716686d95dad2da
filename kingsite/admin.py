"""What the admin shows of the mail queue."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils import timezone

from game.moderation.admin.base import ReadOnlyAdmin
from kingsite.mail import sending
from kingsite.models import Mail


@admin.register(Mail)
class MailAdmin(ReadOnlyAdmin):
    """It never shows a mail's text, which may hold a link that opens the account."""

    list_display = ["created", "account", "address", "subject", "state", "tries", "reason"]
    fields = ["created", "account", "address", "subject", "state", "tries", "reason"]
    list_select_related = ["account"]
    list_display_links = None
    ordering = ["-created"]
    actions = ["try_again"]

    def has_resend_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("kingsite.change_mail")

    def address(self, mail: Mail) -> str:
        return mail.masked_address

    def state(self, mail: Mail) -> str:
        if mail.has_failed or mail.expires_at < timezone.now():
            return "Failed"
        return f"Waiting; next try at {timezone.localtime(mail.scheduled_time):%H:%M}"

    def tries(self, mail: Mail) -> int:
        return int(mail.number_of_retries)

    @admin.action(description="Try the failed ones again", permissions=["resend"])
    def try_again(self, request: HttpRequest, mails: Any) -> None:
        count = sending.try_again(mails)
        note = "A mail that is older than three days is left out, as its link no longer works."
        self.message_user(request, f"Back in the queue: {count}. {note}")
