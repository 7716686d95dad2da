from django.urls import path

from game.play import giving_up, views

urlpatterns = [
    path("games/", views.start, name="start"),
    path("games/<str:game_id>/", views.game, name="game"),
    path("games/<str:game_id>/give-up/", giving_up.question, name="give_up"),
]
