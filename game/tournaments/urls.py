from django.urls import path

from game.tournaments import views

urlpatterns = [
    path("tournaments/", views.index, name="tournaments"),
    path("tournaments/<str:tournament_id>/", views.detail, name="tournament"),
    path("tournaments/<str:tournament_id>/play/", views.play, name="tournament_play"),
    path("tournaments/<str:tournament_id>/results.csv", views.results, name="tournament_csv"),
    path("tournaments/<str:tournament_id>/<int:number>/<str:name>/", views.deal),
]
