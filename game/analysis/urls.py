from django.urls import path

from game.analysis import views

urlpatterns = [path("games/<str:game_id>/practice/", views.practise, name="practise")]
