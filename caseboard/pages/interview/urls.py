from django.urls import path

from caseboard.pages.interview import views

urlpatterns = [
    path("households/<int:pk>/check/", views.resume, name="interview"),
    path("households/<int:pk>/check/<slug:topic>/", views.topic, name="interview_topic"),
    path("households/<int:pk>/sign/", views.review, name="interview_review"),
    path("households/<int:pk>/sign/<slug:program>.pdf", views.form_pdf, name="interview_form"),
]
