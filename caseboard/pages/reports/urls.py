from django.urls import path

from caseboard.pages.reports import downloads, views

urlpatterns = [
    path("reports/", views.reports, name="reports"),
    path("reports/activity.xlsx", downloads.activity, {"kind": "xlsx"}, name="activity_workbook"),
    path("reports/activity.csv", downloads.activity, {"kind": "csv"}, name="activity_rows"),
    path("reports/status.csv", downloads.status, name="status_export"),
    path("reports/<slug:name>.csv", views.report_csv, name="report_csv"),
]
