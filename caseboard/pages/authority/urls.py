from django.urls import path

from caseboard.pages.authority import views

urlpatterns = [
    path("households/<int:pk>/authority/add/", views.add, name="add_authority"),
    path("households/<int:pk>/authority/end/", views.end, name="end_authority"),
    path("authority/<int:pk>/take-back/", views.take_back, name="take_back_authority"),
    path("enrollments/<int:pk>/release/", views.release_to_sign, name="release_to_sign"),
]
