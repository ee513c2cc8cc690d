def national(number: str) -> str:
    """A stored E.164 number as Americans write it."""
    if len(number) == 12 and number.startswith("+1"):
        return f"({number[2:5]}) {number[5:8]}-{number[8:]}"
    return number
