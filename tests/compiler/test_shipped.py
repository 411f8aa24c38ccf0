from dataclasses import replace

from hgrdsl.compiler.loading import sound_library, with_bundled
from hgrdsl.compiler.shipped import SHIPPED, as_shipped, shipped_pool


def test_the_shipped_pool_is_what_the_compiler_makes(request):
    compiled = as_shipped(sound_library((), bundled=True).pool, with_bundled(()))
    if request.config.getoption("--bless"):
        SHIPPED.write_bytes(compiled)
    is_current = SHIPPED.read_bytes() == compiled
    assert is_current, "run `scripts/test --bless tests/compiler/test_shipped.py`"


def test_it_is_not_used_for_edited_sources():
    first, *others = sources = with_bundled(())
    assert "pythagoras" in shipped_pool(sources).by_name
    assert shipped_pool([replace(first, text=first.text + "\n# edited"), *others]) is None


def test_a_first_answer_compiles_nothing(hgrc, tmp_path, monkeypatch):
    monkeypatch.setenv("HGRDSL_CACHE", str(tmp_path))
    assert hgrc("solve", "--text", "A square has side 3. Find its area.").exit_code == 0
    assert not [path for path in tmp_path.iterdir() if path.stat().st_size > 100_000]
