from bs4 import UnicodeDammit


def decode(data: bytes) -> str | None:
    """None if it is not text.

    A byte-order mark, then UTF-8, then Windows text. Guessing by likelihood instead takes UTF-8
    with Chinese names in it for Windows text.
    """
    decoded = UnicodeDammit(data or b"\n", user_encodings=["utf-8", "windows-1252"])
    return None if decoded.contains_replacement_characters else decoded.unicode_markup
