"""Writes a PDF from numbered objects, with no date or id: the same objects give the same bytes."""

import io
from collections.abc import Iterable, Mapping

_TREE = b"1 0 R"


def array(items: Iterable[bytes]) -> bytes:
    return b"[%b]" % b" ".join(items)


def dictionary(pairs: Mapping[bytes, bytes]) -> bytes:
    return b"<<%b>>" % b" ".join(b"%b %b" % pair for pair in sorted(pairs.items()))


def stream(head: Mapping[bytes, bytes], data: bytes) -> bytes:
    sized = dictionary({**head, b"/Length": b"%d" % len(data)})
    return b"%b\nstream\n%b\nendstream" % (sized, data)


class Objects:
    def __init__(self) -> None:
        self.pages: list[bytes] = []
        self._bodies = [b""]
        self._shared: dict[bytes, bytes] = {}

    def add(self, body: bytes) -> bytes:
        """The reference to a new object."""
        self._bodies.append(body)
        return b"%d 0 R" % len(self._bodies)

    def share(self, body: bytes) -> bytes:
        """The reference to the one copy of this object."""
        if body not in self._shared:
            self._shared[body] = self.add(body)
        return self._shared[body]

    def add_page(self, page: Mapping[bytes, bytes]) -> None:
        self.pages.append(self.add(dictionary({**page, b"/Type": b"/Page", b"/Parent": _TREE})))

    def finish(self, catalog: Mapping[bytes, bytes]) -> bytes:
        self._bodies[0] = b"<</Type/Pages/Count %d/Kids%b>>" % (len(self.pages), array(self.pages))
        root = self.add(dictionary({**catalog, b"/Type": b"/Catalog", b"/Pages": _TREE}))
        file, starts = io.BytesIO(), []
        file.write(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")
        for number, body in enumerate(self._bodies, 1):
            starts.append(b"%010d 00000 n \n" % file.tell())
            file.writelines((b"%d 0 obj\n" % number, body, b"\nendobj\n"))
        table, size = file.tell(), len(starts) + 1
        file.write(b"xref\n0 %d\n0000000000 65535 f \n%b" % (size, b"".join(starts)))
        file.write(b"trailer\n<</Size %d/Root %b>>\nstartxref\n%d\n%%%%EOF\n" % (size, root, table))
        return file.getvalue()
