from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils import timezone

from caseboard.management.base import CaseboardCommand, read_file
from cases.lib.install_hints import install_command
from cases.papers.limits import MAX_SCAN_BYTES
from cases.papers.reading.quality import PROBLEMS
from cases.papers.reading.reader import Reading, photo_problem, read_papers


class Command(CaseboardCommand):
    help = "Show what the reader finds in each paper of a file. Nothing is stored."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="text, a PDF, a fax or a photo")
        parser.add_argument("--json", action="store_true")

    def run(self, **options: Any) -> None:
        data = read_file(options["file"], MAX_SCAN_BYTES)
        papers = read_papers(data, options["file"].name, timezone.localdate(), self.stderr.write)
        first, several = papers[0][1], len(papers) > 1
        if any(reading.ocr_missing for _, reading in papers):
            self.stderr.write(f"To read photos and scans, run: {install_command('ocr')}")
        if not several and (problem := photo_problem(data)):
            first.warn("photo", PROBLEMS[problem])
        for number, (_, reading) in enumerate(papers, 1):
            for warning in reading.warnings:
                self.stderr.write(f"Paper {number}: " * several + warning.message)
        if options["json"]:
            each = [_in_full(reading) | {"pages": pages} for pages, reading in papers if pages]
            self.print_json(_in_full(first) | {"papers": each})
            return
        for number, (pages, reading) in enumerate(papers, 1):
            if several:
                self.stdout.write("\n" * (number > 1) + f"Paper {number} of {len(papers)}")
            found = {"pages": list(map(str, pages)) * several} | _found(reading)
            for key, value in (found | {"kind": reading.kind or "not sure"}).items():
                if value:
                    shown = ", ".join(value) if isinstance(value, list) else value
                    self.stdout.write(f"{key.replace('_', ' ').capitalize():16}{shown}")


def _found(reading: Reading) -> dict[str, Any]:
    return reading.plain() | {
        "notice_kind": reading.notice_kind,
        "case_numbers": reading.case_numbers,
        "scam": reading.scam,
    }


def _in_full(reading: Reading) -> dict[str, Any]:
    full = reading.to_json()
    places = {key: value["places"] for key, value in full["values"].items()}
    extra = {key: full[key] for key in ("warnings", "ocr_missing")}
    return _found(reading) | extra | {"turns": reading.turns, "places": places}
