from django.urls import path

from caseboard.pages.sharing import views

urlpatterns = [
    path("documents/<int:pk>/shared/", views.paper, name="shared_document"),
    path("documents/<int:pk>/split/", views.split, name="split_document"),
    path("documents/<int:pk>/theirs/", views.all_theirs, name="all_theirs"),
]
