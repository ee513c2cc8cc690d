"""How many papers are cut at exactly the right pages, in scans assembled from specimens.

    python -m tests.benchmarks.cutting FOLDER... --cache FOLDER [--forms text images]

A folder's specimens are those in its labels.json or, with none, its text files and PDFs. Each is
one paper. Every page is seen once and kept in the cache, then shuffled into many scans. A photo
has no text layer, so it is read by OCR in both forms.
"""

import argparse
import hashlib
import io
import json
import random
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

from PIL import Image
from pypdf import PdfReader, PdfWriter
from reportlab.lib.utils import simpleSplit

sys.path.insert(0, str(Path(__file__).parents[2]))

from cases.lib.page_layout import Page
from cases.papers.reading import files
from cases.papers.reading.cutting import propose
from cases.papers.reading.pdfs import pdf_picture
from cases.papers.reading.reader import see
from cases.papers.text_files import as_pdf
from tests.cases.papers.reading import copier
from tests.cases.papers.reading.papers import pdf
from tests.cases.papers.reading.photos import saved

SETTINGS = ("as stored", "unnumbered", "numbered", "half pages")
BACKS = ("none", "every page", "two-sided", "mixed")
NUMBERS = ("Page {} of {}", "Page {}", "- {} -", "{}", "{}/{}", "Página {} de {}")
PAPERS_IN_A_SCAN = 12


def specimens(folder):
    if (labels := folder / "labels.json").exists():
        return [folder / entry["file"] for entry in json.loads(labels.read_text(encoding="utf-8"))]
    return sorted(path for path in folder.iterdir() if path.suffix in (".txt", ".pdf"))


def typeset(text, setting, dice):
    """In large type with deep margins, so that most letters run to two or three pages."""
    font, size = dice.choice(["Helvetica", "Times-Roman"]), dice.choice([11, 12, 13])
    leading = size * dice.uniform(1.3, 1.8)
    rows = []
    for line in text.strip().splitlines():
        fits = len(simpleSplit(line, font, size, 490)) < 2 and "   " in line
        rows += [line] if fits else simpleSplit(line, font, size, 490) or [""]
    depth = (300, 450) if setting == "half pages" else (520, 640)
    numbered = setting == "numbered"
    each = int(dice.randint(*depth) / leading)
    sheets = [rows[start : start + each] for start in range(0, len(rows), each)]
    pages = [[(60, 80 + leading * n, row) for n, row in enumerate(sheet)] for sheet in sheets]
    form, place = dice.choice(NUMBERS), dice.choice([(290, 760), (490, 760), (490, 45)])
    for number, page in list(enumerate(pages, 1))[dice.random() < 0.3 :] if numbered else []:
        page.append((*place, form.format(number, len(pages))))
    return pdf(*pages, font=font, size=size, invariant=True)


@cache
def sheets(path, setting):
    """Its pages, each as a file."""
    data = path.read_bytes()
    if files.file_type(data) == "picture":
        return [saved(files.picture(data), "PDF", resolution=200, quality=90)]
    if files.file_type(data) == "text":
        dice = random.Random(path.name + setting)
        stored = setting == "as stored"
        data = as_pdf(data)[0] if stored else typeset(data.decode(), setting, dice)
    return [bound([page]) for page in PdfReader(io.BytesIO(data)).pages]


def bound(pages):
    writer, file = PdfWriter(), io.BytesIO()
    for page in pages:
        writer.add_page(page)
    writer.write(file)
    return file.getvalue()


def scanned(picture, seed):
    turns = random.Random(seed).choice([0] * 7 + [1, 2, 3])
    return saved(copier.copied(picture, seed, turns), "PDF", resolution=150, quality=60)


def front(path, setting, index, form):
    sheet = sheets(path, setting)[index]
    return sheet if form == "text" else scanned(pdf_picture(sheet, 1, 1650), f"{path.name}{index}")


def blank_back(seed, form):
    if form == "text":
        return pdf([])
    words = "\n".join(["Your benefits will end unless you send the form. " * 2] * 40)
    printed = copier.written(Image.new("L", copier.SHEET, 255), words, (120, 150))
    return scanned(copier.back(seed, printed), seed)


@cache
def seen_back(seed, form):
    return see(blank_back(seed, form))


