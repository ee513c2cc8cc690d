"""Encryption under a passphrase: scrypt for the key, Cobblestone (chunked AES-GCM) for the rest."""

import secrets
import unicodedata
from typing import IO

from cryptography.cobblestone import Cobblestone256Decryptor, Cobblestone256Encryptor
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from cases.lib.refusal import Refusal

MARK = b"Caseboard encrypted backup 1\n"
SALT_BYTES = 16
SHORTEST_PASSPHRASE = 12


def _key(passphrase: str, salt: bytes) -> bytes:
    typed = unicodedata.normalize("NFKC", passphrase).encode()
    return Scrypt(salt=salt, length=32, n=2**17, r=8, p=1).derive(typed)


class Sealer:
    """A stream that encrypts what is written to it, so no plain copy touches the disk."""

    def __init__(self, out: IO[bytes], passphrase: str) -> None:
        if len(passphrase) < SHORTEST_PASSPHRASE:
            raise Refusal(f"The passphrase must have {SHORTEST_PASSPHRASE} characters or more.")
        salt = secrets.token_bytes(SALT_BYTES)
        out.write(MARK + salt)
        self.out = out
        self.cipher = Cobblestone256Encryptor(_key(passphrase, salt), MARK)

    def write(self, data: bytes) -> int:
        self.out.write(self.cipher.update(data))
        return len(data)

    def flush(self) -> None:
        self.out.flush()

    def close(self) -> None:
        self.out.write(self.cipher.finalize())


def unseal(sealed: IO[bytes], out: IO[bytes], passphrase: str) -> None:
    """`sealed` has been read as far as the end of its mark."""
    cipher = Cobblestone256Decryptor(_key(passphrase, sealed.read(SALT_BYTES)), MARK)
    try:
        while chunk := sealed.read(1 << 20):
            out.write(cipher.update(chunk))
        out.write(cipher.finalize())
    except InvalidTag:
        raise Refusal("The passphrase is wrong, or the backup is damaged.") from None
