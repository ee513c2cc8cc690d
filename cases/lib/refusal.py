class Refusal(Exception):
    """Something we will not do. Its text is shown to the user as it is: say why, and the fix."""
