import pytest

from catalog.rules.errors import InputError
from catalog.text import decode, decode_with_guess

pytestmark = pytest.mark.database_free


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_no_guess(encoding):
    assert decode_with_guess("Name,Cost\r\nÉclaireur,4".encode(encoding)) == ("Name,Cost\nÉclaireur,4", "")


@pytest.mark.parametrize(
    ("name", "page"), [("Łucznik książęcy", 1250), ("Тяжёлая пехота", 1251), ("Größerer Jäger", 1252)]
)
def test_a_code_page_is_read_and_named(name, page):
    text, guess = decode_with_guess(f"Name,Cost\n{name},4".encode(f"cp{page}"))
    assert text == f"Name,Cost\n{name},4" and guess.startswith(f"Windows-{page}")


def test_the_only_accent_may_come_late():
    assert decode(b"Pikeman,4\n" * 30_000 + "Légionnaire,5".encode("cp1252")).endswith("Légionnaire,5")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_terminals_colours_do_not_make_a_short_text_binary(encoding):
    assert decode("\x1b[1;32mName\x1b[0m,Cost\nJäger,4".encode(encoding)) == "Name,Cost\nJäger,4"


def test_a_picture_is_not_text():
    with pytest.raises(InputError, match="not text"):
        decode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
