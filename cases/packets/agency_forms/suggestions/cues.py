"""The words by which forms ask for things, as patterns. In each table the first match wins."""

# What a table is about.
TOPICS = {
    "business": r"self employ\w+|business",
    "unearned": r"(additional|other|unearned)( (types?|sources?) of)? income|otros ingresos",
    "job": r"employ(ment|ed|ee)|jobs?|earned income|empleo",
    "dependent_care": r"(dependent|child|adult|day) ?care|cuidado de ninos",
    "child_support_paid": r"child support (paid|expenses?)|expenses? child support|court expenses?",
    "medical_cost": r"medical",
    "shelter_cost": r"rent( or mortgage)?|shelter|housing|household(?= expenses)|alquiler|renta",
}
FILLER = (
    r"household|hh|members?|applicant|the|of|your?|to|this|is|s|a|de|del|with|row|txt|ind|bool"
    r"|expenses?|costs?(?= amount)|pay(ment)?(?= (freq|interval))"
)

# A column's whole heading, less its row's number, its topic and filler.
_BORN = r"dob|date birth|birth ?(day|date)|fecha nacimiento|nacimiento"
_OFTEN = r"freq(uency)?|interval|how often( paid| received)?|frecuencia"
PERSON_COLUMNS = {
    "first_name": r"(first|given) name|first",
    "last_name": r"(last|family) name|last|surname|apellidos?",
    "name": r"(person )?(full |legal )*name( person)?( first( middle)? last)?|nombre( completo)?",
    "birth_date": rf"({_BORN})( mm dd (yy)+)?",
    "birth_date:month": rf"({_BORN}|birth) (month|mm)",
    "birth_date:day": rf"({_BORN}) (day|dd)",
    "birth_date:year": rf"({_BORN}|birth) (year|(yy)+)",
    "relationship": r"relation(ship)?( head)?|parentesco|relacion",
    "age": r"age|edad",
    "spouse": r"spouse name|name spouse",
    "marital_status": r"marital status|estado civil",
}
PAY_COLUMNS = {
    "employer": r"employer( name)?( and address)?|name employer|company( name)?|empleador",
    "name": r"(person )?name( person)?|who( works)?|owner|person( income)?|nombre",
    "source": r"(income )?(type|source)( income)?|tipo( ingreso)?",
    "weekly_hours": r"(avg |average )?(hours|hrs)( worked)? (per |each )?(week|wk)",
    "monthly": r"(gross )?monthly (gross )?(income|amount|pay|wages)|amount per month",
    "gross": r"(gross |pay )?(amount|quantity)( received| paid)?|gross( \w+)?|cantidad",
    "frequency:other": rf"other ({_OFTEN})",
    "frequency": _OFTEN,
}
COST_COLUMNS = {
    "amount": r"(monthly)? ?(amount( paid)?)?|(total )?(amount )?(per )?month|cantidad",
    "frequency": _OFTEN,
    "kind": r"type|kind|tipo",
}
# Found anywhere in the words of a box that is in no table.
SINGLES = {
    "due_date": r"pregnan\w+ .*due dates?",
    "who_pregnant": r"pregnan\w+ (member )?names?",
    "who_disabled": r"disab\w+ (member )?names?",
    "who_student": r"(college|students?) (member )?names?",
    "liquid_assets": r"(money|cash) on hand$|liquid (resources|assets)|cash and savings",
    "city_state_zip": r"^(home )?city state (and )?zip( code)?$",
}

# Questions to be answered yes or no.
_SOMEONE = r"(anyone|you|household|person( \d)?)( currently| now)?"
_COSTS = r"(expenses?|costs?|bills?)"
QUESTIONS = {
    "homeless": r"homeless|sin hogar",
    "lives_with_others": r"live with (other|anyone)|(other people|anyone else) lives? with",
    "dependent_care.paid": rf"(dependent|child|day) ?care {_COSTS}|pay .*(to|for) (\w+ )?care",
    "child_support_paid.paid": r"pays? (for )?(court ordered|child support)",
    "medical_cost.paid": rf"medical {_COSTS}",
    "pays_heating": r"pay\w* .*(heat(ing|er)?|cooling)",
    "pays_phone": r"pay (for )?(a )?(tele)?phone",
    "pays_utilities": r"pay (for )?(any )?utilit(y|ies)",
    "shelter_cost.paid": rf"pay (for )?(rent|(shelter|housing) {_COSTS})$",
    "elderly_or_disabled": r"disab\w+ or .*(age|60|elderly)|(60|elderly) .*or disab\w+",
    "pregnant": r"pregnant|embarazada",
    "disabled": rf"{_SOMEONE} (have a disability|disabled)|disability benefits?",
    "student": r"student$|(in|attend\w*) (high school )?(college|school)|estudiante",
    "has_liquid_assets": r"have (any )?(money|cash) (or|in) (\w+ )?(accounts?|savings)",
    "has_unearned": TOPICS["unearned"],
    "self_employed": r"self employed",
    "employed": rf"{_SOMEONE} (employed|have a job)$",
    "working": rf"{_SOMEONE} (work(ing)?$|worked)",
    "married": r"married|casad[oa]",
    "under_21": r"under (age )?21",
    "lives_here": r"in (the )?home$|lives? at the same address",
    "applying": r"(applying for|requesting) (snap|benefits|health)|need health coverage",
}
ANOTHER_QUESTION = (
    r"help|travel|transportation|reimburs\w+|change|stop\w*|expect\w*|loans?|tax|verify|shelter for"
    r"|outside|absent|certified|no longer"
)
# The record's No does not answer a wider question, nor its Yes a narrower one.
WIDER = (
    r"last|past|recently|have a disability|high school|court ordered expenses"
    r"|^(?!.*(60|elderly|disab)).*medical"
)
NARROWER = r"full time"

# A lone tick box's whole caption, and what it says.
STATEMENTS = {
    "homeless=yes": r"(i am )?homeless",
    "employed=yes": r"employed",
    "working=no": r"not employed|unemployed",
    "self_employed=yes": r"self employed",
    "shelter_cost.paid=yes": r"rent( or mortgage)?",
    "pays_heating=yes": r"heat(ing)?( (or|and) cooling| (oil|gas|fuel)\b.*)?",
}
APPLYING = r"applying|apply|requesting|programs?"
LISTS_THE_APPLICANT = r"(?<!not )(including|include|start(ing)? with|begin(ning)? with) yourself"
