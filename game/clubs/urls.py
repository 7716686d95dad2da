from django.urls import path

from game.clubs import views

urlpatterns = [
    path("clubs/", views.index, name="clubs"),
    path("clubs/<str:club_id>/", views.club, name="club"),
    path("clubs/<str:club_id>/members/", views.members, name="club_members"),
    path("clubs/<str:club_id>/race/", views.open_race, name="club_race"),
    path("clubs/<str:club_id>/join/<str:invite>/", views.invitation, name="invitation"),
]
