"""Sending by SMTP, through Django's mail."""

import smtplib
from contextlib import suppress
from email.utils import make_msgid, parseaddr

from django.conf import settings
from django.core import mail

from cases.lib import storage
from cases.lib.refusal import Refusal
from cases.messages.outbox.send_errors import NotSent, TryLater, Unknown
from cases.models import Message


def send(message: Message) -> str:
    """Returns the Message-ID, once the mail server has accepted it."""
    email = _compose(message)
    connection = email.connection = mail.get_connection()
    try:
        try:
            connection.open()
        except smtplib.SMTPAuthenticationError:
            raise NotSent("The mail server refused the password. Check EMAIL_URL") from None
        except OSError:
            raise TryLater("The mail server could not be reached") from None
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
            data = storage.read(packet.file, packet.sha256, "the packet")
        except Refusal as refusal:
            raise NotSent(str(refusal).rstrip(".")) from None
        email.attach(f"packet-{packet.pk}.pdf", data, "application/pdf")
    return email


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
        raise _refused(error.smtp_code, "the message") from None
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
