from django.urls import path

from caseboard.pages.imports import (
    downloads,
    folder,
    lookalikes,
    loose_ends,
    overdue,
    progress,
    steps,
)

urlpatterns = [
    path("import/", steps.start, name="import_start"),
    path("import/<int:pk>/", steps.result, name="import_result"),
    path("import/<int:pk>/columns/", steps.columns, name="import_columns"),
    path("import/<int:pk>/preview/", steps.preview, name="import_preview"),
    path("import/<int:pk>/confirm/", steps.confirm, name="import_confirm"),
    path("import/<int:pk>/undo/", steps.take_back, name="import_undo"),
    path("import/<int:pk>/discard/", steps.discard, name="import_discard"),
    path("import/<int:pk>/progress/", progress.progress, name="import_progress"),
    path("import/<int:pk>/rows-to-fix/", downloads.bad_rows, name="import_bad_rows"),
    path("import/folder/", folder.files, name="watched_folder"),
    path("import/folder/<int:pk>/site/", folder.place, name="place_dropped_file"),
    path("import/folder/<int:pk>/dismiss/", folder.dismiss, name="dismiss_dropped_file"),
    path("import/template/", downloads.template, name="caseload_template"),
    path("import/past-dates/", overdue.table, name="import_stale"),
    path("loose-ends/", loose_ends.table, name="loose_ends"),
    path("import/duplicates/", lookalikes.pairs, name="import_duplicates"),
    path("import/merge/<int:kept>/<int:other>/", lookalikes.merge, name="import_merge"),
    path("import/apart/<int:one>/<int:other>/", lookalikes.keep_apart, name="import_keep_apart"),
    path(
        "import/apart/<int:one>/<int:other>/undo/", lookalikes.reconsider, name="import_reconsider"
    ),
    path("import/compare/<int:one>/<int:other>/", lookalikes.compare, name="import_compare"),
    path("households/<int:pk>/merge/", lookalikes.find_other, name="merge_household"),
    path("export/", downloads.export, name="export_caseload"),
    path("export/people/", downloads.export_people, name="export_people"),
]
