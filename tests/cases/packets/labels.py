"""Every piece of English that a packet or "What to bring" can print."""

import ast
import re
from pathlib import Path

import cases
from cases.rules import names, pack
from cases.rules.estimates import budget_lines
from cases.rules.work.grounds import GROUNDS

ROOT = Path(cases.__file__).parent.parent
BLANK = re.compile(r"\{(\w+)[^}]*\}")


def _arguments(source, **places):
    """The literal text in that place of each call to these functions."""
    for node in ast.walk(ast.parse(source)):
        if (
            isinstance(node, ast.Call)
            and (at := places.get(getattr(node.func, "id", ""))) is not None
        ):
            yield from [node.args[at].value] if isinstance(node.args[at], ast.Constant) else []


def every_label():
    sources = (x.read_text() for top in ("cases", "caseboard") for x in (ROOT / top).rglob("*.py"))
    found = [x for text in sources if "rules.words" in text for x in _arguments(text, say=0)]
    found += _arguments(Path(budget_lines.__file__).read_text(), _line=2, _total=1, Line=1)
    for vocabulary in (
        "NEEDS",
        "DEADLINE_KINDS",
        "FREQUENCIES",
        "INCOME_SOURCES",
        "UTILITIES",
        "RELATIONSHIPS",
    ):
        found += getattr(names, vocabulary).values()
    found += [ground.says for ground in GROUNDS.values()]
    found += [pack.load(state).report_name for state in pack.STATES]
    # What has no word outside its blanks only joins others. "SSI" and "SAR 7" are names.
    return [x for x in dict.fromkeys(found) if re.search("[a-z]", BLANK.sub("", x))]
