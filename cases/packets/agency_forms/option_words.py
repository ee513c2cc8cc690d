"""Which of a fact's answers a tick box or a drop-down's option stands for, by its words."""

import re
from collections.abc import Collection

from cases.packets.form_facts import says, words_of

# The first that matches wins, so "Twice monthly" is not monthly.
_MEANS = {
    "yes": r"^(if )?(yes|y|si|true)",
    "no": r"^(if )?(no|n|false)",
    "biweekly": r"bi ?weekly|(2|two|other) (weeks?|wks?)|cada dos semanas",
    "semimonthly": r"semi ?monthly|twice|2 x|two times|dos veces",
    "weekly": r"weekly|week|wk|semanal",
    "monthly": r"monthly|month|mo|mensual",
    "self_employment": r"self employ\w+|cuenta propia",
    "wages": r"wages?|salary|job|employment|salario",
    "ssi": r"ssi|supplemental security",
    "social_security": r"social security|rsdi|ssdi|seguro social",
    "unemployment": r"unemployment|desempleo",
    "pension": r"pensions?|jubilacion",
    "child_support": r"child support|manutencion",
    "self": r"self|myself|applicant|head|yo",
    "spouse": r"spouse|husband|wife|espos[oa]|conyuge",
    "partner": r"partner|pareja",
    "grandchild": r"grand ?(child|son|daughter)|niet[oa]",
    "child": r"child|son( or)? daughter|hij[oa]",
    "parent": r"parent|mother( or)? father|father( or)? mother",
    "sibling": r"sibling|brother( or)? sister|herman[oa]",
    "snap": r"snap|food|cal ?fresh|supplemental nutrition",
    "medicaid": r"medicaid|medi cal|health ?(care|coverage)|medical assistance",
    "liheap": r"liheap|heap|energy assistance",
    "heating": r"heat(ing)?",
    "none": r"none",
    "shelter_cost": r"rent|mortgage|shelter|housing",
    "dependent_care": r"(child|dependent|day) ?care",
    "medical_cost": r"medical",
    "child_support_paid": r"child support",
    "other": r"^(other|otro)",
}
_NOT_QUITE = re.compile(r"\b(step|in law|foster|bi ?monthly)")


def answer_for(caption: str, among: Collection[str]) -> str:
    """Blank if the words are none of those answers."""
    words = words_of(caption)
    found = next((key for key, x in _MEANS.items() if key in among and says(x, words)), "")
    return "" if found not in ("yes", "no") and _NOT_QUITE.search(words) else found


def answers_for(options: Collection[tuple[str, str]], among: Collection[str]) -> tuple[str, ...]:
    """For a group of tick boxes. Where caption and stored value disagree, nothing is guessed."""
    pairs = [(answer_for(caption, among), answer_for(value, among)) for value, caption in options]
    if len(pairs) == 1:  # its stored value is "Yes", whatever it stands for
        return (pairs[0][0],)
    if any(printed and stored and printed != stored for printed, stored in pairs):
        return ("",) * len(pairs)
    return tuple(printed or stored for printed, stored in pairs)
