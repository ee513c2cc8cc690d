"""Who is doing something: a signed-in person, the operator at a terminal, or software."""

from dataclasses import dataclass
from functools import cached_property

from cases.lib.refusal import Refusal
from cases.models import Site, User


@dataclass(frozen=True)
class Actor:
    name: str
    user: User | None = None

    @classmethod
    def of(cls, user: User) -> "Actor":
        return cls(str(user), user)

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
            raise Refusal(f"This needs an active account with the {role} role or a higher one.")
        if at is not None and not self.all_sites and at != self.site.pk:
            raise Refusal("This belongs to another site.")


CASEBOARD = Actor("Caseboard")
