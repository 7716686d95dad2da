from django.urls import path

from game.daily import views

urlpatterns = [path("daily/", views.daily, name="daily")]
