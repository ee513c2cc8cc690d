"""The sentences that are understood in English and Spanish, without accents or punctuation.

Each must be the whole of what was written. So "not", "will", "you" and "my son" need no rule:
none of SENTENCES has them. PROGRAM stands for a program's name, and `when` for a day.
"""

from cases.rules.said import HELP, INTERVIEW, INTERVIEWED, LETTER, LOADED, MISSED, RENEWED, SENT

THANKS = (
    "(thanks?|thanx|thx|tks|ty)( you| u)?( so much| very much| a lot)?"
    "( for (the|your) (reminder|help)| for (checking|asking|reminding me))?"
    "|(muchas |mil )?gracias( por (avisar|preguntar|su ayuda|el recordatorio))?"
)
YES = "yes|yea|yeah|yep|yup|ya|y|si|yes (i did|i have|it did)"
NO = "no|nope|nah|n|(no )?(it (didnt|did not|hasnt)|(i|we|they) (didnt|did not|have ?no?t))"
NOT_YET = (
    "((no|nope|sorry|lo siento) )?(not yet|(i |we |they |it )?(have|has|did) ?no?t yet|still no"
    "|nothing yet|(todavia|aun) (no|nada)|no todavia|no aun)( sorry)?"
)
OK = "ok|okay|k|kk|alright|got it|(ok )?(will do|i will)|esta bien|de acuerdo|entendido"
POLITE = (
    f"{THANKS}|yes|yea|yeah|yep|yup|si|ok|okay|k|hi|hello|hey|good (morning|afternoon|evening)"
    "|please|pls|plz|maam|mam|sir|god bless( you)?|have a (good|great|nice|blessed) day"
    "|just (letting you know|to let you know)|fyi|all good"
    "|hola|buen dia|buenos dias|buenas( tardes| noches)?|por favor|porfavor|porfa|senora|senorita"
    "|bendiciones|gracias a dios|(que )?dios l[aeo]s? bendiga"
)
AND = "and|but|y|pero"

_WHEN = r"( (?P<when>.+))?"
_NOW = "( (already|just|finally|all))?"
_I = "((i|we|ive|weve|i have|we have) )?((already|just|finally|did) )?"
_MY = "((my|the|our|that) )?(PROGRAM )?"
_FOR = "( for (my |the )?PROGRAM)?"
_FORM = "(renewal|recert|recertification|redetermination|application|interim report|report)"
_PAPERS = f"{_MY}({_FORM}( (forms?|packet|papers|paperwork))?|forms?|packet|paperwork|papers)"
_IT = f"(it|them|that|everything|it all|mine|{_PAPERS}|{_MY}one|(my )?PROGRAM){_FOR}"
_AGENCY = "(the )?(county|agency|state|c?jfs|odjfs|dss|dhs|job and family( services)?|welfare)"
_HOW = (
    f"( (in|back|off|out|already|online|on line|by (mail|fax|phone)|in the mail|(on|over) the phone"
    f"|(on|through|thru) the (portal|website|app)|(to|at) {_AGENCY}( office)?|in the drop ?box))*"
)
_SEND = "(sent|mailed|faxed|submitted|summited|filed|returned)"
_CARD = "((my|the|our) )?((PROGRAM|ebt) )?(card|benefits|PROGRAM|ebt)"
_INTERVIEW = f"((my|the|our|an?) )?(PROGRAM )?(phone )?(interview|intervew|interveiw){_FOR}"
_LETTER = f"((an?|the|my|another) )?(PROGRAM )?(renewal )?(letter|notice){_FOR}"
_IS = "(is|was|were|are|has been|have been|got)"

_YA = "(yo )?(ya )?"
_DE = "( (de|del|para|de las|de los|para el|para las) PROGRAM)?"
_PAPELES = (
    "((la|el|los|las|mis?) (renovacion|solicitud|formularios?|formas?|papeles|paquete|aplicacion)"
    f"{_DE}|todo|(lo )?(el|del|de|de las) PROGRAM)"
)
_ENVIE = "(envie|embie|mande|entregue|enviamos|mandamos|entregamos|presente)"
_COMO = "( (ya|por (correo|internet|fax|telefono)|en linea|al condado|a la agencia))*"
_ENTREVISTA = f"((mi|la|una) )?entrevista( (por telefono|telefonica))?{_DE}"
_CARTA = f"((una|la|otra) )?carta( del condado| de la agencia| de renovacion)?{_DE}"
_BENEFICIOS = "(mis?|el|las|los) (PROGRAM|beneficios)"
_TARJETA = f"((mi|la) tarjeta( de)?( PROGRAM| ebt)?|{_BENEFICIOS})"

