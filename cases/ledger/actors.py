"""Who is doing something: a signed-in person, their token, the operator, or software."""

from dataclasses import dataclass
from functools import cached_property

from cases.lib.refusal import Refusal
from cases.models import ApiToken, Site, User

BY_TOKEN = "'s token "  # between its owner's name and its own


class NotAllowed(Refusal):
    """Someone else could do it, but not this actor."""


@dataclass(frozen=True)
class Actor:
    name: str
    user: User | None = None
    is_token: bool = False

    @classmethod
    def of(cls, user: User) -> "Actor":
        return cls(str(user), user)

    @classmethod
    def of_token(cls, token: ApiToken) -> "Actor":
        return cls(f"{token.user}{BY_TOKEN}“{token.name}”", token.user, is_token=True)

    @classmethod
    def operator(cls) -> "Actor":
        """Whoever can run a command already holds the database."""
        return cls("Command line")

    @cached_property
    def site(self) -> Site:
        """Where this actor's new households go."""
        return self.user.site if self.user else Site.first()

    @property
    def all_sites(self) -> bool:
        return self.user is None or self.user.all_sites or self.user.is_superuser

    def may(self, role: str) -> bool:
        return self.user is None or (self.user.is_active and self.user.is_at_least(role))

    def require(self, role: str, *, at: int | None = None) -> None:
        """`at` is the site whose row is about to be changed."""
        if not self.may(role):
            raise NotAllowed(f"This needs an active account with the {role} role or a higher one.")
        if at is not None and not self.all_sites and at != self.site.pk:
            raise NotAllowed("This belongs to another site.")

    def require_person(self, doing: str) -> None:
        if self.is_token:
            raise NotAllowed(f"{doing} needs a person who is signed in. A token cannot do it.")


CASEBOARD = Actor("Caseboard")
