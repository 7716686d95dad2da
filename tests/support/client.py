"""Playing and logging in with Django's test client, in the test's own process."""

from tests.plays import message_of

PASSWORD = "vier Könige"


def post(client, route, body, **headers):
    return client.post(f"/api/v1/{route}", body, "application/json", headers=headers)


def play(client, reference, steps=None, **headers):
    state = post(client, "games", {"kind": "seed", "seed": reference["seed"]}, **headers).json()
    for version, step in enumerate(reference["steps"][:steps]):
        route = f"games/{state['id']}/actions"
        state = post(client, route, message_of(step, version), **headers).json()
    return state


def sign_up(client, name, password=PASSWORD):
    form = {"username": name, "password1": password, "password2": password}
    return client.post("/accounts/signup/", form)


def log_in(client, name, password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": name, "password": password}, **extra)


def whoami(client):
    return post(client, "games", {}).json()["player"]
