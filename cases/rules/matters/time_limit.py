"""One person under SNAP's time limit: a letter, a countable month, an exemption, or a way back."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta

from cases.rules import days
from cases.rules.days import spell
from cases.rules.deadlines import Deadline, deadline, hearing_deadlines
from cases.rules.facts import Answer, Facts, MatterLetter
from cases.rules.matters import matter, work_requests
from cases.rules.matters.matter import DROPS, GRANTS, Matter
from cases.rules.proofs import Gap
from cases.rules.someone import Someone
from cases.rules.words import joined, say
from cases.rules.work import clock, grounds, hours
from cases.rules.work.clock import Clock
from cases.rules.work.hours import Hours

STEPS = ("exempt", "good_cause", "works_hours", "appeal")


@dataclass(frozen=True)
class Standing:
    who: Someone  # with the exemptions that the agency has refused
    clock: Clock
    ground: str
    lost: Answer | None  # that said their share had stopped, unless it has been restored
    refused: Answer | None  # the last request, if it failed and nobody has accepted that
    this_month: str
    last_month: date | None  # with one left: the first since then that is not known to be safe


def topic(who: Someone) -> str:
    return f"work:{who.key}"


def followed(facts: Facts) -> list[Someone]:
    """The household's people, and anyone else whom a letter names."""
    named = [x.about for x in facts.matter_letters if x.about]
    return list({x.key: x for x in (*named, *facts.people)}.values())


def standing(facts: Facts, who: Someone, today: date) -> Standing:
    answers = matter.about(facts, topic(who))
    made = [x for x in matter.filings(facts) if x in answers]
    ended = [(x, end) for x in made if (end := matter.outcome(facts, x))]
    granted = [(x, end) for x, end in ended if end.choice in GRANTS]
    excused = {hours.month_of(x.saw["month"]): end.on for x, end in granted if "month" in x.saw}
    who = replace(who, refused=_refused_grounds(ended))
    turns = [a for a in answers if a.choice in ("share_lost", "agency_knows", *GRANTS)]
    turns = [a for a in turns if a.on >= clock.window_start(facts, today)]
    over = [a for a in answers if a in made or a.choice in DROPS]
    failed = over and over[-1] in made and matter.was_refused(facts, over[-1])
    month, worked = today.replace(day=1), hours.by_month(facts, who)
    ticks = clock.run(facts, who, today, excused)
    return Standing(
        who=who,
        clock=ticks,
        last_month=clock.last_month(facts, who, ticks, today),
        ground=clock.ground_on(facts, who, today, _lately(facts, worked, month)),
        lost=turns[-1] if turns and turns[-1].choice == "share_lost" else None,
        refused=over[-1] if failed else None,
        this_month=clock.standing(facts, who, month, worked.get(month)),
    )


def _refused_grounds(ended: list[tuple[Answer, Answer]]) -> frozenset[str]:
    """Until it is granted when asked for again, or a hearing is won."""
    found: set[str] = set()
    for filing, end in ended:
        asked = {filing.saw["ground"]} if "ground" in filing.saw else set()
        found = found - asked if end.choice in GRANTS else found | asked
        found = set() if end.choice == "hearing_won" else found
    return frozenset(found)


def _lately(facts: Facts, worked: Mapping[date, Hours], month: date) -> Hours | None:
    """The last finished month that has hours, unless this one has enough already."""
    if month in worked and worked[month].worked >= hours.needed(facts):
        return None
    last = max((x for x in worked if days.in_month(month, -3, 1) <= x < month), default=None)
    return worked[last] if last else None


def matters(facts: Facts, today: date) -> Iterator[Matter]:
    if facts.program != "snap" or facts.closed:
        return
    with_papers = {paper.person for paper in facts.papers if paper.hours is not None}
    for who in followed(facts):
        letters = [x for x in facts.matter_letters if x.about and x.about.key == who.key]
        has_news = letters or who.hours or who.count or who.key in with_papers
        if has_news and (found := _matter(facts, standing(facts, who, today), letters, today)):
            yield found


