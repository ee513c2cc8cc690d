import pytest

from cases.lib.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_in_any_script_are_read_as_saved(encoding):
    text = "name\nMarisol Peña\n" + "陈淑芬,黄嘉懿\n" * 5
    assert decode(text.encode(encoding)) == text


def test_windows_text_is_read_as_saved():
    assert decode("Peña, O’Dell".encode("cp1252")) == "Peña, O’Dell"
