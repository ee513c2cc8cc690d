from tests.post import later, smtp, twilio

__all__ = ["later", "smtp", "twilio"]
