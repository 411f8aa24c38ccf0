"""Reading and writing files."""

import codecs
import json
import stat

import pytest

import hgrdsl
from hgrdsl.compiler.atomic_write import write_file
from hgrdsl.compiler.source import MOST_BYTES, encode_like, open_text, read_text

ENCODINGS = {
    name: (b"", name)
    for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
} | {"marked utf-16-be": (codecs.BOM_UTF16_BE, "utf-16-be")}
TEXTS = [
    "find x",
    "find 2²\n",
    "find 30°",
    "given\xa0{\xa0x\xa0=\xa02×3\xa0}\nfind x\n",
    '{"point_positions":{"A":[10.5,200.25],"B":[100.125,20.5]}}',
    "# Größe\n" + "\n" * 300_000 + "find 1",
    "\n" * 300_000 + "find 1 # 30°\n",
]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ENCODINGS)
def test_text_is_read_exactly_and_written_back_alike(name, ending, tmp_path):
    (mark, encoding), path = ENCODINGS[name], tmp_path / "p.hgp"
    for text in TEXTS:
        path.write_bytes(data := mark + text.replace("\n", ending).encode(encoding))
        assert read_text(path) == text
        with open_text(path) as file:
            assert file.read() == text
        assert encode_like(text, path) == data


def test_a_stream_may_turn_from_ascii_to_utf_8_far_in(tmp_path):
    line = json.dumps({"id": "x" * 1000}) + "\n"
    path = tmp_path / "p.jsonl"
    path.write_text(line * (MOST_BYTES // 1000) + "π", encoding="utf-8")
    with open_text(path) as file:
        assert file.readlines()[-1] == "π"


def test_a_write_follows_links_keeps_permissions_and_leaves_no_draft(tmp_path):
    write_file(target := tmp_path / "new" / "file", b"one")
    (plain := tmp_path / "plain").write_bytes(b"")
    assert target.stat().st_mode == plain.stat().st_mode
    target.chmod(0o640)
    (link := tmp_path / "link").symlink_to(target)
    write_file(link, b"two")
    assert (target.read_bytes(), stat.S_IMODE(target.stat().st_mode)) == (b"two", 0o640)
    assert list(target.parent.iterdir()) == [target]
    with pytest.raises(hgrdsl.UnreadableFileError, match="cannot be written"):
        write_file(target / "below a file", b"")
