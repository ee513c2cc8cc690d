from django.urls import path

from caseboard.pages.portal import answers, changes, hours, interview, office, signing, views

urlpatterns = [
    path("h/<slug:token>/", views.home, name="household_page"),
    path("h/<slug:token>/send/<slug:need>/", views.send, name="household_send"),
    path("h/<slug:token>/say/<slug:said>/", answers.say, name="household_say"),
    path("h/<slug:token>/take-back/", answers.take_back, name="household_unsay"),
    path("h/<slug:token>/papers/", views.papers_that_help, name="household_papers"),
    path("h/<slug:token>/call/", views.call, name="household_call"),
    path("h/<slug:token>/check/", interview.resume, name="household_interview"),
    path("h/<slug:token>/check/<slug:topic>/", interview.topic, name="household_topic"),
    path("h/<slug:token>/sign/", signing.review, name="household_review"),
    path("h/<slug:token>/sign/<slug:program>/", signing.sign, name="household_sign"),
    path("h/<slug:token>/sign/<slug:program>/form.pdf", signing.form_pdf, name="household_form"),
    path("h/<slug:token>/changed/", changes.topics, name="household_changes"),
    path("h/<slug:token>/changed/saved/", changes.saved, name="household_changed"),
    path("h/<slug:token>/changed/<slug:topic>/", changes.tell, name="household_change"),
    path("h/<slug:token>/hours/", hours.log, name="household_hours"),
    path("households/<int:pk>/link/", office.make_link, name="make_link"),
    path("households/<int:pk>/link/revoke/", office.revoke_link, name="revoke_link"),
]
