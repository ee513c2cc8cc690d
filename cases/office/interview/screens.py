"""Which screen comes next, and saving one."""

from datetime import datetime

from django.db import transaction
from django.http import QueryDict

from cases.interview import progress as interviews
from cases.interview.questions import INCOME, PEOPLE, WORK
from cases.ledger import standing
from cases.models import Household
from cases.office.interview.income_topic import IncomeTopic
from cases.office.interview.people_topic import PeopleTopic
from cases.office.interview.topic_form import TopicForm
from cases.office.interview.work_topic import WorkTopic

_FORMS: dict[str, type[TopicForm]] = {PEOPLE: PeopleTopic, INCOME: IncomeTopic, WORK: WorkTopic}


def take(
    household: Household, topic: str, data: QueryDict | None, now: datetime
) -> TopicForm | None:
    """The form to show, or None once it is saved or if that topic is not asked."""
    if data is None:
        return _form(household, topic, data, now)
    with transaction.atomic():
        standing.lock(household.pk)
        form = _form(household, topic, data, now)
        return None if form is None or form.save() else form


def _form(
    household: Household, topic: str, data: QueryDict | None, now: datetime
) -> TopicForm | None:
    progress = interviews.of(household, now)
    is_asked = progress.cases and topic in progress.scope.topics
    return _FORMS.get(topic, TopicForm)(data, progress, topic) if is_asked else None
