import sys


def install_command(extra: str) -> str:
    """Names this very Python: another pip would fetch whatever a stranger calls "caseboard"."""
    return f'{sys.executable} -m pip install "caseboard[{extra}]"'