SENTENCES = {
    SENT: (
        f"{_I}{_SEND}( in| back| off)? {_IT}{_HOW}{_WHEN}",
        f"{_I}(mailed|faxed|submitted|renewed|recertified){_HOW}{_WHEN}",
        f"(i|we){_NOW} (sent|did send it|did mail it){_HOW}{_WHEN}",
        f"{_I}(turned|handed) ({_IT} in|in {_IT}){_HOW}{_WHEN}",
        f"{_I}put {_IT} in the mail{_WHEN}",
        f"{_I}dropped ({_IT} off|off {_IT}) at {_AGENCY}( office)?{_WHEN}",
        f"{_I}(did|completed|finished|renewed) ({_MY}{_FORM}|(my )?PROGRAM){_FOR}{_HOW}{_WHEN}",
        f"{_I}(did it online|renewed it){_HOW}{_WHEN}",
        f"{_I}dropped {_IT} in the drop ?box{_WHEN}",
        f"{_I}(filled (it out|out {_IT})|signed it|got {_LETTER}) and {_SEND} it{_HOW}{_WHEN}",
        f"(its|it {_IS}|its been|{_PAPERS}( {_IS})?){_NOW} ({_SEND}|turned in){_HOW}{_WHEN}",
        f"(its|it is|{_PAPERS} is){_NOW} in the mail",
        f"{_YA}(lo|la|los|las) {_ENVIE}( todo)?{_COMO}{_WHEN}",
        f"{_YA}{_ENVIE} {_PAPELES}{_COMO}{_WHEN}",
        f"{_YA}(lo |la )?(renove|renovamos)( {_BENEFICIOS})?{_COMO}{_WHEN}",
        f"{_YA}hice (la|mi) renovacion{_DE}{_COMO}{_WHEN}",
    ),
    HELP: (
        "((i|we) )?((really|still|do|will) )?(need|want|would like|could use)( some| your)? help"
        f"( (with|on|filling out|doing) (it|this|{_PAPERS}|(my )?PROGRAM)| renewing"
        "| filling (it|this) out)?",
        "(no|nope|not yet) (i|we) need help|not yet need help",
        "(i )?(dont know|idk) (how to (do (it|this)|renew)|what to do)",
        "no se (como hacerlo|que hacer)",
        "help (me|us)( with (it|this))?|help please|please help",
        "call (me|us)( back)?|give (me|us) a call",
        "(can|could) (you|u|someone|somebody) (please )?(help|call) (me|us)( with (it|this))?",
        f"(yo )?(necesito|nesesito|nesecito|nececito|necesitamos|ocupo|quiero) ayuda"
        f"( con (esto|{_PAPELES})| para (renovar|llenarl[oa]|llenar {_PAPELES}))?",
        "ayud[ae]n?me|llam[ae]n?me|ayuda por favor|(me pueden? (ayudar|llamar))",
    ),
    LETTER: (
        f"{_I}(got|received|recieved|have) {_LETTER}( from {_AGENCY})?( in the mail)?{_WHEN}",
        f"{_LETTER}( from {_AGENCY})?{_NOW} (came|arrived)( in)?( the mail)?{_WHEN}",
        f"{_YA}((me|nos) )?(llego|yego|recibi|recibimos|mandaron) {_CARTA}{_WHEN}",
    ),
    INTERVIEW: (
        f"((i|we) )?(have|got|have got|ive got) {_INTERVIEW}( (scheduled|set))?{_WHEN}",
        f"{_INTERVIEW}( date)?( is| will be)?( (scheduled|set))? (?P<when>.+)",
        f"they (scheduled|set|gave me) {_INTERVIEW} (?P<when>.+)",
        f"{_YA}(tengo|tenemos|me dieron) {_ENTREVISTA}{_WHEN}",
        f"{_ENTREVISTA}( es| sera)? (?P<when>.+)",
    ),
    INTERVIEWED: (
        f"{_I}(had|did|completed|finished) {_INTERVIEW}( already)?{_WHEN}",
        f"{_INTERVIEW}( {_IS})?{_NOW} (done|completed?|went (well|good|fine)){_WHEN}",
        f"{_YA}(tuve|tuvimos|hice|me hicieron) {_ENTREVISTA}{_WHEN}",
    ),
    MISSED: (
        f"((i|we) )?missed (the call for )?{_INTERVIEW}( call)?{_WHEN}",
        f"(perdi|falte a|se me paso) {_ENTREVISTA}{_WHEN}",
    ),
    LOADED: (
        f"{_CARD}( {_IS}| has| have| did)?{_NOW} (loaded|reloaded|refilled){_WHEN}",
        f"((my|the|our) )?(PROGRAM )?(benefits|PROGRAM){_NOW} (came|hit)( in| through)?{_WHEN}",
        f"they{_NOW} (loaded|reloaded) {_CARD}{_WHEN}",
        f"{_I}(got|received|recieved) (my|our) (PROGRAM|benefits){_WHEN}",
        f"(the )?(money|funds) (is|are|came) on (my|the) (PROGRAM )?card{_WHEN}",
        f"{_YA}((me|nos) )?(cargaron|recargaron|depositaron|se cargo|llegaron) {_TARJETA}{_WHEN}",
        f"ya (me|nos) (depositaron|(cayo|llego) el dinero)( en {_TARJETA})?{_WHEN}",
        f"{_TARJETA} (ya )?(se cargo|esta cargada|fue cargada|tiene (dinero|fondos)){_WHEN}",
    ),
    RENEWED: (
        f"(its|its been|(it|{_CARD}|{_PAPERS}) {_IS}){_NOW} (renewed|approved)",
        f"(im|(i|we) ({_IS}|am)){_NOW} (approved|renewed){_FOR}",
        f"they{_NOW} (approved|renewed) (it|me|us|{_CARD}|{_PAPERS})",
        f"{_YA}((me|nos) )?(l[oa]s? )?(aprobaron|renovaron)( {_BENEFICIOS})?",
        "ya (esta|fue|quedo) (aprobad|renovad)[oa]",
    ),
}
_SOON = (
    "(today|tonight|tomorrow|tmrw|tomorow|soon|later( today)?|now|this (week|weekend|afternoon)"
    "|(on )?(mon|tues|wednes|thurs|fri|satur|sun)day)"
)
_PRONTO = (
    "(hoy|manana|pronto|ahorita|al rato|esta (semana|tarde|noche)"
    "|el (lunes|martes|miercoles|jueves|viernes|sabado|domingo))"
)
_THAT = f"(it|them|that|(my|the) ({_FORM}|forms?|papers|paperwork))"
_WILL = "((i|we) will|ill|(im|i am) (going to|gonna)|will)"
_TO_SEND = f"((do|send|mail|submit|renew)( {_THAT})?( in)?|turn {_THAT} in)"
_NOT_SENT = (
    "((i|we) )?(still )?(have ?no?t|did ?no?t|not) "
    f"((sent|send|mailed|mail|submitted|renewed|renew)( {_THAT})?( in)?|(done|do) {_THAT}"
    "|had (time|a chance))( yet)?"
    "|((todavia|aun) )?no (l[oa] )?(he|hemos) (mandado|enviado|entregado|hecho|renovado)"
    "( todavia| aun)?"
)
_WILL_SEND = (
    f"{_WILL}( {_TO_SEND})? {_SOON}|{_WILL} {_TO_SEND}"
    f"|(im |i am )?((sending|mailing|doing) {_THAT} {_SOON}|(still )?working on it)"
    f"|{_PRONTO} l[oa] (mando|envio|hago|llevo)|l[oa] (mando|envio|hago|llevo) {_PRONTO}"
    f"|l[oa] voy a (mandar|enviar|hacer|llevar)( {_PRONTO})?"
)
# "Tomorrow" alone is a day, and may be an interview's.
UNSENT = (
    f"(({NO}|{NOT_YET}|sorry|ok|okay) )?({_NOT_SENT}|{_WILL_SEND})( (({AND}) )?({_WILL_SEND}))?"
    f"|({NO}|{NOT_YET}) (({AND}) )?({_WILL_SEND}|i will|{_SOON}|{_PRONTO})"
)
# These say nothing without our question.
BARE = {
    SENT: (
        "(already |all |its )?(sent|done)( already| in)?|(i )?(already )?did (it|that)( already)?"
        "|(i )?(already )?took care of it|(i )?already did"
        "|(ya )?(esta )?(enviad[oa]|hecho)|ya (envie|lo hice|la hice)"
    ),
    LETTER: "letter|carta",
    INTERVIEW: "interview|entrevista",
    LOADED: "(it |its |it was )?loaded|(ya )?cargada",
    RENEWED: "approved|aprobad[oa]",
}
# In place of a day, after something that is over.
LATELY = (
    "last (week|wk|weekend|(mon|tues|wednes|thurs|fri|satur|sun)day)|this week"
    "|earlier( today)?|already"
    r"|(a|a few|a couple|a couple of|two|three|[1-3]) (days?|weeks?) ago|[4-9] days ago"
    "|over the weekend|la semana pasada|esta semana|hace (unos|dos|tres|[2-9]) dias|hace una semana"
)
# Two sentences that may share a text, in this order. "Got a letter, sent it" may mean a photo.
TOGETHER = {
    *((SENT, x) for x in (LETTER, INTERVIEW, INTERVIEWED, LOADED, RENEWED)),
    *((LETTER, HELP), (LETTER, INTERVIEW), (MISSED, HELP), (INTERVIEWED, SENT)),
    *((RENEWED, LOADED), (LOADED, RENEWED)),
}
