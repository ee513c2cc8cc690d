"""The phrases that the views of the household's page choose among."""

from django.utils.translation import gettext_lazy as _

DONE = {
    "sent": _("Thank you. We got it, and we will check it soon."),
    "signed": _("Thank you. Your form is signed."),
    "answered": _("Thank you. We have your answers."),
    "call": _("Thank you. We will call you."),
    "hours": _("Thank you. Your hours are saved."),
    "passed_on": _("Thank you. We got your message. Someone from our office will follow up."),
    "known": _("Thank you. We have that on record already."),
    "said": _("Thank you for telling us."),
    "unsaid": _("We took that back. Tell us again how things stand."),
}

TAPS = {
    "sent": _("I sent it to the agency"),
    "help": _("I need help"),
    "letter": _("I got a letter"),
    "interview": _("I have an interview date"),
    "loaded": _("My card was loaded"),
}
TOLD = TAPS | {
    "interview": _("My interview is on %(date)s"),
    "interviewed": _("I had my interview"),
    "missed": _("I missed my interview"),
    "renewed": _("It was renewed"),
}

FAULTS = {
    "none": _("Take or choose a photo first. Then press Send."),
    "small": _("This photo is too small to read. Send it at full size."),
    "dark": _("This photo is too dark. Take it again in better light."),
    "blank": _("This photo looks blank. Take the printed side of the paper."),
    "blurry": _("This photo is blurry. Hold the phone still and take it again."),
    "duplicate": _("We already have this one. You do not need to send it again."),
    "too_large": _("This file is too large. Take a photo of the paper instead."),
    "unusable": _("We cannot open this file. Take a photo or a screenshot of the paper instead."),
    "at_once": _("Send 10 photos or fewer at a time."),
    "too_many": _("That is all we can take from this page today. Please try again tomorrow."),
    "calls": _("We have your request, and we will call you."),
    "wrong": _("That does not match our records. Please check it and try again."),
    "name": _("Type your full name."),
    "agree": _("Press the button to say that you agree."),
    "changed": _("The form has just changed. Please read it again before you sign."),
    "fix": _("Not sent yet. Please check the answers marked below."),
    "empty": _("Not sent yet. Please tell us what changed."),
    "day": _("Choose the day of your interview. It is on your letter."),
    "program": _("Choose at least one program."),
    "settled": _("We have already acted on that. We will call you to put it right."),
    "stale": _("Our records have just changed. Please check this, and send it again."),
}

# Our eye for these can be wrong, so the household may insist.
POOR = {"small", "dark", "blank", "blurry"}
