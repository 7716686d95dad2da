"""The mail queue, against real mail servers on loopback."""

import asyncio
import contextlib
import email
import email.policy
import signal
import ssl
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage
from django.db import transaction
from django.utils import timezone
from post_office.models import Email

from game.accounts.export import account_data
from game.accounts.services import delete_account
from game.models import Player
from kingsite.config.mail import read_mail
from kingsite.mail import queue, sending, server
from kingsite.models import Mail
from tests.support import stack
from tests.support.accounts import send_confirmed, with_password
from tests.support.programs import free_port, make_certificate, wait_for
from tests.support.site import Site

pytestmark = pytest.mark.server

LINK = "https://kings.example.org/reset/key-to-the-account/"


class Mailbox:
    """Takes every mail, except while `refusals` has an answer for its address."""

    def __init__(self, **options):
        self.mails, self.refusals, self.held_up, self.hangs = [], {}, 0, False
        self.server = Controller(self, hostname="127.0.0.1", port=free_port(), **options)
        self.server.start()
        self.url = f"smtp://127.0.0.1:{self.server.port}"

    def close(self):
        self.server.stop()

    def to(self, address):
        return [mail for recipients, mail in self.mails if recipients == [address]]

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.held_up += self.hangs
        while self.hangs:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        if answers := self.refusals.get(address):
            return answers.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        mail["Received"] = f"from {session.host_name}"
        self.mails.append((envelope.rcpt_tos, mail))
        return "250 OK"


@pytest.fixture(scope="module")
def mailbox():
    with contextlib.closing(Mailbox()) as box:
        yield box


@pytest.fixture(scope="module")
def _site(mailbox):
    sender = "Kings: 5b, Schüler <kings@example.org>"
    with contextlib.closing(Site(EMAIL_URL=mailbox.url, KINGSITE_EMAIL_FROM=sender)) as site:
        yield site


@pytest.fixture
def site(_site, borrow_site, settings):
    settings.KINGSITE_MAIL = read_mail(_site.env, "")
    with borrow_site(_site).database():
        yield _site
        Mail.objects.all().delete()


def enqueue(address, account=None):
    message = EmailMessage("Your link", LINK, to=[address], connection=queue.Backend())
    message.account = account
    message.send()


def add_address(visitor, address):
    assert send_confirmed(visitor, "/accounts/email/", action_add="", email=address).is_redirect


def admin_of(site):
    admin = site.player()
    Player.objects.filter(pk=admin.account.pk).update(is_staff=True, is_superuser=True)
    return admin


def test_a_bad_address_fails_alone_and_the_mail_names_no_machine(site, mailbox):
    # The second would be decoded, and reach another's mailbox.
    bad = ["=?utf-8?q??=@example.org", "=?utf-8?q?bob?=@example.org"]
    for address in bad:
        enqueue(address)
    add_address(with_password(site, "ada"), "ada@straße.example")
    [mail] = wait_for(lambda: mailbox.to("ada@xn--strae-oqa.example"))
    [sender] = mail["From"].addresses
    assert (sender.display_name, sender.addr_spec) == ("Kings: 5b, Schüler", "kings@example.org")
    assert f"{site.url}/accounts/" in mail.get_content()
    assert mail["Message-ID"].endswith("@example.org>")
    assert mail["Received"] == "from example.org"
    wait_for(lambda: Email.objects.count() == 2, what="the sent one to be deleted")
    assert [mail.address for mail in Mail.objects.order_by("pk") if mail.has_failed] == bad
    assert not mailbox.to("bob@example.org")


def test_a_busy_server_gets_the_mail_later(site, mailbox):
    mailbox.refusals["busy@example.org"] = ["451 4.7.1 Greylisted"]
    enqueue("busy@example.org")
    wait_for(lambda: mailbox.to("busy@example.org") and not Mail.objects.exists())
    assert len(mailbox.to("busy@example.org")) == 1
    assert "tried again: the mail server answered 451 4.7.1 Greylisted" in site.log


def test_the_host_sees_what_failed_and_why_but_neither_address_nor_link(site, mailbox):
    mailbox.refusals["gone@example.org"] = ["550 <gone@example.org> has no mailbox"]
    ada, admin = site.player(), admin_of(site)
    enqueue("gone@example.org", ada.account)
    reason = "the mail server answered 550 [address] has no mailbox"
    wait_for(lambda: reason in site.log)
    mail, listed = Mail.objects.get(), admin.http.get("/admin/kingsite/mail/").text
    assert ada.name in listed
    doctor = site.run("doctor")
    assert (doctor.returncode, doctor.stderr) == (1, "CommandError: to be mended: mail\n")
    pages = [admin.http.get(f"/admin/{it}").text for it in ("", f"kingsite/mail/{mail.pk}/change/")]
    for shown in (listed, *pages, doctor.stdout, site.log):
        assert reason in shown
        assert "gone@" not in shown
        assert mail.message not in shown
    assert "gone@" not in admin.http.get(f"/admin/game/player/{ada.account.pk}/delete/").text
    assert "key-to" not in str(list(Email.objects.values()))
    assert admin.http.get("/admin/post_office/email/").status_code == 404

    form = {"action": "try_again", "_selected_action": mail.pk}
    csrf = {"X-CSRFToken": admin.http.cookies["csrftoken"]}
    admin.http.post("/admin/kingsite/mail/", data=form, headers=csrf)
    assert wait_for(lambda: mailbox.to("gone@example.org"))[0].get_content().strip() == LINK


