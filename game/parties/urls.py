from django.urls import URLPattern, path

from game.parties import results, views

urlpatterns: list[URLPattern] = [
    # wall: parties/new/ host_party, parties/<id>/wall/ party_wall
    path("parties/<str:party_id>/results.csv", results.results, name="party_results"),
    path("join/", views.join, name="join"),
    path("join/<str:code>/", views.join, name="join_by_code"),
    path("parties/open/join/", views.join_open_table, name="join_open_table"),
    path("parties/<str:party_id>/", views.party, name="party"),
]
