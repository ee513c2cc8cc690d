from django.urls import path

from caseboard.pages.tokens import views

urlpatterns = [
    path("account/tokens/", views.page, name="tokens"),
    path("account/tokens/new/", views.show_new, name="new_token"),
    path("account/tokens/<int:pk>/revoke/", views.revoke, name="revoke_token"),
]
