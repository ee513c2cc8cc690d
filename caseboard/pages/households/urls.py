from django.urls import path

from caseboard.pages.households import counter, detail, editing, moving, papers

urlpatterns = [
    path("households/", counter.find, name="households"),
    path("households/add/", editing.add_household, name="add_household"),
    path("households/<int:pk>/", detail.page, name="household"),
    path("households/<int:pk>/latest/", detail.after_a_click, name="household_after_a_click"),
    path("households/<int:pk>/note/", detail.note, name="household_note"),
    path("households/<int:pk>/change/", editing.edit_household, name="edit_household"),
    path("households/<int:pk>/move/", moving.move, name="move_household"),
    path("households/<int:pk>/programs/add/", editing.add_enrollment, name="add_enrollment"),
    path("households/<int:pk>/income/add/", editing.add_income, name="add_income"),
    path("households/<int:pk>/documents/add/", papers.upload, name="upload"),
    path("households/<int:pk>/letters/add/", counter.add_letter, name="add_letter"),
    path("households/<int:pk>/bring/", counter.what_to_bring, name="what_to_bring"),
    path("enrollments/<int:pk>/change/", editing.edit_enrollment, name="edit_enrollment"),
    path("income/<int:pk>/change/", editing.edit_income, name="edit_income"),
    path("income/<int:pk>/remove/", editing.remove_income, name="remove_income"),
    path("letters/<int:pk>/remove/", counter.remove_letter, name="remove_letter"),
    path("cards/<int:pk>/upload/", papers.upload_on_card, name="upload_on_card"),
    path("documents/<int:pk>/", papers.document, name="document"),
    path("documents/<int:pk>/correct/", papers.correct, name="correct_document"),
    path("packets/<int:pk>/", papers.packet, name="packet"),
    path("counter/", counter.find, name="counter"),
]
