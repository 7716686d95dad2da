from django.urls import path, re_path

from game.races import views

urlpatterns = [
    path("races/", views.races, name="races"),
    path("races/new/", views.make, name="make_race"),
    path("races/<str:race_id>/", views.race, name="race"),
    re_path(
        r"^races/(?P<race_id>[^/]+)/(?P<action>join|start|leave|rematch)/$",
        views.act,
        name="race_action",
    ),
]