def test_a_mail_outlasts_a_kill_while_it_is_being_sent(site, mailbox):
    mailbox.hangs = True
    try:
        add_address(ada := with_password(site, "eve"), "killed@example.org")
        wait_for(lambda: mailbox.held_up)
        assert ada.start()["version"] == 0, "a silent mail server holds up nothing else"
        site.stop(signal.SIGKILL)
    finally:
        mailbox.hangs = False
    site.start()
    wait_for(lambda: not Mail.objects.exists(), seconds=60)
    assert len(mailbox.to("killed@example.org")) == 1


def test_several_workers_send_each_mail_once(make_site, mailbox, redis_server, settings):
    env = stack.environment() | {"REDIS_URL": redis_server.url, "EMAIL_URL": mailbox.url}
    site = make_site("--workers", "2", **env)
    settings.KINGSITE_MAIL = read_mail(env, "")
    addresses = [f"many{number}@example.org" for number in range(100)]
    with site.database():
        with transaction.atomic():
            for address in addresses:
                enqueue(address)
        wait_for(lambda: not Mail.objects.exists(), seconds=60)
    site.stop()
    assert [len(mailbox.to(address)) for address in addresses] == [1] * 100


@pytest.mark.django_db
def test_a_mail_is_exported_and_deleted_with_its_account_or_in_time(settings):
    settings.KINGSITE_MAIL = read_mail({"EMAIL_URL": "smtp://localhost"}, "")
    enqueue("ada@example.org", ada := Player.objects.create_user("ada"))
    enqueue("bob@example.org")
    [exported] = account_data(ada)["unsent_mail"]
    assert (exported["to"], "message" in exported) == (["ada@example.org"], False)
    delete_account(player=ada)
    assert [mail.to for mail in Email.objects.all()] == [["bob@example.org"]]
    Mail.objects.update(expires_at=timezone.now())
    sending.clean_up()
    assert (Mail.objects.get().has_failed, Mail.objects.get().message) == (True, "")
    assert sending.try_again(Mail.objects.all()) == 0
    Mail.objects.update(created=timezone.now() - timedelta(days=30))
    sending.clean_up()
    assert not Email.objects.exists()


@pytest.mark.one_stack("it reaches no database")
@pytest.mark.parametrize("without", ["LOGIN", "PLAIN"])
def test_a_password_in_any_letters_reaches_a_server_with_a_private_ca(settings, tmp_path, without):
    make_certificate(ca := tmp_path / "ca.pem", tmp_path / "key.pem")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(ca, tmp_path / "key.pem")
    logins = []

    def check(server, session, envelope, mechanism, login):
        logins.append((login.login.decode(), login.password.decode()))
        return AuthResult(success=True)

    options = {"tls_context": tls, "authenticator": check, "auth_exclude_mechanism": [without]}
    with contextlib.closing(Mailbox(**options)) as box:
        url = f"smtp+tls://jörg:Grün§#2026@localhost:{box.server.port}"
        settings.KINGSITE_MAIL = read_mail({"EMAIL_URL": url}, "")
        with pytest.raises(ssl.SSLError) as raised, server.connected():
            pass
        assert "?ca=" in server.explain(raised.value)
        settings.KINGSITE_MAIL = read_mail({"EMAIL_URL": f"{url}?ca={ca}"}, "")
        with server.connected():
            assert logins == [("jörg", "Grün§#2026")]


@pytest.mark.one_stack("it reaches no database")
def test_a_server_may_take_its_time_over_a_mail_that_it_has_received(settings, monkeypatch):
    class Scanning(Mailbox):
        async def handle_DATA(self, *args):
            await asyncio.sleep(server._TIMEOUT * 1.2)
            return await super().handle_DATA(*args)

    monkeypatch.setattr(server, "_TIMEOUT", 2)
    with contextlib.closing(Scanning()) as box:
        settings.KINGSITE_MAIL = read_mail({"EMAIL_URL": box.url}, "")
        with server.connected() as backend:
            assert backend.send_messages([EmailMessage("Hello", to=["ada@example.org"])]) == 1
