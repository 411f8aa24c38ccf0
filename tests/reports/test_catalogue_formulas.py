"""The catalogue sets comparisons as mathematics."""

from xml.etree import ElementTree

from helpers import ROOT

from hgrdsl.reports.mathml import statement_html


def set_in(theorem):
    html = "".join(statement_html(term, theorem.sorts) for term in theorem.statements())
    return ElementTree.fromstring(f"<p>{html.replace('<br>', '<br/>')}</p>")


def test_every_bundled_statement_is_well_formed_and_has_no_loose_text(library):
    for theorem in library.theorems.values():
        for math in set_in(theorem).iter("math"):
            for element in math.iter():
                is_token = element.tag in ("mi", "mn", "mo", "mtext")
                assert is_token or not (element.text or "").strip(), theorem.name
                assert element is math or not (element.tail or "").strip(), theorem.name


def test_names_powers_fractions_and_sums_are_set(library):
    formula, meaning = set_in(library.theorems["heron"]).iter("math")
    assert "".join(formula.itertext()) == "area(ABC)2 = s · (s − BC) · (s − CA) · (s − AB)"
    assert formula.find("msup") is not None
    assert ["".join(half.itertext()) for half in meaning.find("mfrac")] == ["BC + CA + AB", "2"]
    [perimeter] = set_in(library.theorems["polygon_perimeter"]).iter("math")
    assert "".join(perimeter.itertext()) == "perimeter(p) = ∑A, B in pAB"


def test_a_measure_has_an_entry(hgrc, tmp_path):
    assert hgrc("doc", ROOT / "theorems/polygon_counts.hgm", "-o", tmp_path).exit_code == 0
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert '<article id="define-regular_exterior_angle">' in page
    assert "<mfrac><mrow><mn>360</mn></mrow><mrow><mi>sides(p)</mi></mrow></mfrac>" in page
