"""Saved secrets are encrypted with the home's key, so that the database alone gives none away."""

from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac

SECRETS = frozenset(
    {"TWILIO_AUTH_TOKEN", "EMAIL_URL", "CASEBOARD_BACKUP_PASSPHRASE"}
    | {"ANTHROPIC_API_KEY", "OPENAI_API_KEY", "AWS_BEARER_TOKEN_BEDROCK"}
)


def _cipher(name: str) -> Fernet:
    key = salted_hmac("saved setting", name, algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))


def seal(name: str, value: str) -> str:
    return _cipher(name).encrypt(value.encode()).decode() if name in SECRETS else value


def unseal(name: str, stored: str) -> str | None:
    """None if the secret key has changed since."""
    try:
        return _cipher(name).decrypt(stored).decode() if name in SECRETS else stored
    except InvalidToken:
        return None
