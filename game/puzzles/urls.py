from django.urls import path

from game.puzzles import views

urlpatterns = [
    path("strategy/", views.strategy, name="strategy"),
    path("puzzles/", views.puzzles, name="puzzles"),
    path("puzzles/<str:puzzle_id>/", views.puzzles, name="puzzle"),
]
