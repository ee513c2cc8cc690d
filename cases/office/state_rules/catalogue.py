"""Every rule that the page lists, in its order. Caseboard's own settings are not among them."""

from dataclasses import dataclass

from cases.office.state_rules import federal_topics, other_topics, snap_topics
from cases.office.state_rules.topics import Topic


@dataclass(frozen=True)
class Group:
    title: str
    topics: tuple[Topic, ...]
    folded: bool = True


GROUPS = (
    Group("SNAP", snap_topics.TOPICS, folded=False),
    Group("LIHEAP", other_topics.LIHEAP, folded=False),
    Group("Medicaid", other_topics.MEDICAID),
    Group("Filing and appeals", other_topics.FILING),
    Group("More about SNAP and pay", (*snap_topics.RARE, *other_topics.PAY)),
    Group("Yearly federal figures", federal_topics.FIGURES),
    Group("Set by law", federal_topics.FIXED),
)
TOPICS = {topic.key: topic for group in GROUPS for topic in group.topics}
