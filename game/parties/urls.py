from django.urls import URLPattern

urlpatterns: list[URLPattern] = [
    # wall: parties/new/ host_party, parties/<id>/wall/ party_wall

    # fit: parties/<id>/results.csv party_results

    # phone: join/ join, join/<code>/ join_by_code, parties/open/join/ join_open_table, parties/<id>/ party
]
