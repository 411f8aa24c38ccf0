"""Each word of FormalGeo's language, in a problem whose answer depends on reading it rightly."""

from math import pi, sqrt

import pytest
from clauses import (
    CEVIAN,
    CUT_QUADRILATERAL,
    CUT_TRIANGLE,
    QUADRILATERAL,
    QUADRILATERAL_FAN,
    SECTORS,
    TRIANGLE,
    TRIANGLE_FAN,
    TWO_QUADRILATERALS,
    TWO_TRIANGLES,
    solved,
)
from helpers import ROOT

from hgrdsl.readers.formalgeo.reader import GOALS, STATEMENTS
from hgrdsl.readers.formalgeo.values import MEASURES, OPERATIONS

SIDES = "AB=3 BC=4 CA=6"
FOUR_SIDES = "AB=3 BC=4 CD=5 DA=7"
QUARTER = f"{SECTORS} OA=2 BOA=90"
FOUR_ON_A_CIRCLE = "Cocircular(O,ABCD) IsCentreOfCircle(O,O)"
MEDIANS = (
    "Shape(AB,BO,OA) Shape(OB,BD,DO) Shape(OD,DC,CO) Shape(OC,CA,AO) Collinear(AOD) Collinear(BDC)"
)

CASES = {
    "Shape": (f"{CEVIAN} DAB=20 CAD=30", "CAB", 50),
    "Collinear": ("Collinear(AMB) AM=2 MB=3", "AB", 5),
    "Cocircular": (f"{QUADRILATERAL} Cocircular(O,ABCD) ABC=70", "CDA", 110),
    "Point": ("Point(A) Point(B) AB=2*x AB=6", "Value(x)", 3),
    "Line": ("Line(AB) Line(BC) Line(CA) ABC=50 BCA=60", "CAB", 70),
    "Angle": ("Angle(ABC) ABC=50", "CBA", 310),
    "Polygon": ("Polygon(ABC) ABC=50 BCA=60", "CAB", 70),
    "Circle": ("Circle(O) Equal(RadiusOfCircle(O),3)", "Value(DiameterOfCircle(O))", 6),
    "Arc": ("Arc(OAB) IsCentreOfCircle(P,O) PA=3", "PB", 3),
    "Equal": (f"{TRIANGLE} AB=5 CA=5", "Equal(MeasureOfAngle(ABC),MeasureOfAngle(BCA))", None),
    "Equation": ("Equation(2*x-6)", "Value(x)", 3),
    "Free": ("Equal(Free(x),4)", "Value(2x)", 8),
    "Value": ("AB=3*sqrt(2)", "Value(LengthOfLine(BA))", 3 * sqrt(2)),
    "Relation": (f"{CUT_TRIANGLE} ADE=50 DBC=50", "Relation(ParallelBetweenLine(DE,BC))", None),
    "Add": ("AB=2", "Value(Add(LengthOfLine(AB),3,4))", 9),
    "Sub": ("AB=2", "Value(Sub(LengthOfLine(AB),3))", -1),
    "Mul": ("AB=2", "Value(Mul(LengthOfLine(AB),3,4))", 24),
    "Div": ("AB=2", "Value(Div(LengthOfLine(AB),8))", 0.25),
    "Pow": ("AB=2", "Value(Pow(LengthOfLine(AB),3))", 8),
    "Mod": ("AB=Mod(17,5)", "AB", 2),
    "Sqrt": ("AB=9", "Value(Sqrt(LengthOfLine(AB)))", 3),
    "Sin": ("ABC=30", "Value(Sin(MeasureOfAngle(ABC)))", 0.5),
    "Cos": ("ABC=120", "Value(Cos(MeasureOfAngle(ABC)))", -0.5),
    "Tan": ("ABC=60", "Value(Tan(MeasureOfAngle(ABC)))", sqrt(3)),

    "RightTriangle": ("RightTriangle(ABC) AB=3 BC=4", "AC", 5),
    "IsoscelesTriangle": ("IsoscelesTriangle(ABC) CAB=40", "ABC", 70),
    "IsoscelesRightTriangle": ("IsoscelesRightTriangle(ABC) AB=1", "BC", sqrt(2)),
    "EquilateralTriangle": ("EquilateralTriangle(ABC)", "BCA", 60),
    "Kite": ("Kite(ABCD) AB=2 BC=5", "AD", 2),
    "Parallelogram": ("Parallelogram(ABCD) ABC=70", "BCD", 110),
    "Rhombus": ("Rhombus(ABCD) AB=3", "BC", 3),
    "Rectangle": ("Rectangle(ABCD) AB=3 BC=4", "AC", 5),
    "Square": ("Square(ABCD) AB=1", "BD", sqrt(2)),
    "Trapezoid": ("Trapezoid(ABCD) ABC=70", "DAB", 110),
    "IsoscelesTrapezoid": ("IsoscelesTrapezoid(ABCD) ABC=70", "BCD", 70),
    "RightTrapezoid": ("RightTrapezoid(ABCD) AB=3 AD=4", "BD", 5),

    "IsMidpointOfLine": ("IsMidpointOfLine(M,AB) AB=8", "AM", 4),
    "IsMidpointOfArc": (
        "Cocircular(O,AMB) IsCentreOfCircle(O,O) IsMidpointOfArc(M,OAB) MOA=100",
        "Value(MeasureOfArc(OAB))",
        200,
    ),
    "ParallelBetweenLine": ("ParallelBetweenLine(AB,CD) Line(AC) BAC=70", "ACD", 110),
    "PerpendicularBetweenLine": ("PerpendicularBetweenLine(AO,CO)", "COA", 270),
    "IsPerpendicularBisectorOfLine": (
        f"{CEVIAN} IsPerpendicularBisectorOfLine(AD,CB) AB=5", "AC", 5
    ),
    "IsBisectorOfAngle": ("IsBisectorOfAngle(BD,ABC) ABC=80", "DBC", 40),
    "IsMedianOfTriangle": (f"{CEVIAN} IsMedianOfTriangle(AD,ABC) BC=8", "BD", 4),
    "IsAltitudeOfTriangle": (f"{CEVIAN} IsAltitudeOfTriangle(AD,ABC) ABC=50", "DAB", 40),
    "IsMidsegmentOfTriangle": (f"{CUT_TRIANGLE} IsMidsegmentOfTriangle(DE,ABC) BC=8", "DE", 4),
    "IsCircumcenterOfTriangle": (f"{TRIANGLE_FAN} IsCircumcenterOfTriangle(O,ABC) CAB=50", "COB", 100),
    "IsIncenterOfTriangle": (f"{TRIANGLE_FAN} IsIncenterOfTriangle(O,ABC) CAB=50", "COB", 115),
    "IsCentroidOfTriangle": (f"{MEDIANS} IsCentroidOfTriangle(O,ABC) AD=9", "AO", 6),
    "IsOrthocenterOfTriangle": (f"{MEDIANS} IsOrthocenterOfTriangle(O,ABC) ABC=50", "DAB", 40),
    "CongruentBetweenTriangle": (f"{TWO_TRIANGLES} CongruentBetweenTriangle(ABC,DEF) {SIDES}", "DE", 3),
    "MirrorCongruentBetweenTriangle": (f"MirrorCongruentBetweenTriangle(ABC,DEF) {SIDES}", "DE", 6),
    "SimilarBetweenTriangle": (f"SimilarBetweenTriangle(ABC,DEF) {SIDES} EF=8", "DE", 6),
    "MirrorSimilarBetweenTriangle": (f"MirrorSimilarBetweenTriangle(ABC,DEF) {SIDES} EF=8", "DE", 12),
    "IsAltitudeOfQuadrilateral": (
        "Parallelogram(ABCD) Collinear(AED) Collinear(BFC) IsAltitudeOfQuadrilateral(EF,ABCD) EF=3 BC=5",
        "Value(AreaOfQuadrilateral(ABCD))",
        15,
    ),
    "IsMidsegmentOfQuadrilateral": (
        f"{CUT_QUADRILATERAL} Trapezoid(ABCD) IsMidsegmentOfQuadrilateral(EF,ABCD) AD=4 BC=8", "EF", 6
    ),
    "IsCircumcenterOfQuadrilateral": (
        f"{QUADRILATERAL_FAN} IsCircumcenterOfQuadrilateral(O,ABCD) ABC=80", "CDA", 100
    ),
    "IsIncenterOfQuadrilateral": (
        f"{QUADRILATERAL_FAN} IsIncenterOfQuadrilateral(O,ABCD) BOA=80", "DOC", 100
    ),
    "CongruentBetweenQuadrilateral": (
        f"{TWO_QUADRILATERALS} CongruentBetweenQuadrilateral(ABCD,EFGH) {FOUR_SIDES}", "FG", 4
    ),
    "MirrorCongruentBetweenQuadrilateral": (
        f"MirrorCongruentBetweenQuadrilateral(ABCD,EFGH) {FOUR_SIDES}", "FG", 5
    ),
    "SimilarBetweenQuadrilateral": (f"SimilarBetweenQuadrilateral(ABCD,EFGH) {FOUR_SIDES} EF=6", "FG", 8),
    "MirrorSimilarBetweenQuadrilateral": (
        f"MirrorSimilarBetweenQuadrilateral(ABCD,EFGH) {FOUR_SIDES} EF=14", "FG", 10
    ),
    "CongruentBetweenArc": (f"{FOUR_ON_A_CIRCLE} CongruentBetweenArc(OAB,OCD) BOA=40", "DOC", 40),
    "SimilarBetweenArc": ("SimilarBetweenArc(OAB,OCD) IsCentreOfCircle(O,O) OA=3", "OD", 3),
    "IsDiameterOfCircle": (f"{TRIANGLE} Cocircular(O,ABC) IsDiameterOfCircle(AB,O) ABC=35", "CAB", 55),
    "IsTangentOfCircle": (
        "Cocircular(O,A) IsCentreOfCircle(O,O) IsTangentOfCircle(PA,O) OA=5 PA=12", "OP", 13
    ),
    "IsCentreOfCircle": ("Cocircular(O,AB) IsCentreOfCircle(P,O) PA=3", "PB", 3),

    "LengthOfLine": ("Equal(LengthOfLine(AB),2*x+1) BA=7", "Value(x)", 3),
    "MeasureOfAngle": ("ABC=200", "Value(MeasureOfAngle(CBA))", 160),
    "PerimeterOfTriangle": (SIDES, "Value(PerimeterOfTriangle(ABC))", 13),
    "AreaOfTriangle": ("AB=13 BC=14 CA=15", "Value(AreaOfTriangle(ABC))", 84),
    "HeightOfTriangle": ("AB=13 BC=14 CA=15", "Value(HeightOfTriangle(ABC))", 12),
    "RatioOfSimilarTriangle": (
        "SimilarBetweenTriangle(ABC,DEF) BC=3 EF=6", "Value(RatioOfSimilarTriangle(ABC,DEF))", 0.5
    ),
    "RatioOfMirrorSimilarTriangle": (
        "MirrorSimilarBetweenTriangle(ABC,DEF) Equal(RatioOfMirrorSimilarTriangle(ABC,DEF),2) CA=6", "DE", 3
    ),
    "PerimeterOfQuadrilateral": (FOUR_SIDES, "Value(PerimeterOfQuadrilateral(ABCD))", 19),
    "AreaOfQuadrilateral": ("Rectangle(ABCD) AB=3 BC=4", "Value(AreaOfQuadrilateral(ABCD))", 12),
    "HeightOfQuadrilateral": (
        "Trapezoid(ABCD) Equal(HeightOfQuadrilateral(ABCD),3) AD=4 BC=8",
        "Value(AreaOfQuadrilateral(ABCD))",
        18,
    ),
    "RatioOfSimilarQuadrilateral": (
        "SimilarBetweenQuadrilateral(ABCD,EFGH) CD=3 GH=6",
        "Value(RatioOfSimilarQuadrilateral(ABCD,EFGH))",
        0.5,
    ),
    "RatioOfMirrorSimilarQuadrilateral": (
        "MirrorSimilarBetweenQuadrilateral(ABCD,EFGH) CD=3 FG=6",
        "Value(RatioOfMirrorSimilarQuadrilateral(ABCD,EFGH))",
        0.5,
    ),
    "LengthOfArc": (QUARTER, "Value(LengthOfArc(OBA))", 3 * pi),
    "MeasureOfArc": (QUARTER, "Value(MeasureOfArc(OAB))", 90),
    "RatioOfSimilarArc": (f"{FOUR_ON_A_CIRCLE} BOA=40 DOC=80 OA=1", "Value(RatioOfSimilarArc(OAB,OCD))", 0.5),
    "RadiusOfCircle": (QUARTER, "Value(RadiusOfCircle(O))", 2),
    "DiameterOfCircle": (QUARTER, "Value(DiameterOfCircle(O))", 4),
    "PerimeterOfCircle": ("Equal(RadiusOfCircle(O),3)", "Value(PerimeterOfCircle(O))", 6 * pi),
    "AreaOfCircle": ("Equal(RadiusOfCircle(O),3)", "Value(AreaOfCircle(O))", 9 * pi),
    "PerimeterOfSector": (QUARTER, "Value(PerimeterOfSector(OAB))", 4 + pi),
    "AreaOfSector": (QUARTER, "Value(AreaOfSector(OBA))", 3 * pi),
}  # fmt: skip


@pytest.mark.parametrize("word", CASES)
def test_a_word_means_what_formalgeo_says(word, pool):
    clauses, goal, value = CASES[word]
    assert f"{word}(" in clauses + goal
    solution = solved(clauses, goal, pool)
    assert (solution.status, solution.value) == ("solved", value and pytest.approx(value))


def test_every_word_has_a_case_and_is_documented():
    assert {*STATEMENTS, *GOALS, *MEASURES, *OPERATIONS} == CASES.keys()
    page = (ROOT / "docs/formalgeo.md").read_text(encoding="utf-8")
    assert [word for word in CASES if f"`{word}" not in page] == []
