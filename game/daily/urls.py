from django.urls import path

from game.daily import views

urlpatterns = [
    path("daily/", views.daily, name="daily"),
    path("daily/practice/", views.practise, name="practise_daily"),
]
