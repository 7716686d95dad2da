"""Sending an account's forms to a running site, as a browser does."""

import re

from game.runtime.passwords import Argon2

PASSWORD = "four kings abroad"
NEW_PASSWORD = dict.fromkeys(("password1", "password2"), PASSWORD)


def send(visitor, path, headers=None, **form):
    visitor.http.get("/accounts/inactive/")
    csrf = {"X-CSRFToken": visitor.http.cookies["csrftoken"], **(headers or {})}
    return visitor.http.post(str(path), data=form, headers=csrf)


def send_confirmed(visitor, path, headers=None, **form):
    """Also gives the password, which the site has to ask for."""
    question = send(visitor, path, headers, **form).headers["Location"]
    assert question.startswith("/accounts/reauthenticate/?")
    return send(visitor, question, headers, password=PASSWORD)


def account_of(visitor):
    return visitor.http.get("/stamp/").json()["account"]


def with_password(site, name):
    """A player who has just logged in with `PASSWORD`."""
    visitor = site.player(name)
    with site.database():
        # A running site does not know the quick hasher of the tests.
        visitor.account.password = Argon2().encode(PASSWORD, Argon2().salt())
        visitor.account.save()
    visitor.http.cookies.clear()
    send(visitor, "/accounts/login/", login=visitor.name, password=PASSWORD)
    return visitor


def token_in(page):
    return re.search(r"kingsite_[\w-]+", page.text)[0]
