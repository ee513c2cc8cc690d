from django.urls import path

from caseboard.pages.reading import check, mail, scan

urlpatterns = [
    path("mail/", mail.mail, name="mail"),
    path("mail/<int:pk>/", check.check, name="check_document"),
    path("mail/<int:pk>/aside/", check.set_aside, name="set_aside"),
    path("mail/<int:pk>/again/", check.read_again, name="read_again"),
    path("mail/<int:pk>/progress/", check.progress, name="reading_progress"),
    path("mail/<int:pk>/pages/<int:number>/", check.page, name="document_page"),
    path("mail/<int:pk>/cut/", scan.cut_document, name="cut_document"),
    path("mail/scans/<int:pk>/", scan.scan, name="scan"),
    path("mail/scans/<int:pk>/pages/<int:number>/", scan.picture, name="scan_picture"),
    path("households/<int:pk>/mail/", mail.household_papers, name="papers_to_check"),
    path("households/<int:pk>/mail/progress/", mail.household_progress, name="household_reading"),
]
