from django.urls import path

from caseboard.pages.agency_forms import downloads, views

urlpatterns = [
    path("forms/", views.agency_forms, name="agency_forms"),
    path("forms/<int:pk>/", views.map_boxes, name="map_form"),
    path("forms/<int:pk>/page-<int:page>.png", views.page_picture, name="form_page"),
    path("forms/<int:pk>/box-<int:number>/", views.one_box, name="form_box"),
    path("forms/<int:pk>/mapping.json", views.mapping_to_share, name="form_mapping"),
    path("forms/<int:pk>/load/", views.load_mapping, name="load_form_mapping"),
    path("forms/<int:pk>/sample.pdf", views.sample, name="form_sample"),
    path("forms/<int:pk>/remove/", views.remove, name="remove_form"),
    path("forms/for/<int:pk>/<slug:paper>.pdf", downloads.paper_to_sign, name="paper_to_sign"),
    path("packets/all/", downloads.all_packets, name="all_packets"),
]
