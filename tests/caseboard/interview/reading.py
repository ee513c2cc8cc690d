"""What the interview's tests set up and read."""

from django.utils import timezone

from cases.ledger import edits
from cases.lib import storage
from cases.models import Household
from cases.packets.agency_forms import library
from tests import cast, renewal_form, samples

JOB = {"source": "wages", "employer": "Acme", "gross": "400", "frequency": "weekly"}
WARNING = "has changed since they signed"


def home():
    return Household.objects.get()


def words(pdf):
    return " ".join(" ".join(samples.page_texts(pdf)).split())


def text_of(x):
    return words(storage.read(x.file, x.sha256, "it"))


def packet(row):
    cast.run_night()
    asked = cast.asked(row)
    return text_of(asked.packet) if asked and asked.packet else ""


def edit(dana, row=None, **values):
    row = row or home()
    for name, value in values.items():
        setattr(row, name, value)
    edits.save(row, values, actor=dana, now=timezone.now())


def agency_form(dana, **mapping):
    form = library.add(
        renewal_form.blank(),
        "f.pdf",
        name="JFS",
        programs=["snap"],
        purposes=["renewal"],
        actor=dana,
        now=timezone.now(),
    )
    library.save_mapping(form, mapping, actor=dana, now=timezone.now())