def _matter(facts: Facts, now: Standing, letters: list[MatterLetter], today: date) -> Matter | None:
    news, seen = _news(facts, now, letters, today), matter.dealt_with(facts)
    if not news - seen:
        return None
    fresh = [x for x in letters if f"letter {x.id}" not in seen]
    key, ticks = matter.next_key(facts, topic(now.who)), now.clock
    stops, decided = _stops_on(now, fresh), _decided(facts, now, letters)
    is_out = stops and not now.lost and not (ticks.on_extra_months and today <= stops)
    in_time = decided and today <= hearing_deadlines(decided, facts.pack)[-1].legal_date
    appealable = decided if in_time else None
    found = Matter(
        key=key,
        title="time limit",
        gap=Gap("time_limit", _text(facts, now, fresh, today), _source(facts, fresh)),
        news=dict.fromkeys(sorted(news), ""),
        deadlines=_deadlines(facts, now, fresh, appealable, today),
        whose=now.who,
        choices=("exempt", "good_cause", "share_lost" if is_out else "counts"),
        in_menu=(*STEPS[:3], *["appeal"] * bool(appealable)),
        urgent=_is_urgent(now) or any(x.due and x.due < today for x in fresh),
    )
    step = matter.chosen(facts, key, *STEPS)
    if step and step.choice != "exempt" and (news - seen).isdisjoint(step.saw):
        step = None  # it was chosen for a month, or a letter, that has since been taken back
    if step and step.choice == "appeal":
        return work_requests.appeal(facts, found, decided or step.on)
    if step and step.choice == "good_cause":
        return work_requests.good_cause(found, step, _last_counted(now, letters, today))
    if step and step.choice == "works_hours":
        return work_requests.hours_met(facts, found, _last_counted(now, letters, today))
    if step:
        return work_requests.exemption(facts, found, step.values["reason"], bool(now.lost))
    if now.refused:
        return found
    if now.ground:
        return work_requests.exemption(facts, found, now.ground, bool(now.lost))
    if month := _regained_in(facts, now):
        return work_requests.regained(facts, found, month)
    return found


def _news(facts: Facts, now: Standing, letters: list[MatterLetter], today: date) -> set[str]:
    who, ticks = now.who, now.clock
    news = {f"letter {x.id}" for x in letters}
    months = {f"{who.key} {hours.month_key(x.first)}" for x in ticks.counted}
    if now.lost:
        back = now.ground or _regained_in(facts, now)
        return news | months | {f"{who.key} back {now.lost.id} {back}"} if back else news
    if facts.first_application:
        return news
    if now.ground:
        # The agency knows everyone's age and pay. What a screener found, it may not.
        short = any(x.worked < hours.needed(facts) for x in hours.by_month(facts, who).values())
        untold = now.ground in grounds.of_anyone(who.member) and (letters or short or ticks.used)
        news |= months if ticks.used == ticks.most else set()  # their share may have stopped
        return news | ({f"{who.key} exempt {now.ground}"} if untold else set())
    if ticks.count and ticks.count == who.count and ticks.count.months:
        news.add(f"{who.key} count {ticks.count.on} {ticks.count.months}")
    if ticks.used == ticks.most - 1 and now.this_month == clock.SHORT:
        news.add(f"{who.key} last {hours.month_key(today)}")
    if now.last_month and today >= last_call(facts, now.last_month):
        news.add(f"{who.key} ending {hours.month_key(now.last_month)}")
    if ticks.on_extra_months and ticks.last_day and today > ticks.last_day:
        news.add(f"{who.key} extra {ticks.last_day}")
    return news | months


def last_call(facts: Facts, month: date) -> date:
    """When the card for someone's last month comes back, whatever was said of it before."""
    return days.month_end(month) - timedelta(facts.pack["desk.window_days"].value)


def _regained_in(facts: Facts, now: Standing) -> date | None:
    """The latest month with enough hours since their share stopped."""
    if now.lost is None:
        return None
    since = now.lost.on.replace(day=1)
    months = hours.by_month(facts, now.who).items()
    return max(
        (m for m, x in months if m >= since and x.worked >= hours.needed(facts)), default=None
    )


