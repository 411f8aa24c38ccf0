"""Decodes an image of any supported format, and normalises it."""

import io

import cv2
import numpy as np
from PIL import Image, ImageOps

from hgrdsl.readers.released.image.shapes import Field, Pixels
from hgrdsl.runtime.errors import ProblemError

MOST_PIXELS = 40_000_000
_IMAGE_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
_LEAST_SIDE = 32
_LEAST_CONTRAST = 24


def decode(data: bytes) -> Pixels:
    """RGB, upright, and dark on light. Raises `ProblemError` for what cannot hold a diagram."""
    try:
        with Image.open(io.BytesIO(data), formats=_IMAGE_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            pixels = _flattened(ImageOps.exif_transpose(image))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise ProblemError(f"the image is over the limit of {MOST_PIXELS:,} pixels") from None
    except (OSError, SyntaxError, ValueError):
        kinds = ", ".join(_IMAGE_FORMATS)
        raise ProblemError(f"the image is damaged, or is none of {kinds}") from None
    if min(pixels.shape[:2]) < _LEAST_SIDE:
        raise ProblemError(f"the image is under {_LEAST_SIDE} pixels across")
    if (pixels.max(axis=(0, 1)) - pixels.min(axis=(0, 1))).max() < _LEAST_CONTRAST:
        raise ProblemError("the image is blank")
    is_dark = max(np.median(border(pixels)), np.median(pixels[::4, ::4])) < 100
    return 255 - pixels if is_dark else pixels


def border(pixels: Pixels) -> Pixels:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def ink(pixels: Pixels, widest: int = 15) -> Field:
    """How much darker than its surroundings each pixel is, from 0 to 1. Flat shading is no ink."""
    kernel = np.ones((widest, widest), np.uint8)
    red, green, blue = cv2.split(cv2.morphologyEx(pixels, cv2.MORPH_BLACKHAT, kernel))
    return np.asarray(cv2.max(cv2.max(red, green), blue) / np.float32(255), np.float32)


def resized(pixels: Pixels, scale: float) -> Pixels:
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=method))


def _flattened(image: Image.Image) -> Pixels:
    if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    layer = image.convert("RGBA")
    colours = np.asarray(layer)
    opaque = colours[..., 3] > 127
    # Light strokes on a transparent ground were meant for a dark page.
    is_light = 0 < opaque.mean() < 0.5 and colours[opaque][:, :3].min(axis=1).mean() > 230
    page = Image.new("RGBA", image.size, "black" if is_light else "white")
    return np.array(Image.alpha_composite(page, layer).convert("RGB"))
