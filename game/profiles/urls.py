from django.urls import path

from game.profiles import views

urlpatterns = [
    path("players/", views.search, name="players"),
    path("players/<str:name>/", views.player_profile, name="player"),
    path("players/<str:name>/wins/<int:time_ms>/", views.win, name="win"),
]
