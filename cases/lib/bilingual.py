"""Words on a paper that two people read: the agency in English, the household in its language."""

from collections.abc import Callable

from django.utils import translation


def paired(english: str, translated: str, between: str = "\n") -> str:
    """Words that have no translation are said once."""
    return between.join(dict.fromkeys([english, translated]))


def both(language: str, words: Callable[[], str], between: str = " / ") -> str:
    """`words` is called once in each language. With no translation, the English stands alone."""
    with translation.override("en"):
        english = words()
    if language in ("", "en"):
        return english
    with translation.override(language):
        return paired(english, words(), between)


def label(language: str, english: str, between: str = " / ") -> str:
    return both(language, lambda: translation.gettext(english), between)
