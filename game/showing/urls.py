from django.urls import path

from game.showing import pictures

urlpatterns = [
    path("games/<str:game_id>/picture.png", pictures.picture, name="picture"),
    path("games/<str:game_id>/replay.gif", pictures.gif, name="gif"),
]
