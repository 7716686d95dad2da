"""The addresses of all features' pages, and of the API."""

from django.urls import path, re_path

from game import features
from game.api import api, nowhere

urlpatterns = [
    *(pattern for urls in features.modules("urls") for pattern in urls.urlpatterns),
    path("api/v1/", api.urls),
    re_path("^api/", nowhere),
]
