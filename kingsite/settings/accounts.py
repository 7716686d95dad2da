"""The settings of accounts and logins: Django's, allauth's and our own."""

from kingsite.settings.environment import configured as _config

KINGSITE_SIGNUP = _config.admission.signup
KINGSITE_PRIVATE = _config.admission.private
KINGSITE_OIDC = _config.admission.oidc
KINGSITE_OIDC_ISSUER = _config.admission.issuer
KINGSITE_OIDC_NAME: str = KINGSITE_OIDC["name"] if KINGSITE_OIDC else ""

AUTH_USER_MODEL = "game.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["game.runtime.passwords.Argon2", "game.runtime.passwords.PBKDF2"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 365 * 24 * 3600
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

ACCOUNT_ADAPTER = "game.accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "login": "game.accounts.forms.LoginForm",
    "signup": "game.accounts.forms.SignupForm",
    "reset_password": "game.accounts.forms.ResetForm",
    "change_password": "game.accounts.forms.ChangePasswordForm",
    "set_password": "game.accounts.forms.FirstPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_PRESERVE_USERNAME_CASING = False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_MAX_EMAIL_ADDRESSES = 2
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "settings"
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = {"password"}
# A whole school can share one address, so it is the limit per account that stops guessing.
ACCOUNT_RATE_LIMITS = _config.rate_limits and {
    "login": "300/m/ip",
    "login_failed": "200/m/ip,5/5m/key",
    "signup": "200/10m/ip",
    "manage_email": "30/m/user",
    "reset_password_from_key": "200/m/ip",
    # `game.accounts.mail` counts each limit on mail apart, so that a refusal can name it.
    "confirm_email": None,
    "reset_password": None,
    "mail_to_address": "3/h/key",
    "mail_of_account": "10/h/user",
    "mail_from_network": "200/h/ip",
}

SOCIALACCOUNT_ADAPTER = "game.accounts.provider.Adapter"
SOCIALACCOUNT_FORMS = {"signup": "game.accounts.provider.SignupForm"}
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_PROVIDERS = {
    "openid_connect": {
        "APPS": [KINGSITE_OIDC] if KINGSITE_OIDC else [],
        "provider_class": "game.accounts.oidc.Provider",
    }
}
