from django.urls import path

from game.leaderboards import views

urlpatterns = [
    path("deals/<path:seed>/", views.deal, name="deal"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
]
