from django.urls import path

from caseboard.pages.outreach import calls, cards, outbox, webhooks, wording
from cases.messages.outbox.texts import STATUS_PATH

urlpatterns = [
    path("calls/", calls.call_list, name="calls"),
    path("calls/letters/", calls.letters, name="letters_to_all"),
    path("calls/letters/mailed/", calls.mailed, name="letters_mailed"),
    path("calls/letters/undo/", calls.not_mailed, name="letters_not_mailed"),
    path("calls/<int:pk>/", calls.outcome, name="call_outcome"),
    path("calls/<int:pk>/panel/", calls.panel, name="call_panel"),
    path("calls/<int:pk>/undo/", calls.undo, name="undo_call"),
    path("calls/<int:pk>/letter/", calls.letter, name="letter_to"),
    path("cards/<int:pk>/consent/", cards.consent_on_card, name="consent_on_card"),
    path("cards/<int:pk>/contact/", cards.contact_on_card, name="contact_on_card"),
    path("cards/<int:pk>/message/", cards.copy, name="copy_message"),
    path("households/<int:pk>/consent/", cards.consent_of_household, name="consent_of_household"),
    path("outbox/", outbox.outbox, name="outbox"),
    path("outbox/<int:pk>/", outbox.message, name="message"),
    path("outbox/<int:pk>/hold/", outbox.hold_back, name="hold_back"),
    path("replies/", outbox.tray, name="replies"),
    path("replies/<int:pk>/", outbox.sort_reply, name="sort_reply"),
    path("wording/", wording.edit, name="wording"),
    path("wording/letter/<slug:language>/", wording.sample_letter, name="sample_letter"),
    path("wording/early/", wording.start_early, name="start_early"),
    path("twilio/reply/", webhooks.reply, name="twilio_reply"),
    path(STATUS_PATH, webhooks.status, name="twilio_status"),
]
