"""Sending by SMTP, through Django's mail."""

import smtplib
import ssl
from collections.abc import Callable
from contextlib import suppress
from email.utils import make_msgid, parseaddr

from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from cases.lib import storage
from cases.lib.refusal import Refusal
from cases.messages.outbox import claims, smtp
from cases.messages.outbox.send_errors import NotSent, TryLater, Unknown
from cases.models import Message
from cases.packets import mixed


def send(message: Message) -> str:
    """Returns the Message-ID, once the mail server has accepted it."""
    return _deliver(_compose(message), lambda: claims.keep(message))


def send_to(address: str, subject: str, body: str) -> str:
    return _deliver(_compose(Message(to=address, subject=subject, body=body)), lambda: None)


def _deliver(email: mail.EmailMessage, progress: Callable[[], None]) -> str:
    connection = email.connection = mail.get_connection(progress=progress)
    try:
        _sign_in(connection)
        _hand_over(email)
    finally:
        # A server that hangs up rudely has still taken the message.
        with suppress(OSError):
            connection.close()
    return str(email.extra_headers["Message-ID"])


def _compose(message: Message) -> mail.EmailMessage:
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2] or "localhost"
    email = mail.EmailMessage(
        message.subject,
        message.body,
        to=[message.to],
        headers={"Message-ID": make_msgid(domain=domain)},
    )
    if packet := message.packet:
        try:
            mixed.refuse(packet, timezone.now())
            data = storage.read(packet.file, packet.sha256, "the packet")
        except Refusal as refusal:
            raise NotSent(str(refusal).rstrip(".")) from None
        email.attach(f"packet-{packet.pk}.pdf", data, "application/pdf")
    return email


def _sign_in(connection: BaseEmailBackend) -> None:
    try:
        connection.open()
    except smtplib.SMTPAuthenticationError as error:
        if error.smtp_code < 500:
            raise TryLater(f"The mail server could not sign us in ({error.smtp_code})") from None
        raise NotSent("The mail server refused the password. Check EMAIL_URL") from None
    except ssl.SSLCertVerificationError:
        raise TryLater("The mail server's certificate is not trusted") from None
    except smtplib.SMTPNotSupportedError:
        raise TryLater("The mail server lacks the sign-in or TLS that EMAIL_URL asks for") from None
    except UnicodeError:
        raise NotSent("EMAIL_URL has a letter that mail servers cannot take") from None
    except OSError:
        raise TryLater("The mail server could not be reached") from None


def _hand_over(email: mail.EmailMessage) -> None:
    try:
        accepted = email.send()
    except smtplib.SMTPRecipientsRefused as error:
        [(code, _)] = error.recipients.values()
        raise _refused(code, "the address") from None
    except smtplib.SMTPSenderRefused as error:
        what = "the message" if error.smtp_code == 552 else "the sender, CASEBOARD_FROM_EMAIL"
        raise _refused(error.smtp_code, what) from None
    except smtplib.SMTPResponseException as error:
        if not 400 <= error.smtp_code < 600:
            raise Unknown("The mail server's answer could not be understood") from None
        raise _refused(error.smtp_code, "the message") from None
    except smtp.CutOff:
        raise TryLater("The line to the mail server failed before the message had left") from None
    except ValueError:
        accepted = 0
    except OSError:
        raise Unknown("The mail server hung up without saying whether it took it") from None
    if not accepted:
        raise NotSent("That is not an email address")


def _refused(code: int, what: str) -> NotSent:
    if 400 <= code < 500:
        return TryLater(f"The mail server is busy ({code})")
    return NotSent(f"The mail server refused {what}{' as too large' * (code == 552)} ({code})")
