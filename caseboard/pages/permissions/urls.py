from django.urls import path

from caseboard.pages.permissions import views

urlpatterns = [
    path("permissions/", views.permission_list, name="permissions"),
    path("permissions/automatic/", views.choose_automatic, name="automatic_asking"),
    path("permissions/<int:pk>/revoke/", views.revoke, name="revoke_permission"),
    path("decisions/<int:pk>/always/", views.always, name="always"),
    path("together/", views.answer_together, name="together"),
    path("together/<slug:kind>/", views.answer_together, name="together"),
]
