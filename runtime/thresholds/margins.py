"""How clearly a sketch must show something before it is believed."""

import math

TOO_CLOSE_DEGREES = 2.0
"""Angles that are drawn within this of each other are too close to call."""
TOO_CLOSE_FRACTION = 0.02
"""The same for lengths and areas, as a fraction of the larger."""
PLAIN_DEGREES = 10.0
"""A call that is closer than this often goes the other way in a figure drawn to scale."""
TYPED_TURN_DEGREES = 0.05
"""Typed coordinates show a side if they bend more than this, which their rounding does not."""
MODEL_DEGREES = 0.01
"""A model is to scale, so only its own imprecision makes a call too close."""
ALIKE_DEGREES = 5.0
ALIKE_FRACTION = 0.1
"""The tolerances of `~=`."""
CLEARLY_OFF_DEGREES = 15
"""A root this far from the drawn angle is not the one that was drawn."""
CLEARLY_LONGER = math.log(1.25)
"""Sketches stretch lengths, so only a larger ratio than this chooses a root."""
APART_FRACTION = 0.03
"""A new point this near an old one, as a fraction of the sketch's span, may be the same point."""
PLACEMENT_ERROR = 0.03
"""A sketch is not to scale, so a new point need only meet its statements this nearly."""
