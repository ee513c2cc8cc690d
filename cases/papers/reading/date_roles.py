"""What each date in a letter is for, judged by the clause or the label that it belongs to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import chain, zip_longest

from cases.lib.page_layout import UNTICKED, Page, Run
from cases.lib.readings import Caution
from cases.papers.reading.clauses import Clause, clause_at, clauses
from cases.papers.reading.labels import Labelled, labelled_dates, tidy
from cases.papers.reading.mentions import CLOCK, Mention, dates, is_range

DUE, ENDS, STARTS, INTERVIEW = "due_date", "coverage_ends", "coverage_starts", "interview_date"
OTHER = "other"  # Known to be none of these: the agency's own day, a hearing's, one called off.
UNCLEAR = "unclear"

APPEAL = re.compile(
    r"hearing(?! (?:aid|from))|appeal|audiencia|apela|disagree|(?:not|dont) agree\b|marketplace"
    r"|open enrollment|to vote|conference\b(?! call)|no esta de acuerdo"
)
_FILLER = (
    r"(?: (?:(?:\d+ )+[ap] ?m(?: [a-z]{2,3})?|\d+ \d\d|midnight|noon|close of business|end of"
    r"|business|day|morning|afternoon|on|of|is|the|this|next|coming|following|date|now|es|el|la|las"
    r"|fecha|siguiente|proximo|dia|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|lunes|martes|miercoles|jueves|viernes)){0,7}$"
)
_BY = re.compile(
    r"\b(?:by|before|(?:no|not) later than|not after|days(?: \w+){0,5} (?:takes|brings) (?:us"
    r"|you) to|until|till|due(?! to)|a mas tardar|antes del?|hasta|para el|no (?:mas tarde"
    r"|despues) del?|como (?:maximo|fecha limite)|prior to|ahead of|plazo|between .+ and"
    r"|before(?: \w+){1,4} on|days(?: \w+){0,6} (?:which|that) is|within \w+ (?:\w+ )?days"
    r"|(?:needs?|ha(?:ve|s)) to be (?:back|here|in)(?: \w+){0,3}|(?:formulario|informe|solicitud"
    r"|reporte) vence|up (?:to|until)(?: and including)?|(?:go|wait|it) (?:past|beyond)"
    r"|antes de que(?: \w+){1,2}|(?:have|you|open|accepted|accept \w+) (?:through|thru))(?: back"
    rf"| in)?{_FILLER}"
)
_DEADLINE = re.compile(
    r"\b(?:deadline|due date|date due|cut ?off|(?:last|final) (?:day|date) (?:to|for you|you can"
    r"|(?:we|i) can)(?! (?:use|be|(?:get|receive) (?:\w+ )?(?:benefits|snap|coverage))\b)"
    r"|fecha (?:limite|de entrega)|vencimiento del? (?:la )?(?:form|inform|solic)\w+"
    r"|ultimo dia para|(?:return|response|reply|submit|submission|timely(?: \w+)?|renew"
    r"|pay) (?:by )?date|plazo|by when|the latest (?:day|date|that|i|we|you))\b"
    r"|\bdue\b(?! to)(?: \w+){0,4} (?:on|by)$"
)
_OR_SOONER = re.compile(
    r",? \(?(?:at the (?:very )?latest|or (?:earlier|sooner|before)|o antes|a mas tardar)"
)
_OWED = (
    r"\b(?:due(?! to)|needed|required|respond|reply|response|return|(?:must|to) (?:be )?(?:receive"
    r"|send|pay))"
)
_THROUGH = re.compile(
    rf"\b(?:through|thru|until|till|hasta|(?:up )?to and including|up to|as far as){_FILLER}"
)
_FROM = re.compile(rf"\b(?:effective|as of|starting|beginning|from|a partir del?|desde){_FILLER}")
_STOPS = re.compile(
    r"\b(?:ends?|ending|ended|expir\w+|stops?|stopped|stopping|clos(?:e|es|ed|ing|ure)|termin\w+"
    r"|discontinu\w+|cancel\w*|lose|r[ua]ns? out|venc\w+|finaliz\w+|fin del?|cerrar\w*|cierre"
    r"|suspend\w+|conclu[yid]\w+|caduc\w+|perdera\w*|dejara\w* de|se acaba\w*|ceases?"
    r"|will not (?:get|receive)(?= (?:\w+ ){1,3}(?:beginning|starting|effective))|lapses?"
    r"|finish(?:es)?(?= on)|is (?:up|over)|be removed from|(?:last|final) (?:\w+ )?(?:day|date)"
    r"|ultimo dia|no longer (?:be )?(?:eligible|get|receive|have|qualify|covered)|(?:no|\w*not"
    r"|\w+nt|nothing)(?: \w+){1,9} (?:after|past|beyond|despues del?)$|no further than)\b"
)
_BEGINS = re.compile(
    r"\b(?:begins?|began|beginning|starts?|(?<!not )started|starting|effective|(?:takes?|took"
    r"|in) effect|as of|back to|retroactive to|first day|from|comienz\w+|comenz\w+|empie\w+"
    rf"|empez\w+|inici\w+|a partir del?|desde|vigencia|vigor)(?: again| \w+ coverage)?{_FILLER}"
)
_COVERAGE = re.compile(
    r"benefit|cover|certif|eligib|assistance|snap|medica|medi cal|calfresh|stamps|case|food"
    r"|insurance|approv|authoriz|enrollment|health|(?:current|new) period|beneficio|cobertura"
    r"|periodo|caso|ayuda|aprobad|elegib|heap|care\b"
)
_COVERED_SPAN = re.compile(
    r"certif|approv|authoriz|eligib|cover(?:ed|age)|(?:benefit|current) period"
    r"|benefits? (?:run|from)|aprobad|cobertura|elegib|periodo de benef"
)
_NOT_COVERAGE = re.compile(
    r"\b(?:job|employment|unemployment|lease|(?<!medicaid )card|license|password|code|season"
    r"|offices?|oficinas?|lobby|building|cent(?:er|ro)|website|portal|funds|fondos|moratorium"
    r"|protection|hold|application|program year|temporada|credit)\b"
)
_SHUT_OFF = re.compile(
    r"(?:disconnect\w*|shut ?off|(?:shut|turn|turned|cut)(?: \w+){0,2} off|desconect\w+|desconexion"
    r"|cort(?:ado|ar\w*|e)|(?:terminat|suspend|interrupt)\w*(?: \w+){0,3} servic\w+"
    r"|servic\w+(?: \w+){0,4} (?:terminat|suspend|interrupt)\w*)(?: \w+){0,11}$"
)
_MEETING = re.compile(
    r"interview|(?<!dental )(?<!medical )(?<!doctor )(?<!doctors )(?<!clinic )appointment|\bappt\b"
    r"|\bmeet(?:ing)? with|entrevista|\bcita\b"
)
_MEETS = re.compile(
    r"\b(?:call|phone|ring|see|expect|try) you|\bcome (?:in|to|by)|(?:put|have) you down|booked"
    r"|scheduled|set aside|reserved|llamar\w*|aparte|programad"
)
_NO_EVENT = re.compile(
    r"\b(?:rev|revised|revision|born|birth|dob|nacimiento|omb|version|interviewed last|(?:sign"
    r"|complete)(?: \w+){0,3} after|not (?:sign|send|complete|return)(?: \w+){0,3} before"
    r"|originally|first (?:set|scheduled) for|firme(?: \w+){0,3} despues)(?: \w+)?$"
)
_FORMER = re.compile(
    r"\b(?:original|previous|old|former|earlier)(?:ly)? (?:scheduled|set|due|deadline|date"
    r"|interview|appoint)|(?:instead of|rather than|\bnot|replaces|disregard|ignore|never mind"
    rf"|forget|en (?:lugar|vez) del?){_FILLER}"
)
_CHANGE = (
    r"\b(?:mov(?:ed|ing)|chang(?:ed|ing)|extend(?:ed|ing)?|reschedul(?:ed|ing)|postponed"
    r"|push(?:ed|ing)|(?:reprogram|cambi|extend|ampli|prorrog)(?:ad[ao]|id[ao]|i?o|[ai]mos|[ei]))\b"
)
CHANGED = re.compile(
    rf"{_CHANGE}|more time|extension|instead|now have|holiday|new (?:deadline|due date|date)"
    r"|mas tiempo"
)
_WANTS = re.compile(
    r"\b(?:need|needs|receiv\w+|receipt|agreed to|appreciate|get|hear|have(?! (?:to|until))"
    r"|has(?! (?:to|until))|see|require|ask\w*|request\w*|told|g[ia]v\w+ you|allow|hold|holding"
    r"|keep|wait|accept|want|like|back|recib\w+|necesit\w+|pid\w+|pedi\w*|tener\w*|damos|doy"
    r"|esper\w+)\b"
)
_DECIDES = re.compile(
    r"\b(?:decid\w+|decision|determin\w+|process\w*|owes? you|(?:an|our|my) answer|get back to"
    r"|(?:send|mail|tell|notify|let|call|contact|get|write to|write) you\b(?! to)|hear from (?:us"
    r"|me)|(?:case|it|this|application|renewal) (?:worked|done|finished|wrapped|reviewed|approved)"
    r"|out to you|terminar|(?:finish|complete|act on|review|approve) (?:your|the|my|our) (?:case"
    r"|review)|respuesta|resolv\w+)"
)
_DELIVERED = re.compile(
    r"\byou ?(?:will|ll|should|can expect to|can|may) (?:\w+ )?(?:receive|get(?! (?:it|them|the))"
    r"|hear|see|know|have (?:it|an?|your|our|my)|be (?:notified|told|sent))|^expect\b"
    r"|\bdeci(?:sion|d)|\b(?:will|should) (?:\w+ )?(?:appear|show|post|go|reach you|be (?:credited"
    r"|applied|deposited|posted|processed|reviewed|decided|made|mailed|issued|loaded|available"
    r"|paid|added|on your))|\b(?:card|benefits?|payment|letter|notice|result|money|grant"
    r"|deposit)s? (?:will|should)\b|\b(?:next|benefits?|ebt|your|proximo) (?:deposit|issuance"
    r"|allotment)|\b(?:not|be) used\b|^(?:use|spend|(?:look|watch) for) "
    r"|(?:choose|pick|select) (?:a|your) (?:health|managed|doctor)|llegara"
    r"|(?:not|nt) (?:\w+ )?(?:received?|gotten|get|seen?) (?:\w+ ){1,2}(?:card|benefits|deposit)"
    r"|available until|recibira|\ble (?:\w+ra)\b|\bse (?:\w+ra)n?\b"
    r"|(?:processing|determination|payment) (?:date|deadline)$"
)
_TASK = re.compile(
    r"\b(?:return|send|sent|submit|provide|complet|finish|respon|repl[yi]|renew|recertif|re ?appl"
    r"|appl[yi]|call|phone|contact|fil[el]|give|bring|mail|turn|sign|upload|report|verif|pay|paid"
    r"|receive|due|deadline|act\b|action|need|must|proof|form\b|papers|documents|you (?:\w+ )?have"
    r"|accept|do\b|g[ia]ve you|have through|(?:get|have) (?:it|them|your|th|both|every)|to (?:me"
    r"|us)\b|back\b|arrive|come|(?:in|at|on|reach(?:es)?) (?:our|this|the|my) (?:office|desk"
    r"|hands)|reach|postmark|drop|(?:re)?schedule|repay|tell|let (?:us|me|it)|show|choose"
    r"|interview|here\b|hear from|arrange|entrevista|lleg(?:ar|ue)|traig|traer|proporcion"
    r"|comuni[cq]|entreg|envi[ea]|devol|devuel|tiene|regres|mand[ea]|present|llam|renov|renuev"
    r"|reci[bv]|debe|limite|plazo|llen|pag|necesit|hag)"
)
_JUST_DATE = re.compile(r"(?:new )?(?:date|when|fecha|day|dia|cuando)(?: and time| y hora| time)?")
_TURNED_ROUND = re.compile(
    r"(?:(?:which )?(?:is|es|will be|sera|being|would be) )?((?:your|the|su|el|la) "
    r"(?:day your|last|latest|final|ultimo|new|due|deadline|fecha limite)(?: \w+){0,6})"
)
_NEARBY = 4  # sentences


@dataclass(frozen=True)
class Dated:
    mention: Mention
    role: str  # A value's key, OTHER or UNCLEAR.
    note: Caution | None = None
    is_past: bool = False  # It is told in the past tense.
    is_new: bool = False  # It replaces another.


@dataclass(frozen=True)
class _Setting:
    """What surrounds a date."""

    mention: Mention
    lead: str  # The words that lead up to it, or its label, tidied.
    clause: Clause  # As far as the date.
    sentence: str
    topic: str
    after_appeal: bool  # A hearing was spoken of just before.
    after_meeting: bool  # An interview was spoken of before.

    @property
    def is_label(self) -> bool:
        return len(self.lead.split()) < 7 and len(self.mention.run.words) < 11

    @property
    def said(self) -> str:
        return tidy(self.clause.text)

    @property
    def after(self) -> str:
        return self.mention.run.folded[self.mention.end :]


def dated(page: Page, is_approval: bool = False) -> Iterator[Dated]:
    labels = {label.mention.words.words[0]: label for label in labelled_dates(page)}
    heading, since_appeal, after_meeting = "", _NEARBY, False
    topic = "approved" if is_approval else ""  # Any period in an approval is the one it grants.
    for sentence, following in zip_longest(page.sentences, page.sentences[1:]):
        whole = tidy(sentence.folded)
        since_appeal = 0 if APPEAL.search(whole) else since_appeal + 1
        after_meeting = after_meeting or bool(_MEETING.search(whole))
        mentions = [] if re.match(UNTICKED, sentence.folded) else dates(sentence)
        for index, mention in enumerate(mentions):
            label = labels.get(mention.words.words[0])
            if span := _span(mentions, index):
                opener = labels.get(span[0].words.words[0])
                about = " ".join([whole, *(opener.names if opener else [])])
                yield _in_span(mention, span, f"{topic} {about}")
                continue
            found = (
                _role(
                    _Setting(mention, *words, whole, topic, since_appeal < _NEARBY, after_meeting)
                )
                for words in chain(
                    _leads(sentence, mentions, index, label, heading),
                    _told_after(mention, following) if mention is mentions[-1] else (),
                )
            )
            yield next((x for x in found if x.role != UNCLEAR), Dated(mention, UNCLEAR))
        if len(sentence.words) > 2 or _MEETING.search(whole):
            heading = "" if mentions else whole


def _span(mentions: list[Mention], index: int) -> list[Mention]:
    """The range that a date begins or ends. "Moved from one day to another" is none."""
    for pair in (mentions[max(0, index - 1) : index + 1], mentions[index : index + 2]):
        if len(pair) == 2 and is_range(*pair):
            lead = pair[0].run.folded[: pair[0].start]
            is_moved = re.search(_CHANGE, lead) and not _COVERED_SPAN.search(lead)
            return [] if is_moved else pair
    return []


def _in_span(mention: Mention, span: list[Mention], about: str) -> Dated:
    if not _COVERED_SPAN.search(about) or re.search(r"season|income|stubs|temporada", about):
        return Dated(mention, OTHER)
    return Dated(mention, STARTS if mention is span[0] else ENDS)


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
    if (
        len(lead.split()) < 5
        and index == 0
        and re.match(r"(?:q )?(?:by )?(?:when|cuando)", heading)
    ):
        question = re.sub(r"^.*?\b(?:(?:should|must|do) (?:i|you)|is|are|debo)\b", "", heading)
        names.append(f"{question} {lead or ('on' if _MEETING.search(heading) else 'by')}".strip())
    for name in [*names, *([lead] if _JUST_DATE.fullmatch(lead) else [])]:
        # "Date:" under an interview's heading takes its meaning from that heading.
        if _JUST_DATE.fullmatch(name) and (_MEETING.search(heading) or _has_an_hour(label)):
            name = "interview date"
        yield name, clause_at(name, len(name))
    later = [other for other in clauses(text) if other.start > mention.start]
    if later and re.match(r"(?:which |that )?(?:is )?when\b", after):
        yield "on" if _MEETS.search(later[0].text) else "by", later[0]
    # "By March 15, you must..." says what happens only after the date.
    if later and not clause.start and _BY.match(re.sub("^on or ", "", lead)):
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


def _has_an_hour(label: Labelled | None) -> bool:
    return bool(label and label.row > 5 and CLOCK.search(label.after[:25]))


def _role(at: _Setting) -> Dated:
    mention, lead = at.mention, at.lead
    if (
        _NO_EVENT.search(lead)
        or re.search(r"\b(?:between|last)$", lead)
        or _is_called_off(at)
        or _is_an_appeal(at)
    ):
        return Dated(mention, OTHER)
    if re.search(r"\bis now$", lead) and re.search(r"deadline|due date|interview|appoint", at.said):
        return Dated(mention, INTERVIEW if _MEETING.search(at.said) else DUE, is_new=True)
    is_changed = re.search(_CHANGE, at.said) or at.after.startswith(" instead")
    if re.search(r"\blets (?:say|make it)", lead) or (
        is_changed and re.search(rf"\b(?:to|for|until|al|el|hasta){_FILLER}", f" {lead}")
    ):
        if _MEETING.search(at.sentence) or (at.after_meeting and CLOCK.search(at.after[:25])):
            return Dated(mention, INTERVIEW, is_new=True)
        if not _COVERED_SPAN.search(at.said) and not _DECIDES.search(at.said):
            return Dated(mention, DUE, is_new=True)
    role = _covered(at) or _deadline(at) or _meeting(at) or _event(at)
    if role == ENDS:
        return _last_day(at)
    return Dated(mention, role, is_past=at.clause.past)


def _is_called_off(at: _Setting) -> bool:
    been = r"(?:(?:at|a las) [\d apm]+ )?(?:(?:has|have) been|was|were|is|fue|ha sido|se) "
    moved_from = re.search(rf"{_CHANGE}(?: \w+){{0,5}} (?:from|del){_FILLER}", at.lead)
    undone = re.match(
        rf"{been}(?:{_CHANGE}|cancel)|(?:\w+ ){{0,2}}no longer (?:appl|stand|hold)", tidy(at.after)
    )
    return bool(_FORMER.search(at.lead) or moved_from or undone)


def _is_an_appeal(at: _Setting) -> bool:
    if APPEAL.search(at.said) and not _THROUGH.search(at.lead):
        return True
    if not at.after_appeal or (_STOPS.search(at.lead) and not _BY.search(at.lead)):
        return False
    own_task = r"\b(?:form|renew\w*|proofs?|agreement|report|pay|papers|interview|formulario)\b"
    asks = r"\b(?:ask|request|file|deadline|keep|continue|pid\w+|pedir\w*|solicit\w+|peticion)"
    is_about_it = APPEAL.search(at.sentence) or re.search(asks, at.sentence)
    return bool(is_about_it and not re.search(own_task, at.said))


def _covered(at: _Setting) -> str | None:
    """Coverage that runs through this day, or stops on it."""
    lead = at.lead
    if _NOT_COVERAGE.search(" ".join(lead.split()[-6:])) or _DEADLINE.search(lead):
        return None
    if _THROUGH.search(lead):
        to_act = r"ha(?:ve|s) (?:until|through|thru)|tiene hasta|you until|\bappl[yi]|\bcan shop"
        runs = re.search(
            r"\b(?:runs?|lasts?|good|continues?|valid|carry|in (?:force|effect|place)|vigente)\b",
            lead,
        )
        is_about = _COVERAGE.search(f"{at.topic} {at.said}") or (runs and not _TASK.search(lead))
        return ENDS if is_about and not re.search(rf"{to_act}|income|stubs", lead) else None
    stop = max((match.end() for match in _STOPS.finditer(lead)), default=0)
    if _BY.search(lead) and not re.search(r"(?:end|expire)s? by$", lead):
        return None
    if not stop:
        is_fronted = (_FROM.search(lead) or lead == "after") and len(lead.split()) < 4
        is_denied = lead == "after" and re.search(r"\b(?:will not|wont|no longer)\b", at.sentence)
        stops = (_STOPS.search(at.sentence) or is_denied) and _COVERAGE.search(at.sentence)
        return ENDS if is_fronted and stops else None
    if (
        re.search(r"\b(?:dont|do not) let", lead)
        or _MEETING.search(lead, stop)
        or len(lead[stop:].split()) > 9
        or _SHUT_OFF.search(lead)
    ):
        return None
    is_label = re.fullmatch(
        r"(?:\w+ ){1,2}date|fecha de \w+|ends?|expires|last day|ultimo dia"
        r"|(?:\w+ ){0,3}(?:closure|termination|\w+ed effective)",
        lead,
    )
    is_pronoun = re.match(r"(?:it|they|that|yours)\b", lead)
    return ENDS if _COVERAGE.search(f"{lead} {at.sentence}") or is_label or is_pronoun else None


def _last_day(at: _Setting) -> Dated:
    mention = at.mention
    is_first_without = _FROM.search(at.lead) or re.search(r"effective|\bclos|\bstop", at.lead)
    if mention.day and mention.day.day == 1 and is_first_without:
        note = Caution("day_before", "This is the day before the notice says benefits stop.")
        return Dated(replace(mention, day=mention.day - timedelta(1)), ENDS, note)
    is_month_end = mention.day and ((mention.day + timedelta(2)).day < 3 or not mention.has_year)
    if _FROM.search(at.lead) and not is_month_end:
        return Dated(mention, UNCLEAR)
    return Dated(mention, ENDS, is_past=at.clause.past)


def _deadline(at: _Setting) -> str | None:
    """Whose deadline it is follows from who acts in the clause."""
    lead, said = at.lead, at.said
    is_late_after = lead.endswith("after") and re.search(r"\blate\b|delay", at.sentence)
    if not (
        _BY.search(lead) or _DEADLINE.search(lead) or _OR_SOONER.match(at.after) or is_late_after
    ):
        is_owed = at.is_label and re.search(_OWED, lead) and not _MEETING.search(lead)
        return DUE if is_owed or _SHUT_OFF.search(lead) else None
    if re.search(
        rf"(?:programad|fijad|entrevista|cita|aparte)\w*(?: \w+){{0,4}} para el{_FILLER}", lead
    ):
        return None
    if at.clause.actor == "other" or re.search(
        r"\b(?:our|my) (?:own )?deadline|\b(?:gives?|allows?) (?:us|me)\b", said
    ):
        return OTHER
    decides = max((match.end() for match in _DECIDES.finditer(said)), default=0)
    if at.clause.actor == "agency":
        wants = max((match.end() for match in _WANTS.finditer(said)), default=0)
        return DUE if wants > decides else OTHER
    if _DELIVERED.search(said) or re.search(r"hear from (?:us|me)|owes? you", said):
        return UNCLEAR if re.search(r"\b(?:must|needs?|return|send)\b", said) else OTHER
    if (
        _DEADLINE.search(lead)
        or at.clause.is_order
        or re.search(r"\b(?:please|kindly|favor)\b", said)
    ):
        return DUE
    is_short = len(said.split()) < 6
    return DUE if _TASK.search(said) or (is_short and _TASK.search(at.sentence)) else UNCLEAR


def _meeting(at: _Setting) -> str | None:
    if re.search(r"thank|completed|gracias|notice date|letter date|mail\w* date|print", at.lead):
        return None
    has_hour = CLOCK.search(at.after[:30]) or CLOCK.search(at.lead[-25:])
    is_named = _MEETING.search(at.said)
    meets = _MEETS.search(at.said) or (_MEETING.search(at.after) and len(at.lead.split()) < 3)
    has_hour = has_hour or (at.is_label and _JUST_DATE.fullmatch(at.lead))
    if is_named or (has_hour and meets) or (at.after_meeting and (has_hour or meets)):
        return INTERVIEW
    return None


def _event(at: _Setting) -> str:
    """Neither a deadline nor an interview: a start, or something that the agency does."""
    is_first_day = re.match(r",? (?:is )?(?:your|the) first day", at.after)
    if is_first_day or (
        _BEGINS.search(at.lead) and not _NOT_COVERAGE.search(" ".join(at.lead.split()[-4:]))
    ):
        return STARTS
    is_known = _DELIVERED.search(at.said) or _NOT_COVERAGE.search(at.lead)
    promised = at.clause.actor != "household" and not _WANTS.search(at.said)
    return OTHER if (is_known and not _TASK.search(at.lead[-12:])) or promised else UNCLEAR
