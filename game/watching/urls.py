from django.urls import path

from game.watching import views

urlpatterns = [
    path("watch/", views.watch, name="watch"),
    path("tv/", views.tv, name="tv"),
]
