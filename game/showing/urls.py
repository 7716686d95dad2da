from django.urls import path

from game.showing import embeds, pictures

urlpatterns = [
    path("games/<str:game_id>/picture.png", pictures.picture, name="picture"),
    path("games/<str:game_id>/replay.gif", pictures.gif, name="gif"),
    path("embed/games/<str:game_id>/", embeds.game, name="embedded_game"),
    path("embed/tv/", embeds.tv, name="embedded_tv"),
]
