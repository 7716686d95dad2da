from django.apps import AppConfig


class HostingConfig(AppConfig):
    name = "kingsite"
    verbose_name = "Hosting"
