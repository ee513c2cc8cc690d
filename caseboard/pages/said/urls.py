from django.urls import path

from caseboard.pages.said import views

urlpatterns = [path("said/", views.said, name="said")]
