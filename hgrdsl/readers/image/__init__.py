"""Reads a diagram image into logic forms. It needs the extra `vision`."""

from hgrdsl.extras import needing_extra

with needing_extra("vision", "reading an image"):
    import cv2  # noqa: F401
    import onnxruntime  # noqa: F401
    import PIL  # noqa: F401
