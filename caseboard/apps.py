from django.apps import AppConfig
from django.core import checks
from django.db.backends.signals import connection_created


class CaseboardConfig(AppConfig):
    name = "caseboard"

    def ready(self) -> None:
        from caseboard.checks import check_settings
        from caseboard.configuring import saved

        checks.register(check_settings, "caseboard")
        connection_created.connect(saved.follow)
