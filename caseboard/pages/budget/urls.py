from django.urls import path

from caseboard.pages.budget import people, unclaimed

urlpatterns = [
    path("households/<int:pk>/people/", people.edit, name="edit_people"),
    path("households/<int:pk>/advice/", unclaimed.dismiss, name="dismiss_tip"),
    path("unclaimed/", unclaimed.table, name="unclaimed"),
]
