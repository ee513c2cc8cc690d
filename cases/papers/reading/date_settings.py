"""The words that may say what a date is for: before it, after it, or in a label or a heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from cases.lib.page_layout import UNTICKED, Page, Run
from cases.papers.reading import date_cues as cues
from cases.papers.reading.clauses import Clause, clause_at, clauses
from cases.papers.reading.labels import Labelled, labelled_dates, tidy
from cases.papers.reading.mentions import CLOCK, Mention, dates, is_range

_TURNED_ROUND = re.compile(
    r"(?:(?:which )?(?:is|es|will be|sera|being|would be) )?((?:your|the|su|el|la) "
    r"(?:day your|last|latest|final|ultimo|new|due|deadline|fecha limite)(?: \w+){0,6})"
)
_NEARBY = 4  # sentences


@dataclass(frozen=True)
class Setting:
    """What surrounds a date."""

    mention: Mention
    lead: str  # The words that lead up to it, or its label, tidied.
    clause: Clause  # As far as the date.
    sentence: str
    after_appeal: bool  # A hearing was spoken of just before.
    after_meeting: bool  # An interview was spoken of before.
    span: tuple[Mention, ...] = ()  # The range that it begins or ends.

    @property
    def is_label(self) -> bool:
        return len(self.lead.split()) < 7 and len(self.mention.run.words) < 11

    @property
    def said(self) -> str:
        return tidy(self.clause.text)

    @property
    def after(self) -> str:
        return self.mention.run.folded[self.mention.end :]


def settings(page: Page) -> Iterator[list[Setting]]:
    """For each date, the ways to take it, the likeliest first."""
    labels = {label.mention.words.words[0]: label for label in labelled_dates(page)}
    heading, since_appeal, after_meeting = "", _NEARBY, False
    for sentence, following in zip_longest(page.sentences, page.sentences[1:]):
        whole = tidy(sentence.folded)
        since_appeal = 0 if cues.APPEAL.search(whole) else since_appeal + 1
        after_meeting = after_meeting or bool(cues.MEETING.search(whole))
        mentions = [] if re.match(UNTICKED, sentence.folded) else dates(sentence)
        for index, mention in enumerate(mentions):
            span = _span(mentions, index)
            label = labels.get((span[0] if span else mention).words.words[0])
            if span:
                leads = [(" ".join(label.names if label else []), clauses(sentence.folded)[0])]
            else:
                leads = list(_leads(sentence, mentions, index, label, heading))
                leads += _told_after(mention, following) if mention is mentions[-1] else []
            yield [
                Setting(mention, lead, clause, whole, since_appeal < _NEARBY, after_meeting, span)
                for lead, clause in leads
            ]
        if len(sentence.words) > 2 or cues.MEETING.search(whole):
            heading = "" if mentions else whole


def _span(mentions: list[Mention], index: int) -> tuple[Mention, ...]:
    """A move from one day to another is no range."""
    for pair in (mentions[max(0, index - 1) : index + 1], mentions[index : index + 2]):
        if len(pair) == 2 and is_range(*pair):
            lead = pair[0].run.folded[: pair[0].start]
            is_moved = re.search(cues.CHANGE, lead) and not cues.COVERED_SPAN.search(lead)
            return () if is_moved else tuple(pair)
    return ()


def _leads(
    sentence: Run, mentions: list[Mention], index: int, label: Labelled | None, heading: str
) -> Iterator[tuple[str, Clause]]:
    """The words that may say what a date is for, wherever they stand, the likeliest first."""
    text, mention = sentence.folded, mentions[index]
    clause, after = clause_at(text, mention.start), tidy(text[mention.end :])
    lead = tidy(text[max(clause.start, mentions[index - 1].end if index else 0) : mention.start])
    if lead == "and" and "between" in clause.text:
        lead = "by"
    names = []
    if turned_round := _TURNED_ROUND.match(after) or (not lead and re.match("[ie]s (.+)", after)):
        names.append(turned_round[1])
    if not lead and label:
        # In a table of dates, each is followed by what happens on it.
        if not label.beside and len(label.after.split()) > 1 and ":" not in label.after[-1]:
            names.append(tidy(label.after))
        is_in_table = not label.beside.endswith(":") and len(label.column.split()) < 5
        names += [*label.names, *([tidy(label.column)] if is_in_table else [])]
    # The answer to "When should I send it?"
    if len(lead.split()) < 5 and not index and re.match(r"(?:q |by )*(?:when|cuando)", heading):
        question = re.sub(r"^.*?\b(?:(?:should|must|do) (?:i|you)|is|are|debo)\b", "", heading)
        names.append(
            f"{question} {lead or ('on' if cues.MEETING.search(heading) else 'by')}".strip()
        )
    for name in [*names, *([lead] if cues.JUST_DATE.fullmatch(lead) else [])]:
        # "Date:" under an interview's heading takes its meaning from that heading.
        if cues.JUST_DATE.fullmatch(name) and (cues.MEETING.search(heading) or _has_an_hour(label)):
            name = "interview date"
        yield name, clause_at(name, len(name))
    later = [other for other in clauses(text) if other.start > mention.start]
    is_when = re.match(
        r"(?:which |that )?(?:is )?when\b(?! \w+ (?:\w+[^e]ed|spoke|met|came)\b)", after
    )
    if later and is_when and not later[0].past:
        yield "on" if cues.MEETS.search(later[0].text) else "by", later[0]
    # "By March 15, you must..." says what happens only after the date.
    if later and not (clause.start or index) and cues.BY.match(re.sub("^on or ", "", lead)):
        yield lead, later[0]
    yield lead, clause.until(mention.start)


def _told_after(mention: Mention, following: Run | None) -> Iterator[tuple[str, Clause]]:
    """What a date is for may come after it: "by then", or the text under it in a timeline."""
    own = mention.run.folded
    next_one = following.folded if following and not dates(following) else ""
    for text in (own[mention.end :], next_one):
        if then := re.search(r"\bby (?:then|th(?:at|is) (?:day|date))\b", text):
            yield "by", clause_at(text, then.start()).until(then.end())
    lead = tidy(own[: mention.start])
    if next_one and lead in ("by", "on"):
        yield lead, clauses(next_one)[0]
    elif next_one and not lead and re.match(r"(?:your |the )?(?:last day|deadline)", next_one):
        yield " ".join(tidy(next_one).split()[:7]), clauses(next_one)[0]
    elif not lead.endswith("by") and CLOCK.search(next_one[:25]) and len(own.split()) < 8:
        yield "date", clauses(own)[0]


def _has_an_hour(label: Labelled | None) -> bool:
    return bool(label and label.row > 5 and CLOCK.search(label.after[:25]))
