from django.conf import settings
from django.urls import path, re_path
from django.views.i18n import set_language

from game.site import friends, install, language, stamps, stored_pages, views

_LANGUAGES = "|".join(dict(settings.LANGUAGES))
_STORED = "|".join(stored_pages.PAGES)

urlpatterns = [
    path("", views.home, name="home"),
    path("play/", views.ways, name="ways"),
    path("friends/", friends.friends, name="friends"),
    path("rules/", views.rules, name="rules"),
    re_path(r"^(?P<kind>imprint|privacy|terms)/$", views.legal, name="legal"),
    path("robots.txt", views.robots, name="robots"),
    path("sitemap.xml", views.sitemap, name="sitemap"),
    re_path(
        rf"^(?P<language>{_LANGUAGES})/(?P<page>rules|strategy)/$",
        views.in_language,
        name="in_language",
    ),
    path("language/<slug:language>.<slug:digest>.js", language.catalog, name="catalog"),
    path("manifest.webmanifest", install.manifest, name="manifest"),
    path("service-worker.js", stored_pages.service_worker, name="service_worker"),
    path("stamp/", stamps.stamp, name="stamp"),
    path("offline/", stored_pages.stored_page, name="offline"),
    re_path(rf"^offline/(?P<page>{_STORED})/$", stored_pages.stored_page, name="offline"),
    path("language/", set_language, name="set_language"),
]
