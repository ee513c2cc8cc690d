"""From a case to its stored packet: only the documents that this obligation needs."""

from datetime import datetime

from cases.interview import signed_answers
from cases.ledger.casefile import Case
from cases.lib import storage
from cases.lib.refusal import Refusal
from cases.models import Document, Packet
from cases.packets import cover_facts, cover_figures, plain_forms, portal_files
from cases.packets.agency_forms import prefill
from cases.packets.form_heading import filer, on_one_letter
from cases.packets.render import render_packet
from cases.packets.spec import ChecklistItem, Enclosure, PacketSpec
from cases.packets.translating import language_of
from cases.rules import cost_proofs
from cases.rules.advice import unfigured_pay
from cases.rules.facts import Paper
from cases.rules.names import DOCUMENT_KINDS, NEEDS
from cases.rules.proofs import Proof
from cases.rules.words import say

_PDF = "application/pdf"


def draft(case: Case, now: datetime) -> Packet:
    """Stores the PDF and returns its row unsaved, to be saved with the decision to file it."""
    verdict, row = case.verdict, case.enrollment
    if verdict.question is None or verdict.question.kind != "file_packet":
        raise Refusal("This case is not ready for a packet: a person must decide something first.")
    documents = list(dict.fromkeys(p.id for proof in verdict.proofs for p in proof.papers))
    rendered = render_packet(_spec(case, documents))
    name, digest = storage.keep("packets", rendered.data, "pdf")
    return Packet(
        enrollment=row,
        cycle=row.cycle,
        obligation=verdict.obligation_key,
        fingerprint=verdict.fingerprint,
        file=name,
        sha256=digest,
        pages=rendered.pages,
        documents=documents,
        warnings=[
            *_to_sign_first(case),
            *_signed_too_soon(case),
            *(text for text, _ in unfigured_pay(verdict)),
            *rendered.warnings,
        ],
        plain=_is_plain(case),
        drafted_at=now,
    )


def _signed_too_soon(case: Case) -> list[str]:
    changed = "; ".join(signed_answers.outdated(case))
    text = f"This has changed since they signed: {changed}. Check that the form is still true."
    return [text] if changed and not case.verdict.matter else []


def _spec(case: Case, document_ids: list[int]) -> PacketSpec:
    verdict, row = case.verdict, case.enrollment
    assert verdict.obligation is not None
    enclosures, checklist = _contents(case, document_ids)
    remarks = cover_facts.remarks(case)
    if _we_sign(case):
        remarks.append(
            say("The household has named us its representative, and we sign the form for it.")
        )
    site = row.household.site
    language, filing = language_of(row.household.language), say(verdict.obligation.title)
    return PacketSpec(
        title=say("{program} {filing}", program=case.facts.program_name, filing=filing),
        case_number=row.case_number,
        cover=cover_facts.heading(case),
        prepared_by=", ".join(filter(None, [site.name, site.address, site.phone])),
        checklist=tuple(checklist),
        income=cover_figures.income(case),
        enclosures=tuple(enclosures),
        remarks=tuple(remarks),
        max_bytes=portal_files.limit(case),
        household=cover_facts.household(case, language),
        income_note=cover_figures.income_note(case),
        budget=cover_figures.budget(case),
        language=language,
    )


def _contents(case: Case, document_ids: list[int]) -> tuple[list[Enclosure], list[ChecklistItem]]:
    verdict = case.verdict
    by_id = {document.pk: document for document in case.documents}
    # One file that serves two needs goes in once.
    files = {by_id[pk].sha256: by_id[pk] for pk in reversed(document_ids)}
    order = list(dict.fromkeys(by_id[pk].sha256 for pk in document_ids))
    enclosures, checklist = [], []
    if _we_sign(case):
        enclosures.append(Enclosure(say("Form"), prefill.form_to_sign(case).data, _PDF))
        checklist.append(ChecklistItem(say("Form"), (0,), say("For the representative to sign")))
    position = {digest: number for number, digest in enumerate(order, len(enclosures))}
    enclosures += [_enclosure(files[digest]) for digest in order]
    checklist += [
        _item(proof, [position[by_id[paper.id].sha256] for paper in proof.papers])
        for proof in verdict.proofs
    ]
    checklist += [
        ChecklistItem(say(NEEDS[x.need]), optional=True)
        for x in cost_proofs.to_follow(case.facts, verdict, case.today)
    ]
    if verdict.denial:
        keep, title = case.today <= verdict.denial.keep_by, say("Hearing request")
        request = plain_forms.hearing_request(
            filer(case, on_one_letter(case)), verdict.denial.mailed, verdict.denial.reason, keep
        )
        enclosures.append(Enclosure(title, request, _PDF))
        checklist.append(ChecklistItem(title, (len(enclosures) - 1,), say("To be signed")))
    if asked := verdict.request:
        page = plain_forms.request(filer(case, on_one_letter(case)), asked.title, asked.paragraphs)
        enclosures.append(Enclosure(asked.title, page, _PDF))
        checklist.insert(0, ChecklistItem(asked.title, (len(enclosures) - 1,), say("To be signed")))
    return enclosures, checklist


def _enclosure(x: Document) -> Enclosure:
    kind = say(DOCUMENT_KINDS[x.kind])
    label = say("{what}, {day:%m/%d/%Y}", what=kind, day=x.dated) if x.dated else kind
    return Enclosure(label, storage.read(x.file, x.sha256, f"“{x}”"), x.media_type)


def _item(proof: Proof, positions: list[int]) -> ChecklistItem:
    signed = proof.need == "signed_form" and proof.papers
    label = say(DOCUMENT_KINDS[proof.papers[0].kind]) if signed else proof.label
    note = say("More to follow") if proof.papers else ""
    return ChecklistItem(
        label, tuple(dict.fromkeys(positions)), note if proof.gap else "", proof.optional
    )


def _signed(case: Case) -> list[Paper]:
    return [paper for x in case.verdict.proofs if x.need == "signed_form" for paper in x.papers]


def _we_sign(case: Case) -> bool:
    return any(paper.kind == "representative_designation" for paper in _signed(case))


def _is_plain(case: Case) -> bool:
    """Whether what is signed is our own statement, with no form of the agency's beside it."""
    if _we_sign(case):
        return prefill.agency_form(case) is None
    return {paper.plain for paper in _signed(case)} == {True}


def _to_sign_first(case: Case) -> list[str]:
    form = "Sign the form in this packet, as the household's representative, before filing."
    hearing = "The hearing request in this packet must be signed before it is filed."
    request = "The request in this packet is for the household to sign before it is filed."
    held = {form: _we_sign(case), hearing: case.verdict.denial, request: case.verdict.request}
    return [warning for warning, is_held in held.items() if is_held]
