from django.urls import path

from caseboard.pages.settings import views

urlpatterns = [
    path("settings/", views.page, name="settings"),
    path("settings/sites/", views.site, name="add_site"),
    path("settings/sites/<int:pk>/", views.site, name="change_site"),
    path("settings/backup/", views.download, name="download_backup"),
    path("settings/resume/", views.resume, name="resume_settings"),
    path("settings/hide-list/", views.hide_list, name="hide_set_up_list"),
    path("settings/<slug:key>/", views.section, name="change_settings"),
]
