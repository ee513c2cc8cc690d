"""Texts' alphabet and length. One letter outside the alphabet more than doubles a text's parts."""

from cases.lib.aliases import unaccented

# GSM 03.38, with its extension table.
ALPHABET = {
    *map(chr, range(0x20, 0x7F)),
    *"\n\r£¥èéùìòÇØøÅåΔΦΓΛΩΠΨΣΘΞÆæßÉ¤¡ÄÖÑÜ§¿äöñüà€",
} - {"`"}
_TWO_PLACES = set("^{}\\[~]|€")
LONGEST = 1600  # Twilio's limit
_LOOKALIKES = str.maketrans("‘’“”–—•", "''\"\"---")


def in_alphabet(text: str) -> str:
    """Without the accents that the alphabet lacks, if the whole text then fits it."""
    fitted = "".join(
        letter if letter in ALPHABET else unaccented(letter)
        for letter in text.translate(_LOOKALIKES)
    )
    return fitted if set(fitted) <= ALPHABET else text


def length(text: str) -> int:
    """In the places that it fills: 7 bits each in the alphabet, else UCS-2's 16."""
    if set(text) <= ALPHABET:
        return len(text) + sum(letter in _TWO_PLACES for letter in text)
    return len(text.encode("utf-16-le")) // 2


def parts(text: str) -> int:
    """What a carrier bills. Each part of a longer text gives up some room to say its order."""
    alone, joined = (160, 153) if set(text) <= ALPHABET else (70, 67)
    return 1 if length(text) <= alone else -(-length(text) // joined)


def within_limit(text: str, the_rest: str) -> str:
    """The end of its list gives way to `the_rest`, so that the date, link and STOP all stay."""
    lines = text.split("\n")
    listed = [at for at, line in enumerate(lines) if line.startswith("- ")]
    while length("\n".join(lines)) > LONGEST and len(listed) > 1:
        del lines[listed.pop()]
        lines[listed[-1]] = f"- {the_rest}"
    return "\n".join(lines)
