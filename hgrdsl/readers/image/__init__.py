"""Reads a diagram image into logic forms. It needs the extra `vision`."""

import os

from hgrdsl.extras import needing_extra

# onnxruntime sends telemetry by default, and reads this variable as it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

with needing_extra("vision", "reading an image"):
    import cv2  # noqa: F401
    import onnxruntime  # noqa: F401
    import PIL  # noqa: F401
