"""The address of the form for reports. The admin's are in `kingsite/urls.py`."""

from django.urls import path

from game.moderation import views

urlpatterns = [path("report/", views.report, name="report")]
