"""Words that say what a date is for, in English and Spanish. They fit text without punctuation."""

import re

from cases.papers.reading.shutoffs import CUT_OFF

APPEAL = re.compile(
    r"hearing(?! (?:aid|from))|appeal|audiencia|apela|disagree|(?:not|dont) agree\b|marketplace"
    r"|open enrollment|to vote|conference\b(?! call)|no esta de acuerdo"
    r"|\bjudge\b|\bcontest\b|challenge|healthcare.gov|think (?:\w+ ){1,4}(?:mistake|wrong)"
)
# What may stand between a preposition and its date.
FILLER = (
    r"(?: (?:(?:\d+ )+[ap] ?m(?: [a-z]{2,3})?|\d+ \d\d|midnight|noon|close of business|end of"
    r"|business|day|morning|afternoon|on|of|is|the|this|next|coming|following|date|now|es|el|la|las"
    r"|fecha|siguiente|proximo|dia|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|lunes|martes|miercoles|jueves|viernes)){0,7}$"
)
BY = re.compile(
    r"\b(?:by|before|(?:no|not) later than|not after|days(?: \w+){0,5} (?:takes|brings) (?:us"
    r"|you) to|until|till|due(?! to)|a mas tardar|antes del?|hasta|para el|no (?:mas tarde"
    r"|despues) del?|como (?:maximo|fecha limite)|prior to|ahead of|plazo"
    r"|between (?!\d+ (?:\d\d )?(?:[ap] ?m|and)\b).+ and"
    r"|before(?: \w+){1,4} on|days(?: \w+){0,6} (?:which|that) is|within \w+ (?:\w+ )?days"
    r"|(?:needs?|ha(?:ve|s)) to be (?:back|here|in)(?: \w+){0,3}|(?:formulario|informe|solicitud"
    r"|reporte) vence|up (?:to|until)(?: and including)?|(?:go|wait|it) (?:past|beyond)"
    r"|antes de que(?: \w+){1,2}|(?:have|you|open|accepted|accept \w+) (?:through|thru))(?: back"
    rf"| in)?{FILLER}"
)
DEADLINE = re.compile(
    r"\b(?:deadline|due date|date due|cut ?off|(?:last|final) (?:day|date) (?:to|for you|you can"
    r"|(?:we|i) can)(?! (?:use|be|(?:get|receive) (?:\w+ )?(?:benefits|snap|coverage))\b)"
    r"|fecha (?:limite|de entrega)|vencimiento del? (?:la )?(?:form|inform|solic)\w+"
    r"|ultimo dia para|(?:return|response|reply|submit|submission|timely(?: \w+)?|renew"
    r"|pay by) (?:by )?date|plazo|by when|the latest (?:day|date|that|i|we|you))\b"
    r"|\bdue\b(?! to)(?:(?: \w+){0,4} (?:on|by)| (?:back|in)(?: \w+){0,4})$"
    r"|\bdue to (?:us|me|(?:the|this|our|your) (?:\w+ )?(?:office|county|agency|worker))(?: on)?$"
    r"|\b(?:(?:your \w+ days|time to \w+)|(?:renewal|filing|response) window)(?: \w+){0,2}"
    r" (?:runs? out|ends?|expires?|closes?|(?:is|are) up)(?: on)?$"
)
OR_SOONER = re.compile(
    r",? \(?(?:at the (?:very )?(?:latest|outside)|or (?:earlier|sooner|before)|o antes"
    r"|a mas tardar)"
)
LATE = re.compile(r"\blate\b|delay|\b(?:break|gap) in|interrupt|tarde\b|retras|demor")
TIME_TO_FILE = re.compile(r"\b(?:fil(?:e|ed|ing)|return|submit|send|renewal window|entreg\w+)\b")
OWED = (
    r"\b(?:due(?! to)|needed|required|respond|reply|response|return|(?:must|to) (?:be )?(?:receive"
    r"|send|pay))"
)
THROUGH = re.compile(
    rf"\b(?:through|thru|until|till|hasta|(?:up )?to and including|up to|as far as){FILLER}"
)
FROM = re.compile(rf"\b(?:effective|as of|starting|beginning|from|a partir del?|desde){FILLER}")
STOPS = re.compile(
    r"\b(?:ends?|ending|ended|expir\w+|stops?|stopped|stopping|clos(?:e|es|ed|ing|ure)|termin\w+"
    r"|discontinu\w+|cancel\w*|lose|r[ua]ns? out|venc\w+|finaliz\w+|fin del?|cerrar\w*|cierre"
    r"|suspend\w+|conclu[yid]\w+|caduc\w+|perdera\w*|dejara\w* de|se acaba\w*|ceases?"
    r"|(?:will not|wont) (?:get|receive|have)(?= (?:\w+ ){1,3}(?:beginning|starting|effective))"
    r"|lapses?|su fin|(?:not |in)eligible"
    r"|finish(?:es)?(?= on)|is (?:up|over)|be removed from|(?:last|final) (?:\w+ )?(?:day|date)"
    r"|ultimo dia|no longer (?:be )?(?:eligible|get|receive|have|qualify|covered)|(?:no|\w*not"
    r"|\w+nt|nothing)(?: \w+){1,9} (?:after|past|beyond|despues del?)$|no further than)\b"
)
BEGINS = re.compile(
    r"\b(?:begins?|began|beginning|starts?|(?<!not )started|starting|effective|(?:takes?|took"
    r"|in) effect|as of|back to|retroactive to|first day|from|comienz\w+|comenz\w+|empie\w+"
    rf"|empez\w+|inici\w+|a partir del?|desde|vigencia|vigor)(?: again| \w+ coverage"
    rf"| de (?:\w+ )?(?:cobertura|beneficios))?"
    rf"{FILLER}"
)
COVERAGE = re.compile(
    r"benefit|cover|certif|eligib|assistance|snap|medica|medi cal|calfresh|stamps|case|food"
    r"|insurance|approv|authoriz|enrollment|health|(?:current|new) period|beneficio|cobertura"
    r"|periodo|caso|ayuda|aprobad|elegib|heap|care\b"
)
COVERED_SPAN = re.compile(
    r"certif|approv|authoriz|eligib|cover(?:ed|age)|(?:benefit|current) period"
    r"|benefits? (?:run|from)|aprobad|cobertura|elegib|periodo de benef"
)
NOT_COVERAGE = re.compile(
    r"\b(?:job|employment|unemployment|lease|(?<!medicaid )card|license|password|code|season"
    r"|offices?|oficinas?|lobby|building|cent(?:er|ro)|website|portal|funds|fondos|moratorium"
    r"|protection|hold|application(?!.* approved)|program year|temporada|credit)\b"
)
SHUT_OFF = re.compile(rf"{CUT_OFF}(?: \w+){{0,11}}$")
MEETING = re.compile(
    r"interview|(?<!dental )(?<!medical )(?<!doctor )(?<!doctors )(?<!clinic )appointment|\bappt\b"
    r"|\bmeet(?:ing)? with|entrevista|\bcita\b"
)
MEETS = re.compile(
    r"\b(?:call|phone|ring|see|expect|try) you|\bcome (?:in|to|by)|(?:put|have) you down|booked"
    r"|scheduled|set aside|reserved|llamar\w*|aparte|programad"
)
# Dates on which nothing is due.
NO_EVENT = re.compile(
    r"\b(?:rev|revised|revision|born|birth|dob|nacimiento|omb|version|interviewed last|(?:sign"
    r"|complete)(?: \w+){0,3} after|not (?:sign|send|complete|return)(?: \w+){0,3} before"
    r"|originally|first (?:set|scheduled) for|firme(?: \w+){0,3} despues)(?: \w+)?$"
    r"|\b(?:(?:pay|check) date|pay period)$"
    r"|\b(?:between|last|(?:dental|dentist|doctors?|medical|clinic) (?:appointment|visit) on)$"
)
# "You cannot apply until October 1" names a first day. "It is not due until then" names a last.
OPENS = re.compile(
    r"\b(?:cannot|cant|(?:can|may|do|should|will) not|dont|wont|no pueden?)"
    rf"(?! (?:have|need|be due|wait|delay|put|leave))(?: \w+){{1,5}} (?:until|before|hasta){FILLER}"
)
# It was asked for once, whatever the tense of the clause around it.
WAS_OWED = re.compile(
    r"\b(?:was|were) (?:\w+ly )?(?:due|to be|to have|supposed to)\b(?:(?! and | but ) \w+){0,5}$"
    r"|, (?:which|that) (?:said|asked|gave|told)\b"
)
# The one who is to have it, or to act, is neither the household nor the agency.
SOMEONE_ELSE = re.compile(
    r"\bexpect (?!you\b)(?:\w+ ){1,4}to (?:be paid|credit|post|(?:have|get|receive) (?:it"
    r"|the (?:money|payment|funds)))\b(?! (?:back|here|in|to (?:me|us)))"
    r"|^(?:everyone else|other (?:households|people|applicants)|the (?:general )?public)\b"
)
FORMER = re.compile(
    r"\b(?:original|previous|old|former|earlier)(?:ly)? (?:scheduled|set|due|deadline|date"
    r"|interview|appoint)|(?:instead of|rather than|\bnot|replaces|disregard|ignore|never mind"
    rf"|forget|en (?:lugar|vez) del?){FILLER}"
)
CHANGE = (
    r"\b(?:mov(?:ed|ing)|chang(?:ed|ing)|extend(?:ed|ing)?|reschedul(?:ed|ing)|postponed"
    r"|push(?:ed|ing)|(?:reprogram|cambi|extend|ampli|prorrog)(?:ad[ao]|id[ao]|i?o|[ai]mos|[ei]))\b"
)
CHANGED = re.compile(
    rf"{CHANGE}|more time|extension|instead|now have|holiday|new (?:deadline|due date|date)"
    r"|mas tiempo"
)
# With the agency as subject: the date is the household's if it wants, its own if it decides.
WANTS = re.compile(
    r"\b(?:need|needs|receiv\w+|receipt|agreed to|appreciate|speak|talk|expect your|get|hear"
    r"|have(?! (?:to|until))|has(?! (?:to|until))|see|requires?|ask\w*|request\w*|told"
    r"|g[ia]v\w+ you|allow|hold|holding|keep|wait|accept|want|like|back|recib\w+|necesit\w+|pid\w+"
    r"|pedi\w*|tener\w*|damos|doy|esper\w+)\b"
)
TELLS_THEM = re.compile(r"\b(?:ask|need|want|like|requ[ie]|urg|remind)\w* (?:you to|that you)\b")
DECIDES = re.compile(
    r"\b(?:decid\w+|(?<!your )decision|determin\w+|process\w*|owes? you|(?:an|our|my) answer"
    r"|get back to|(?:send|mail|tell|notify|let|call|contact|get|write to|write) you\b(?! to)"
    r"|hear from (?:us|me)|(?:case|it|this|application|renewal) (?:worked|done|finished|wrapped"
    r"|reviewed|approved)|(?:have|get) (?:your \w+|this|it|everything) (?:out|settled|closed"
    r"|resolved|sorted)"
    r"|(?:make|reach|issue) (?:a|my|our|the) (?:decision|determination)|\bact\b"
    r"|out to you|terminar|(?:finish|complete|act on|review|approve) (?:your"
    r"|the|my|our) (?:case|review|application|renewal)|respuesta|resolv\w+)"
)
# The agency's work, told without naming it as the one who acts.
THEIR_WORK = re.compile(
    r"\b(?:(?:hear|heard|word|answer|letter|notice)(?: back)? from (?:us|me)|owes? you"
    r"|(?:not|nt) heard|no (?:letter|notice|decision)|(?:agency|county|worker) action"
    r"|be (?:processed|decided|determined|acted on|approved or denied))"
    r"(?: (?!(?:return|send|submit|must|need))\w+){0,4}$"
)
# What the household is to get or use, and need not do.
DELIVERED = re.compile(
    r"\byou ?(?:will|ll|should|can expect to|can|may) (?:\w+ )?(?:receive|get(?! (?:it|them|the))"
    r"|hear|see|know|have (?:it|an?|your|our|my)(?!(?: \w+){0,2} (?:back|to (?:me|us)|on my|here))"
    r"|be (?:notified|told|sent))|^expect\b"
    r"|(?<!your )\bdeci(?:sion|d)|\b(?:will|should) (?:\w+ )?(?:appear|show|post|go|reach you"
    r"|be (?:credited|applied|deposited|posted|processed|reviewed|decided|made|mailed|issued"
    r"|loaded|available|paid|added|on your))|\b(?:card|benefits?|payment|letter|notice|result"
    r"|money|grant|deposit)s? (?:will|should)\b|\b(?:next|benefits?|ebt|your|proximo) (?:deposit"
    r"|issuance|allotment)|\b(?:not|be) used\b|^(?:use|spend|(?:look|watch) for) "
    r"|(?:choose|pick|select) (?:a|your) (?:health|managed|doctor)|llegara"
    r"|(?:not|nt) (?:\w+ )?(?:received?|gotten|get|seen?) (?:\w+ ){1,2}(?:card|benefits|deposit)"
    r"|available until|recibira|\ble (?:\w+ra)\b|\bse (?:\w+ra)n?\b"
    r"|(?:processing|determination|payment) (?:date|deadline)$"
)
# What the household is to do.
TASK = re.compile(
    r"\b(?:return|send|sent|submit|provide|complet|finish|respon|repl[yi]|renew|recertif|re ?appl"
    r"|appl[yi]|call|phone|contact|fil[el]|give|bring|mail|turn|sign|upload|report|verif|pay(?!day"
    r"|check)|(?:un)?paid"
    r"|receive|due|deadline|act\b|action|need|must|proof|form\b|papers|documents|you (?:\w+ )?have"
    r"|accept|do\b|g[ia]v\w+ you|have through|(?:get|have) (?:it|them|your|th|both|every)|to (?:me"
    r"|us)\b|back\b|arrive|come|(?:in|at|on|reach(?:es)?) (?:our|this|the|my) (?:office|desk"
    r"|hands)|reach|postmark|drop|(?:re)?schedule|repay|tell|let (?:us|me|it)|show|choose"
    r"|interview|here\b|hear from|arrange|entrevista|lleg(?:ar|ue)|traig|traer|proporcion"
    r"|comuni[cq]|entreg|envi[ea]|devol|devuel|tiene|regres|mand[ea]|present|llam|renov|renuev"
    r"|reci[bv]|debe|limite|plazo|llen|pag|necesit|hag)"
)
JUST_DATE = re.compile(r"(?:new )?(?:date|when|fecha|day|dia|cuando)(?: and time| y hora| time)?")
RUNS_ON = re.compile(
    r"\b(?:runs?|lasts?|good|continues?|valid|carry|in (?:force|effect|place)|vigente)\b"
)
TIME_TO_ACT = re.compile(
    r"ha(?:ve|s) (?:until|through|thru)|tiene hasta|you until|\bappl[yi]|\bcan shop|\bhold|\bheld"
    r"|pending|income|stubs"
)
# These need no word such as "benefits" beside them.
END_LABEL = re.compile(
    r"(?:\w+ ){1,3}date|fecha de \w+|ends?|expires|last day|ultimo dia"
    r"|(?:\w+ ){0,3}(?:closure|termination|\w+ed effective)|(?:it|they|that|yours)\b.*"
)
# "Para el" is "by" before a deadline, and "for" before an appointment.
SET_FOR = re.compile(
    rf"(?:programad|fijad|entrevista|cita|aparte)\w*(?: \w+){{0,4}} para el{FILLER}"
)
OUR_OWN = re.compile(
    r"\b(?:our|my) (?:own )?(?:deadline|\w+ days)|\bmi (?:fecha|plazo)"
    r"|\b(?:gives|allows|(?:rules|laws|regulations) (?:give|allow)) (?:us|me)\b"
)
UNLESS_SENT = re.compile(
    r"\b(?:unless|if (?:we|i|you) (?:do not|dont|have not|havent)) (?:\w+ )?"
    r"(?:get|receive|hear|send|return|pay|respond|call)"
)
A_DAY = re.compile(r"\b(?:date|days?|time|calendar|latest|fecha|dias?)\b")
