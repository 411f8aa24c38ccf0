"""Each construction of English, in sentences written for it."""

import pytest

import hgrdsl

NESTED = {
    "In rectangle PQRS, PQ = 12 and QR = 5. Find the radius of the circle inscribed in triangle PQS.": "2",
    "A triangle has sides 9, 10 and 17. What is its area?": "36",
    "A triangle has sides 9, 10 and 17. Find the length of its shortest altitude.": "72/17",
    "Find the area of the circle circumscribed about a square whose perimeter is 24.": "18*pi",
    "What is the length of the median to the hypotenuse of a right triangle whose legs are 10 and 24?": "13",
    "Find the apothem of a regular hexagon with perimeter 48.": "4*sqrt(3)",
    "In triangle ABC, AB = 5, BC = 6 and CA = 5. Find the radius of the excircle opposite A.": "6",
}
CLAUSES = {
    "Let H be the foot of the altitude from K in triangle KLM, where KL = 15, KM = 13 and LM = 14. Compute LH.": "9",
    "Points U and V lie on sides PQ and PR of triangle PQR, respectively, such that UV is parallel to QR. If PU = 2, UQ = 6 and UV = 3, work out QR.": "12",
    "M, the midpoint of side BC of triangle ABC, is 7 from B. Find BC.": "14",
    "The angles of a triangle are in the ratio 1:3:5. Find the largest angle.": "100",
    "WXYZ is a cyclic quadrilateral in which ∠W = 64°. Calculate ∠Y.": "116",
    "The diagonals of a rhombus are 16 and 30. How long is each side?": "17",
    "One leg of a right triangle is 7 more than the other leg, and the hypotenuse is 17. Find its area.": "60",
    "An isosceles trapezoid has bases 6 and 16 and legs of length 13. Find its height.": "12",
    "Triangle PQR has PQ = 10, QR = 16 and PR = 14. The line through the incenter of triangle PQR parallel to QR meets PQ at S and PR at T. Find the perimeter of triangle PST.": "24",
    "PT touches circle O at T, and passes through P, which is outside the circle. OT = 9 and OP = 15. Find PT.": "12",
    "The angles of triangle ABC satisfy ∠A = 2∠B = 6∠C. Find ∠C.": "18",
    "In triangle PQR, PI and QI are angle bisectors and ∠R = 50°. Find ∠PIQ.": "115",
    "△ABC ∼ △DEF, and AM and DN are medians. AB = 4, DE = 6 and AM = 3. Find DN.": "9/2",
    "A right triangle with integer side lengths has hypotenuse 13. Find its shortest side.": "5",
    "In trapezoid PQRS, PQ ∥ RS, PQ = 6 and RS = 12. The line through the intersection of the diagonals parallel to the bases meets PS at E and QR at F. Find EF.": "8",
    "Let OP = 5, where O is the center of a circle of radius 3. The tangents from P touch the circle at X and Y. Find XY.": "24/5",
    "Find the area of the triangle with vertices at (0, 1), (6, 1) and (2, 5).": "12",
    "The points (1, 1) and (7, 9) are the endpoints of a diameter of a circle. Find its radius.": "5",
    "The sides of a right triangle are consecutive even integers. Find its area.": "24",
    "Find the area of a regular dodecagon inscribed in a circle of radius 2.": "12",
}
REFERENCES = {
    "The midpoints of the sides of a triangle of area 20 are joined to form a triangle with area K. Find K.": "5",
    "A square has area 36. A second square has twice the perimeter of the first square. What is the area of the second square?": "144",
    "A circle has circumference 10π. A square is inscribed in it. Find the area of the square.": "50",
    "A square and an equilateral triangle have the same perimeter. The square has area 81. Find the side of the triangle.": "12",
    r"Circles $\omega_1$ and $\omega_2$ have radii 3 and 8. Find the diameter of $\omega_2$.": "16",
    "Two squares have sides 7 and 2. Find the area of the latter.": "4",
    "△ABC ∼ △DEF and their areas are 25 and 100. If BC = 3, find EF.": "6",
    "Two angles form a linear pair. One measures (3x + 20)° and the other measures x°. Find x.": "40",
    "An arc of a circle of radius 10 has length 4π. Find its central angle.": "72",
}
PLACES = {
    "Segments KL and MN meet at P. KL = 5, and PL = 2. Find PK.": "3",
    "C lies on ray AB. AB = 5 and BC = 7. Find AC.": "12",
    "D is on BC extended. BC = 5 and CD = 3. Find BD.": "8",
    "A, B and P lie on circle O, with ∠AOB = 100°. P is on minor arc AB. Find ∠APB.": "130",
    "A, B and P lie on circle O, with ∠AOB = 100°. P is on major arc AB. Find ∠APB.": "50",
    "In acute triangle ABC, AB = 15, AC = 13 and the altitude from A is 12. Find BC.": "14",
    "An isosceles triangle has sides 4 and 9. Find its perimeter.": "22",
    "Point P is inside square ABCD, and triangle ABP is equilateral. Find ∠PCD.": "15",
    "In rectangle ABCD, AB = 8 and BC = 10. E is on CD. Triangle ADE is folded along AE so that D falls on point F on BC. Find EC.": "3",
    "In triangle ABC, AB = AC = 5 and BC = 6. A circle is tangent to side AB and side AC and externally tangent to the incircle. Find its radius.": "3/8",
    "P is on line AB but not on segment AB. AB = 5 and AP = 2PB. Find AP.": "10",
    "Equilateral triangle ABC has side 3. It is folded so that A lands on the point D of side BC with BD = 1. The crease meets side AB at P. Find AP.": "7/5",
}
QUESTIONS = {
    "How many diagonals does a convex polygon with 17 sides have?": "119",
    "Three angles of a quadrilateral are 80°, 65° and 130°. Find the fourth angle.": "85",
    "The angles of a triangle are in a ratio of 2:3:7. Find the smallest angle.": "30",
    "In △ABC, ∠A = 35° and ∠B = 75°, then ∠C is ( )": "70",
    "In △ABC, ∠A = 35° and ∠B = 75°, then ∠C = ___": "70",
    "In △ABC, ∠A = 35° and ∠B = 75°. What is ∠C? (A) 60° (B) 70° (C) 80° (D) 90°": "70",
    "How many sides does a regular polygon have if each of its exterior angles is 24°?": "15",
    "A square has side 3 and a circle has radius 2. What is the ratio of the area of the square to its perimeter?": "3/4",
    "In rectangle ABCD, M is the midpoint of AB. What percent of the area of ABCD is the area of triangle AMD?": "25",
    "A rectangle is 2 feet long and 9 inches wide. What is its area in square inches?": "216",
    "AB = 3 m and BC = 400 cm. B is on AC. Find AC.": "700",
    "AB = 3 cm. Find AB in millimeters.": "30",
    "In △ABC, ∠A = π/3 and ∠B = π/4. Find ∠C.": "5*pi/12",
    "A right triangle has legs 5 and 12. The altitude to the hypotenuse is m/n, where m and n are relatively prime positive integers. Find m + n.": "73",
    r"The area of an equilateral triangle of side 10 can be written as $a\sqrt{b}$, where $b$ is not divisible by the square of any prime. Find $a+b$.": "28",
    "The sum of the interior angles of a polygon with n sides is 1260°. Find n.": "9",
    "In triangle ABC, AB = 7, BC = 8 and CA = 5. Find all possible values of ∠C.": "60",
    "A square has side 7 and a circle has radius 2. How much greater is the perimeter of the square than the diameter of the circle?": "24",
    "M is the midpoint of AB, and AB = 14 cm, then AM is ____ cm.": "7",
    "In △ABC, ∠A = 20° and ∠B = 50°, then ∠C = ____°.": "110",
    "Find the circumference of a circle of radius 7. (Take π = 22/7)": "14*pi",
}
SETTINGS = {
    "A 17-foot ladder leans against a wall. The foot of the ladder is 8 feet from the wall. How high up the wall does the ladder reach?": "15",
    "A tree casts a shadow 20 m long at the same time as a 3 m pole casts a shadow 4 m long. How tall is the tree?": "15",
    "A rectangular garden is 12 m long and 7 m wide. How many meters of fencing are needed to enclose it?": "38",
    "Two poles of heights 13 m and 18 m are 12 m apart. Find the distance between their tops.": "13",
}
NOTATION = {
    "AB = 2½x and AB = 20. Find x.": "8",
    "In triangle ABC, ∠B = 90°, ∠A = x and ∠C = 75°. Find sin 2x.": "1/2",
    "In circle O, the radius is 9 and arc AB has length 3π. Find ∠AOB.": "60",
    r"In $\triangle ABC$, $AB=6\mathrm{~cm}$, $BC=8\mathrm{~cm}$ and $\angle B=90^\circ$. Find $AC$.": "10",
    "AB = 4. Find the square of AB.": "16",
    "AB = 4 percent of CD. CD = 50. Find AB.": "2",
    "In △ABC, exterior ∠A = 110° and ∠B = 60°. Find ∠C.": "50",
    "A ladder leans on a wall. AB = 4. Fnd AB.": "4",
    "A sector has radius 9 and central angle 80°. Find the arc length of the sector.": "4*pi",
    "A circle with center O has radius 6 and an arc AB of length π. Find ∠AOB.": "30",
    "In △ABC, ∠A = 20°30′ and ∠B = 90°. Find ∠C.": "139/2",
    "∠AOB = 70°. Find reflex ∠AOB.": "290",
    r"In △ABC, M is the midpoint of BC, and $S_{\triangle ABC} = 18$. Find $S_{\triangle ABM}$.": "9",
    "A square has a side of 2 feet 3 inches. Find its perimeter in inches.": "108",
}
SOLVED = NESTED | CLAUSES | REFERENCES | PLACES | QUESTIONS | SETTINGS | NOTATION

OPEN = {
    "Lines KL and MN meet at P. KL = 5, and PL = 2. Find PK.": ["3", "7"],
    "C lies on line AB. AB = 5 and BC = 3. Find AC.": ["2", "8"],
    "A, B and P lie on circle O, with ∠AOB = 100°. Find ∠APB.": ["50", "130"],
    "In triangle ABC, AB = 15, AC = 13 and the altitude from A is 12. Find BC.": ["4", "14"],
    "An isosceles triangle has an angle of 40°. Find its largest angle.": ["70", "100"],
}


def solved(text, pool):
    return hgrdsl.solve(hgrdsl.read_problem({"problem_text": text}), pool)


@pytest.mark.parametrize(("text", "exact"), SOLVED.items())
def test_a_text_gives_its_value(text, exact, pool):
    solution = solved(text, pool)
    assert solution.exact == exact, (solution.message, solution.understood)


@pytest.mark.parametrize(("text", "values"), OPEN.items())
def test_a_configuration_that_the_text_leaves_open_is_not_picked(text, values, pool):
    solution = solved(text, pool)
    assert solution.status == "ambiguous"
    assert [candidate["exact"] for candidate in solution.candidates] == values
