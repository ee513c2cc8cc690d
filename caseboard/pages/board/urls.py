from django.urls import path

from caseboard.pages import cards
from caseboard.pages.board import night, views

urlpatterns = [
    path("", views.morning, name="board"),
    path("counts/", views.counts, name="lane_counts"),
    path("lanes/<slug:key>/", views.lane, name="lane"),
    path("night/line/", night.line, name="night_line"),
    path("night/start/", night.start, name="start_night"),
    path("cards/<int:pk>/", cards.card, name="card"),
    path("cards/<int:pk>/more/", cards.more, name="card_more"),
    path("cards/<int:pk>/answer/", cards.answer_alike, name="answer_alike"),
    path("cards/<int:pk>/act/", cards.act, name="act"),
    path("cards/<int:pk>/note/", cards.note, name="card_note"),
    path("decisions/<int:pk>/answer/", cards.answer, name="answer"),
    path("decisions/<int:pk>/undo/", cards.undo, name="undo"),
]