@cache
def seen_front(path, setting, index, form, folder):
    key = hashlib.sha256(path.read_bytes() + f"{setting}{index}{form}".encode()).hexdigest()[:16]
    if not (kept := folder / f"{path.stem}-{key}.json").exists():
        kept.write_text(json.dumps(see(front(path, setting, index, form)).to_json()))
    return Page.from_json(json.loads(kept.read_text()))


def assemble(paths, form, backs, dice):
    """For each page of a scan: a front as (path, setting, index, form), or a blank back's seed."""
    scan = []
    for path in paths:
        # As images a letter keeps one setting, to spare OCR.
        kept = random.Random(path.name).choice(SETTINGS[:3])
        setting = dice.choice(SETTINGS) if form == "text" else kept
        setting *= path.suffix == ".txt"
        count = len(sheets(path, setting))
        way = dice.choice(BACKS[1:3]) if backs == "mixed" else backs
        for index in range(count):
            scan.append(
                (path, setting, index, form if path.suffix in (".txt", ".pdf") else "images")
            )
            if way == "every page" or (way == "two-sided" and index == count - 1 and count % 2):
                scan.append(dice.randrange(24))
    return scan


def true_papers(scan):
    papers = {}
    for number, side in enumerate(scan, 1):
        if isinstance(side, tuple):
            papers.setdefault(side[0], []).append(number)
    return papers


def measure(paths, form, backs, options):
    tally, misses = Counter(), Counter()
    for seed in range(options.shuffles):
        dice = random.Random(seed)
        order = dice.sample(paths, len(paths))
        for start in range(0, len(order), PAPERS_IN_A_SCAN):
            scan = assemble(order[start : start + PAPERS_IN_A_SCAN], form, backs, dice)
            seen = [
                seen_front(*side, options.cache)
                if isinstance(side, tuple)
                else seen_back(side, form)
                for side in scan
            ]
            proposed = propose([replace(page, number=n) for n, page in enumerate(seen, 1)])
            truth = true_papers(scan)
            for path, numbers in truth.items():
                tally["papers"] += 1
                tally["right"] += numbers in proposed
                name = f"{path.name} {scan[numbers[0] - 1][1]}"
                for paper in proposed:
                    if paper[0] in numbers[1:]:
                        misses[f"{name}: cut before its page {numbers.index(paper[0]) + 1}"] += 1
                    if numbers[0] in paper[1:]:
                        misses[f"{name}: joined to the paper before"] += 1
                if any(seen[number - 1].blank for number in numbers):
                    misses[f"{name}: a page was taken for blank"] += 1
            tally["proposed"] += len(proposed)
            tally["joined"] += sum(
                sum(bool({*paper} & {*numbers}) for numbers in truth.values()) > 1
                for paper in proposed
            )
    print(
        f"{form:8}{backs:12}{tally['right'] / tally['papers']:7.1%} of {tally['papers']} right; "
        f"{tally['joined']} of {tally['proposed']} proposed join two specimens",
        flush=True,
    )
    return misses


def write_scan(paths, form, backs, file):
    dice = random.Random(0)
    scan = assemble(dice.sample(paths, len(paths)), form, backs, dice)
    sides = [front(*side) if isinstance(side, tuple) else blank_back(side, form) for side in scan]
    file.write_bytes(bound(PdfReader(io.BytesIO(side)).pages[0] for side in sides))
    print(json.dumps({path.name: numbers for path, numbers in true_papers(scan).items()}))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--cache", type=Path, required=True, help="where seen pages are kept")
    parser.add_argument(
        "--forms", nargs="+", choices=["text", "images"], default=["text", "images"]
    )
    parser.add_argument("--backs", nargs="+", choices=BACKS, default=BACKS)
    parser.add_argument("--shuffles", type=int, default=10)
    parser.add_argument("--misses", action="store_true", help="list them")
    parser.add_argument("--write", type=Path, help="only save one scan of them all, as this PDF")
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    paths = [path for folder in options.folders for path in specimens(folder)]
    if options.write:
        write_scan(paths, options.forms[0], options.backs[0], options.write)
        return
    for form in options.forms:
        misses = sum((measure(paths, form, backs, options) for backs in options.backs), Counter())
        for miss, count in misses.most_common() if options.misses else []:
            print(f"{count:5} {miss}")


if __name__ == "__main__":
    main()
