"""The proofs that a letter asks for. A list that may be short or too long is only offered."""

from cases.lib.page_layout import Page
from cases.lib.readings import Found, Place, Reading
from cases.papers.reading.letter_text import as_one_page
from cases.papers.reading.proof_lists import walk
from cases.papers.reading.proof_tally import Tally
from cases.papers.reading.proof_words import OTHER, UNCLEAR


def read_proofs(pages: list[Page], reading: Reading) -> None:
    is_done = reading.notice_kind in ("approval", "denial") and "due_date" not in reading.values
    tally = Tally(is_decided=is_done or reading.notice_kind in ("overpayment", "shutoff"))
    walk(as_one_page(pages), tally)
    if other := tally.asked.get(OTHER):
        message = f'It also asks for something else, at "{_quoted(other)}". See the letter.'
        reading.warn("asks_more", message)
    if not (doubt := _doubt(tally, reading.notice_kind)):
        reading.put("proofs", _listed(tally.asked))
        return
    reading.warn(*doubt, "proofs")
    if not tally.ticks_unclear and (likely := _listed(tally.unsure | tally.asked)).value:
        reading.put("likely_proofs", likely)


def _doubt(tally: Tally, purpose: str | None) -> tuple[str, str] | None:
    if tally.ticks_unclear:
        return "ticks_unclear", "The ticks on this list could not be read. Check them."
    if unsure := [place for kind, place in tally.unsure.items() if kind != OTHER]:
        return "list_unsure", f'Check this list against the letter, at "{_quoted(unsure[0])}".'
    if tally.count < tally.promised:
        return "list_unsure", "The letter may ask for more than is ticked here. Check it."
    if purpose == "proofs" and not tally.asked:
        return "no_list", "What it asks for could not be told. Tick it in."
    return None


def _listed(places: dict[str, Place]) -> Found:
    kinds = sorted(places.keys() - {OTHER, UNCLEAR})
    return Found(kinds, [places[kind] for kind in kinds])


def _quoted(place: Place) -> str:
    return place.text.strip(".,;:")
