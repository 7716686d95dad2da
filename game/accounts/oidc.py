"""allauth's OpenID Connect client, adapted to the ways in which real providers differ."""

import re
from typing import Any
from urllib.parse import quote

from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.conf import settings
from django.http import HttpRequest
from requests import RequestException

from game.runtime.issuers import fault_in

#: OAuth's error codes. The rest of a provider's answer may quote a secret, so it is never shown.
_ERROR_CODE = re.compile(r"\b(?:invalid|unauthorized|unsupported)_[a-z_]{1,30}\b")
CLIENT_REFUSED = ("invalid_client", "unauthorized_client")


class ProviderError(RequestException):
    """Its message is for the site's host. allauth treats it as a provider that is unreachable."""


def cause_of(error: Exception) -> str:
    if isinstance(error, ProviderError):
        return str(error)
    if isinstance(error, OAuth2Error) and (code := _ERROR_CODE.search(str(error))):
        return code[0]
    return type(error.__cause__ or error).__name__


class Client(OpenIDConnectOAuth2Adapter):
    def get_provider(self) -> "Provider":
        """Built from the settings alone, so that `kingsite doctor` needs no database."""
        app = SocialApp(provider=Provider.id, **settings.KINGSITE_OIDC or {})
        return Provider(self.request, app)

    @property
    def openid_config(self) -> Any:
        try:
            config = super().openid_config
        except (ValueError, AttributeError):  # The answer is not a JSON object.
            config = None
        if fault := fault_in(config):
            raise ProviderError(fault)
        return config

    def get_access_token_data(
        self, request: HttpRequest, app: Any, client: Any, pkce_code_verifier: str | None = None
    ) -> Any:
        tokens = self.redeem(client, request.GET["code"], pkce_code_verifier)
        self.did_fetch_access_token = True
        return tokens

    def redeem(self, client: Any, code: str, verifier: str | None) -> Any:
        """Tries each way to send the secret, as discovery does not say which this client has."""
        given = (client.consumer_key, client.consumer_secret)
        # The standard URL-encodes both for HTTP Basic, but some providers expect them unencoded.
        encoded = tuple(quote(part, safe="") for part in given)
        ways = [(False, given), (True, encoded), *([(True, given)] if given[1].isascii() else [])]
        ways.sort(key=lambda way: way[0] != client.basic_auth)
        errors: list[Exception] = []
        for way in dict.fromkeys(ways):
            client.basic_auth, (client.consumer_key, client.consumer_secret) = way
            try:
                return client.get_access_token(code, pkce_code_verifier=verifier)
            except OAuth2Error as error:
                if cause_of(error) == "invalid_grant":  # The secret was accepted.
                    raise
                errors.append(error)
        raise next((each for each in errors if cause_of(each) in CLIENT_REFUSED), errors[0])

    def complete_login(self, request: HttpRequest, app: Any, token: Any, **kwargs: Any) -> Any:
        app.settings = app.settings | {"fetch_userinfo": "userinfo_endpoint" in self.openid_config}
        try:
            login = super().complete_login(request, app, token, **kwargs)
        except KeyError as missing:
            raise ProviderError(f"the provider's answer lacks {missing}") from None
        login.account.provider = settings.KINGSITE_OIDC_ISSUER
        return login


class Provider(OpenIDConnectProvider):
    oauth2_adapter_class = Client
