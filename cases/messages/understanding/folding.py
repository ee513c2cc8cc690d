"""One spelling for the many ways in which phones write the same text."""

import re
import unicodedata

from cases.lib.aliases import unaccented

# Any other picture may change the sense, as a thumb down or a stop sign does.
_FRIENDLY = re.compile("[👍👌🙏😊🙂☺😀😃😁🥰❤💙💕✅✔🎉\U0001f3fb-\U0001f3ff\ufe0f]|[:;]-?\\)")
_ARABIC_VOWELS = re.compile("[\u064b-\u0652\u0640]")
_ALIKE = str.maketrans("أإآىةँ", "ااايهं", "'’‘`´\u20e3")
_PAUSES = re.compile(r"[.,;!¡()\"“”*#=_–—…।،。、]|(?<!\d)[-/:]|[-/:](?!\d)")


def folded(text: str) -> str:
    """Lower-case words with ASCII digits. Accents stay, and so does any sign but a pause."""
    text = unicodedata.normalize("NFKC", re.sub("´", "", text)).casefold()
    text = _ARABIC_VOWELS.sub("", _FRIENDLY.sub(" ", text)).translate(_ALIKE)
    seen = (x for x in text if unicodedata.category(x) != "Cf")
    text = "".join(str(unicodedata.decimal(x, x)) for x in seen)
    return " ".join(_PAUSES.sub(" ", text).split())


def latin(text: str) -> str:
    return unaccented(text).replace("đ", "d")
