from celery import shared_task
from django.utils import timezone

from caseboard import housekeeping
from cases.office.folder import looking
from nightdesk.tasks import database


@shared_task  # type: ignore[untyped-decorator]
@database()
def keep_house() -> None:
    housekeeping.keep_house(timezone.now())


@shared_task  # type: ignore[untyped-decorator]
@database()
def watch_folder() -> None:
    looking.look(timezone.now())