def _last_counted(now: Standing, letters: list[MatterLetter], today: date) -> date:
    told = now.clock.count.on if now.clock.count else letters[-1].dated if letters else today
    return now.clock.counted[-1].first if now.clock.counted else days.in_month(told, -1, 1)


def _decided(facts: Facts, now: Standing, letters: list[MatterLetter]) -> date | None:
    """The date of the last decision against them that no hearing has upheld."""
    decided = [x.dated for x in letters if x.stops_on or x.months_used]
    if now.refused and (end := matter.outcome(facts, now.refused)):
        decided = [x for x in decided if x > end.on] + [end.on] * (end.choice == "refused")
    return max(decided, default=None)


def _is_urgent(now: Standing) -> bool:
    """From the start of the last month, and not only once it is over."""
    return bool(now.clock.last_day or now.last_month)


def _stops_on(now: Standing, fresh: list[MatterLetter]) -> date | None:
    return next((x.stops_on for x in reversed(fresh) if x.stops_on), now.clock.last_day)


def _source(facts: Facts, fresh: list[MatterLetter]) -> str:
    rules = (facts.pack[key].citation for key in ("snap.time_limit", "snap.countable_months"))
    return "; ".join([*(f"The letter of {spell(x.dated)}" for x in fresh[-1:]), *rules])


def _deadlines(
    facts: Facts, now: Standing, fresh: list[MatterLetter], mailed: date | None, today: date
) -> tuple[Deadline, ...]:
    pack, source = facts.pack, _source(facts, fresh)
    found = [deadline("work_answer", x.due, source, pack) for x in fresh if x.due]
    if now.lost:
        found.append(deadline("work_answer", days.month_end(today), source, pack))
    elif stops := _stops_on(now, fresh):
        found.append(deadline("share_stops", stops, source, pack))
    else:
        found.append(deadline("month_counts", days.month_end(today), source, pack))
    if mailed and (now.refused or any(x.stops_on for x in fresh)):
        found += hearing_deadlines(mailed, pack)
    return tuple(found)


def _text(facts: Facts, now: Standing, fresh: list[MatterLetter], today: date) -> str:
    refused = matter.refusal(facts, now.refused) if now.refused else ""
    ahead = "" if now.lost else _ahead(facts, now, fresh, today)
    return joined([refused, _so_far(facts, now, fresh), ahead])


def _so_far(facts: Facts, now: Standing, fresh: list[MatterLetter]) -> str:
    name, ticks = now.who.name, now.clock
    about = {"name": name, "limit": say("{program}'s time limit", program=facts.program_name)}
    if now.lost:
        return say("{name} lost their share to {limit}", **about)
    if ticks.on_extra_months:
        return say(
            "{name}'s hours fell again. The three extra months come once in three years", name=name
        )
    if ticks.used:
        used = say(
            "{name} has used {used} of {most} months of {limit}",
            used=ticks.used,
            most=ticks.most,
            **about,
        )
        months = [
            say("{month:%B} ({hours})", month=x.first, hours=x.hours and x.hours.words)
            for x in ticks.counted[-ticks.most :]
        ]
        if ticks.count and not months:
            return say("{used}, by the agency's count", used=used)
        return joined([used, joined(months, ", ")], ": ")
    if fresh:
        return say("The letter of {day} puts {name} under {limit}", day=fresh[-1].dated, **about)
    return say("The agency may be counting {name}'s months under {limit}", **about)


def _ahead(facts: Facts, now: Standing, fresh: list[MatterLetter], today: date) -> str:
    if stops := _stops_on(now, fresh):
        text = say("Their share stops after {day}", day=stops)
        text = text if stops >= today else say("Their share stopped after {day}", day=stops)
        return text if facts.size == 1 else say("{stops}, and the others keep theirs", stops=text)
    if now.last_month is None:
        return ""
    last = {"month": now.last_month, "hours": hours.needed(facts)}
    if now.last_month == today.replace(day=1):
        return say("{month:%B} is the last, unless they work {hours} hours in it", **last)
    return say("{month:%B} was the last, unless they worked {hours} hours in it", **last)
