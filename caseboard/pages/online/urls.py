from django.urls import path

from caseboard.pages.online import views

urlpatterns = [
    path("cards/<int:pk>/online/", views.sheet, name="file_online"),
    path("cards/<int:pk>/online/files/", views.all_files, name="portal_files"),
    path(
        "cards/<int:pk>/online/files/<int:document>/<int:part>/", views.one_file, name="portal_file"
    ),
    path("decisions/<int:pk>/confirmation/", views.confirmation, name="confirmation"),
]
