"""Figures in FormalGeo's language, with clauses parted by spaces."""

import re

import hgrdsl

TRIANGLE = "Shape(AB,BC,CA)"
TWO_TRIANGLES = "Shape(AB,BC,CA) Shape(DE,EF,FD)"
QUADRILATERAL = "Shape(AB,BC,CD,DA)"
TWO_QUADRILATERALS = "Shape(AB,BC,CD,DA) Shape(EF,FG,GH,HE)"
CEVIAN = "Shape(AB,BD,DA) Shape(AD,DC,CA) Collinear(BDC)"
CUT_TRIANGLE = "Shape(AD,DE,EA) Shape(DB,BC,CE,ED) Collinear(ADB) Collinear(AEC)"
CUT_QUADRILATERAL = "Shape(AE,EF,FD,DA) Shape(EB,BC,CF,FE) Collinear(AEB) Collinear(DFC)"
TRIANGLE_FAN = "Shape(OA,AB,BO) Shape(OB,BC,CO) Shape(OC,CA,AO)"
QUADRILATERAL_FAN = "Shape(OA,AB,BO) Shape(OB,BC,CO) Shape(OC,CD,DO) Shape(OD,DA,AO)"
SECTORS = "Shape(OA,OAB,BO) Shape(OB,OBA,AO) Cocircular(O,AB) IsCentreOfCircle(O,O)"


def problem(clauses, goal):
    """`AB=3` and `ABC=30` are short for a length and an angle, and so is a goal of capitals."""

    def measure(points):
        return f"LengthOfLine({points})" if len(points) == 2 else f"MeasureOfAngle({points})"

    written = re.sub(r"(\w+)=(\S+)", lambda m: f"Equal({measure(m[1])},{m[2]})", clauses)
    asked = f"Value({measure(goal)})" if goal.isupper() else goal
    return {"text_cdl": written.split(), "goal_cdl": asked}


def solved(clauses, goal, pool):
    return hgrdsl.solve(hgrdsl.read_problem(problem(clauses, goal)), pool)
