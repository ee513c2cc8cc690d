from django.urls import path

from caseboard.pages.state_rules import views

urlpatterns = [
    path("rules/", views.state_rules, name="state_rules"),
    path("rules/corrections/<int:pk>/take-back/", views.take_back, name="take_back_correction"),
    path("rules/<slug:state>/<str:rule>/", views.correct, name="correct_rule"),
]
