import io

import pytest
from PIL import Image
from pypdf import PdfReader
from pypdf.generic import StreamObject

from cases.lib.pdf import pages
from cases.lib.pdf.pages import join, split
from cases.lib.refusal import Refusal
from cases.papers.files import prepare
from tests import samples

FONT = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"
FORM = "/Subtype/Form/BBox[0 0 200 200]"
NAMES = ("Rivera", "Nguyen")


def stream(head, data):
    return f"<<{head}/Length {len(data)}>>\nstream\n{data}\nendstream"


def says(text, y=20):
    return f"BT /F 12 Tf 5 {y} Td ({text}) Tj ET"


def written(parts):
    """A PDF of named objects, which refer to each other as @name. The first is the catalog."""
    file, starts = "%PDF-1.7\n", ""
    for number, body in enumerate(parts.values(), 1):
        for name in sorted(parts, key=len, reverse=True):
            body = body.replace(f"@{name}", f"{list(parts).index(name) + 1} 0 R")
        starts += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(parts) + 1
    end = f"trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF\n"
    return f"{file}xref\n0 {size}\n0000000000 65535 f \n{starts}{end}".encode()


def tangled(**changes):
    """Two households' pages, which share every list and point at each other in every way."""
    parts = {
        "root": "<</Type/Catalog/Pages @tree/Metadata @about/Outlines<</First @mark>>"
        "/Names<</EmbeddedFiles<</Names[(all)@file]>>>>/StructTreeRoot<</K @mark>>"
        "/AcroForm<</Fields[@field]/DA(/F 9 Tf)/DR @list>>"
        "/OCProperties<</OCGs[@on @off]/D<</OFF[@off]>>>>>>",
        "tree": "<</Type/Pages/Count 2/Kids[@page0 @page1]/MediaBox[0 0 200 300]/Rotate 90"
        "/Resources @list>>",
        "list": "<</Font<</F @font/T0 @type0/T1 @type1>>/Pattern<</P0 @tile0/P1 @tile1>>"
        "/XObject<</I0 @image0/I#201 @image1/X0 @form0/X1 @form1/Y0 @inner0/Y1 @inner1>>"
        "/ExtGState<</G0<</SMask<</S/Alpha/G @mask0>>>>/G1<</SMask<</S/Alpha/G @mask1>>>>>>"
        "/Properties<</On @on/Off @off>>>>",
        "font": FONT,
        "on": "<</Type/OCG/Name(Layer)>>",
        "off": "<</Type/OCG/Name(Layer)>>",
        "about": stream("", "Rivera and Nguyen"),
        "file": "<</F(Rivera and Nguyen)/EF<</F @about>>>>",
        "mark": "<</Title(Rivera and Nguyen)/Dest[@page0/Fit]/Pg @page1>>",
        "field": "<</FT/Tx/T(Rivera and Nguyen)/Kids[@box0 @box1]>>",
    }
    for n, name in enumerate(NAMES):
        other, image = f"@page{1 - n}", ("/I0", "/I#201")[n]
        parts |= {
            f"page{n}": f"<</Type/Page/Parent @tree/Contents[@start{n} @rest{n}]/B[<</P {other}>>]"
            f"/Thumb @image{1 - n}/PieceInfo<</All @about>>/Annots[@box{n} @note{n} @link{n}]>>",
            f"start{n}": stream("", f"{says(name)} (/X{1 - n}) Tj /X{n}"),
            f"rest{n}": stream(
                "",
                f"Do q /G{n} gs /Pattern cs /P{n} scn 0 100 99 50 re f Q BT /T{n} 9 Tf (a) Tj ET "
                f"/OC /On BDC {says('Shown', 200)} EMC /OC /Off BDC {says('Hidden', 220)} EMC",
            ),
            f"form{n}": stream(f"{FORM}/Resources @list/Metadata @about/Own @file", f"/Y{n} Do"),
            f"inner{n}": stream(FORM, f"{says(name, 40)} 60 0 0 20 0 60 cm {image} Do"),
            f"image{n}": stream(
                "/Subtype/Image/Width 6/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray", name
            ),
            f"mask{n}": stream(f"{FORM}/Group<</S/Transparency>>/Resources @list", says(name, 110)),
            f"tile{n}": stream(
                "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 50 30]/XStep 50/YStep 30"
                "/Resources @list",
                says(name),
            ),
            f"type{n}": "<</Type/Font/Subtype/Type3/FontBBox[0 0 1 1]/FontMatrix[1 0 0 1 0 0]"
            f"/FirstChar 97/LastChar 97/Widths[1]/Encoding<</Differences[97/P]>>"
            f"/CharProcs<</P @glyph{n}>>/Resources @list>>",
            f"glyph{n}": stream("", f"1 0 d0 {image} Do"),
            f"box{n}": f"<</Subtype/Widget/Parent @field/T({n})/V({name})/Rect[90 240 190 260]>>",
            f"note{n}": f"<</Subtype/FileAttachment/FS @file/IRT @note{1 - n}/P {other}"
            f"/Rect[100 0 200 200]/AP<</N @look{n}>>>>",
            f"look{n}": stream(f"{FORM}/Resources @list", says(name, 170)),
            f"link{n}": f"<</Subtype/Link/Rect[0 0 9 9]/Dest[{other}/Fit]/A<</D[{other}/Fit]>>>>",
        }
    return written(parts | changes)


