"""Every phrase that a household reads or hears. An office can replace any of them."""

from django.utils.translation import gettext_noop

# Asking where things stand. A language that lacks any of these lists what is owed instead.
WHERE_IT_STANDS = {
    "hello": gettext_noop("{office}: Hello {name}."),
    "script_hello": gettext_noop("Hello, may I speak with {name}? I am calling from {office}."),
    "have_renewed": gettext_noop("Have you renewed {benefits}?"),
    "have_reported": gettext_noop("Have you sent the report to keep {benefits}?"),
    "have_interviewed": gettext_noop("Did your interview happen?"),
    "have_interview_day": gettext_noop("Has the agency given you a day for your interview?"),
    "have_loaded": gettext_noop("Did your card load this month? Did a letter come?"),
    "have_heard": gettext_noop("Has the agency decided about {benefits}? Did a letter come?"),
    "if_not_by": gettext_noop("If not, please do it by {date}."),
    "if_not_soon": gettext_noop("If not, please do it as soon as you can."),
    "how_online": gettext_noop("Online: {address}"),
    "how_phone": gettext_noop("The agency's phone: {phone}"),
    "how_letter": gettext_noop("Or call the number on the agency's letter."),
    "how_page": gettext_noop("With our help: {link}"),
    "we_need": gettext_noop("We need:"),
    "reply_digit": gettext_noop("Reply with a number:"),
    "digit_sent": gettext_noop("I sent it"),
    "digit_help": gettext_noop("I need help"),
    "digit_letter": gettext_noop("I got a letter"),
    "digit_interview": gettext_noop("I have an interview (add the day)"),
    "digit_loaded": gettext_noop("My card loaded"),
    "reply_yes_no": gettext_noop("Reply YES or NO."),
    "tell_page": gettext_noop("Tell us on your page, or ask for help: {link}"),
    "tell_phone": gettext_noop("Call {phone} to tell us, or to ask for help."),
    "tell_visit": gettext_noop("Come to {place} to tell us, or to ask for help."),
    "tell_reply": gettext_noop("Please reply to tell us, or to ask for help."),
    "thanks": gettext_noop("{office}: Thank you."),
    "then_letter": gettext_noop("Tell us when a letter comes."),
    "then_call": gettext_noop("We will call you."),
    "then_photo": gettext_noop("Please send us a photo of each page of the letter."),
    "then_day": gettext_noop("What day is the interview? Reply with 4 and the month/day."),
    "then_interview": gettext_noop("We have your interview down for {date}."),
    "then_book": gettext_noop("Please call the agency soon and ask for your interview."),
    "then_rebook": gettext_noop("Please call the agency soon and ask for a new interview."),
}

PHRASES = {
    "ask": gettext_noop("{office}: Hello {name}. To keep {benefits}, we need:"),
    "remind": gettext_noop("{office}: A reminder, {name}. To keep {benefits}, we still need:"),
    "last": gettext_noop("{office}: Last reminder, {name}. To keep {benefits}, we still need:"),
    "interview": gettext_noop(
        "{office}: Hello {name}. The interview for {benefits} is on {date}. "
        "Your letter gives the time. Please keep your phone close."
    ),
    "benefits": gettext_noop("your benefits"),
    "application": gettext_noop("your application open"),
    "named_benefits": gettext_noop("your {programs} benefits"),
    "and": gettext_noop("and"),
    "date": gettext_noop("{weekday}, {month} {day}"),
    "by": gettext_noop("By {date}, please."),
    "soon": gettext_noop("As soon as you can, please."),
    "link": gettext_noop("You can do this from your phone: {link}"),
    "scan": gettext_noop("Or point your phone's camera at the code below."),
    "bring": gettext_noop("Please come to {place}, and bring any papers."),
    "call": gettext_noop("Questions? Call {phone}."),
    "stop": gettext_noop("Reply STOP to stop texts."),
    "stop_email": gettext_noop("To stop these emails, tell {office}."),
    "subject": gettext_noop("A message from {office}"),
    "help": gettext_noop("{office} sends reminders about paperwork. We will get back to you."),
    "retake": gettext_noop(
        "{office}: Hello {name}. Your photo is hard to read. Please send another, "
        "in good light and at full size, holding the phone still."
    ),
    "script": gettext_noop(
        "Hello, may I speak with {name}? I am calling from {office}. To keep {benefits}, we need:"
    ),
    "script_consent": gettext_noop("May we send you reminders by text at this number?"),
    "need_signed_form": gettext_noop("your signature on the form"),
    "need_income": gettext_noop("pay stubs for the last 4 weeks, or other proof of income"),
    "need_pay_stub": gettext_noop("pay stubs for the last 4 weeks"),
    "need_benefit_letter": gettext_noop("the letter that shows any payments you receive"),
    "need_no_income_statement": gettext_noop("a signed note that says you have no income"),
    "need_representative_designation": gettext_noop("a signed note that lets us act for you"),
    "need_identity": gettext_noop("an ID, such as a driver's license"),
    "need_address": gettext_noop("recent mail that shows your address"),
    "need_utility_bill": gettext_noop("your latest gas or electric bill"),
    "need_shelter_cost": gettext_noop("proof of your rent or mortgage"),
    "need_medical_cost": gettext_noop("bills or receipts for medical costs"),
    "need_child_care_cost": gettext_noop("bills or receipts for child care"),
    "need_child_support_paid": gettext_noop("proof of the child support that you pay"),
    "need_work_hours": gettext_noop("proof of your hours of work, school or volunteering"),
    "need_exemption": gettext_noop(
        "a doctor's note, or other proof of why the work rule does not apply"
    ),
    "need_notice": gettext_noop("the latest letter from the agency, if one has come"),
    "need_other": gettext_noop("the papers that the agency's letter asks for"),
    "need_income_news": gettext_noop("to know if your pay has changed"),
    "need_new_interview": gettext_noop("you to call the agency and ask for a new interview"),
    **WHERE_IT_STANDS,
}

# An office's own language stays in use without these later phrases: it says the nearest instead.
NEAREST = {
    "need_exemption": "need_other",
    "need_child_support_paid": "need_other",
    "application": "benefits",
}

# Nothing is near these. Until an office's own language has one, a person says it instead.
NEEDED = PHRASES.keys() - {"retake", *WHERE_IT_STANDS}
