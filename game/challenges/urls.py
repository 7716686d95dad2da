from django.urls import path

from game.challenges import views

urlpatterns = [
    path("challenges/<str:game_id>/", views.challenge, name="challenge"),
    path("challenges/<str:game_id>/accept/", views.accept, name="accept_challenge"),
    path("compare/<str:game_id>/<str:other_id>/", views.compare, name="compare"),
]
