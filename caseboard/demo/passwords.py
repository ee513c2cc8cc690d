"""The demo's password is made up and printed, so a slow hash would guard nothing."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher


class DemoHasher(PBKDF2PasswordHasher):
    """A password that a person types gets the usual hash, in the demo too."""

    def quickly(self, password: str) -> str:
        return self.encode(password, self.salt(), iterations=1)

    def must_update(self, encoded: str) -> bool:
        return False