def held(pdf):
    """Every object in the file, decoded, whether or not anything refers to it."""
    reader = PdfReader(io.BytesIO(pdf))
    found = [reader.get_object(number) for number in reader.xref[0]]
    streams = [x.get_data().decode("latin-1") for x in found if isinstance(x, StreamObject)]
    return repr(found) + " ".join(streams)


def look(pdf, index=0):
    return samples.page_image(pdf, index).tobytes()


@pytest.mark.parametrize("algorithm", [None, "RC4-128", "AES-128"])
def test_a_page_looks_the_same_and_holds_nothing_of_another(algorithm):
    scan = tangled()
    if algorithm:
        scan = samples.edited(scan, lambda writer: writer.encrypt("", "owner", algorithm=algorithm))
    assert prepare(scan, "post.pdf").data == scan
    files = split(scan)
    assert files == split(scan)
    for index, file in enumerate(files):
        assert NAMES[1 - index] not in held(file)
        assert held(file).count(NAMES[index]) == 7
        assert look(file) == look(scan, index)
        assert NAMES[index] in samples.page_texts(file)[0]
        assert prepare(file, "page.pdf").data == file


def test_joined_pages_keep_their_own_boxes_and_share_a_font():
    files = split(tangled())
    joined = join(files[::-1], [0, 0])
    assert [look(joined, 1), look(joined, 0)] == [look(file) for file in files]
    assert held(joined).count("Helvetica") == 1
    assert prepare(joined, "paper.pdf").data == joined
    assert split(joined) == files[::-1]


def test_a_turn_is_added_to_the_pages_own():
    joined = join(split(samples.turned_pdf(90)) * 4, [0, 1, 3, -2])
    assert [page.rotation for page in PdfReader(io.BytesIO(joined)).pages] == [90, 180, 0, 270]
    assert look(joined, 1) == look(samples.turned_pdf(180))


def test_an_image_is_neither_compressed_again_nor_repeated():
    scan = samples.encoded(Image.effect_noise((80, 80), 30), "PDF")
    jpeg = PdfReader(io.BytesIO(scan)).pages[0]["/Resources"]["/XObject"]["/image"].get_data()
    assert join(split(scan) * 3, [0, 1, 2]).count(jpeg) == 1


def test_forms_that_draw_each_other_are_copied_once():
    own = f"{FORM}/Resources<</XObject<</A @form0/B @inner0>>>>"
    scan = tangled(form0=stream(own, "/A Do /B Do"), inner0=stream(own, "/B Do /A Do"))
    assert len(split(scan)[0]) < len(scan)


def test_halves_of_one_sheet_are_refused():
    half = "<</Type/Page/Parent @tree/Contents @form0/CropBox[0 {} 200 {}]>>"
    with pytest.raises(Refusal, match="cropped from shared sheets"):
        split(tangled(page0=half.format(0, 150), page1=half.format(150, 300)))


def test_a_page_whose_drawing_cannot_be_read_is_refused():
    scan = tangled(form1=stream(f"{FORM}/Filter/Unheard", "?"))
    with pytest.raises(Refusal, match="cannot be taken apart"):
        split(prepare(scan, "post.pdf").data)


def test_pages_that_each_need_a_copy_of_something_huge_are_refused(monkeypatch):
    monkeypatch.setattr(pages, "_MOST_BYTES", 3000)
    with pytest.raises(Refusal, match="too large to take apart"):
        split(samples.pdf(pages=10))
