from django.urls import URLPattern, path

from game.parties import join_pages, results, views, wall

urlpatterns: list[URLPattern] = [
    path("parties/new/", wall.host, name="host_party"),
    path("parties/<str:party_id>/wall/", wall.wall, name="party_wall"),
    path("parties/<str:party_id>/results.csv", results.results, name="party_results"),
    path("join/", join_pages.join, name="join"),
    path("join/<str:code>/", join_pages.join, name="join_by_code"),
    path("parties/open/join/", join_pages.join_open_table, name="join_open_table"),
    path("parties/<str:party_id>/", views.party, name="party"),
]
