"""Turns whatever a phone or a scanner saved into a small, upright picture with nothing in it but pixels."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from warchest.base.errors import BadInput, WayOut
from warchest.base.files import Document
from warchest.base.limits import PICTURE_BYTES, PICTURE_PIXELS

MEDIA_TYPE = "image/webp"
LONGEST_SIDE = 1280
_SHRUNK_BYTES = 300 * 2**10
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "TIFF", "BMP")  # an MPO opens as a JPEG
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
# `ImageOps.exif_transpose` writes the other tags out again, and so fails on a camera's faulty ones.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SMALLER = WayOut("Choose a smaller copy of it.")
_one_at_a_time = threading.Lock()  # a decoded photograph can fill hundreds of megabytes


def shrunk(document: Document, side: int = LONGEST_SIDE) -> bytes:
    """The picture in this file as WebP, at most `side` pixels each way. Its limits are checked first."""
    if len(document.data) > PICTURE_BYTES:
        limit = f"the limit of {PICTURE_BYTES // 2**20} MB for a picture"
        raise BadInput(document.name, f"is over {limit}", _SMALLER)
    with _opened(document) as image:
        image.draft(None, (side, side))
        small = _in_8_bits(image)
        small.thumbnail((side, side), Image.Resampling.LANCZOS)
        small = _in_srgb(small, image.info.get("icc_profile"))
        if (turn := _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))) is not None:
            small = small.transpose(turn)
        while len(data := _encoded(small)) > _SHRUNK_BYTES:
            small = ImageOps.scale(small, 0.7, Image.Resampling.LANCZOS)
        return data


@contextmanager
def _opened(document: Document) -> Iterator[Image.Image]:
    """Only the header has been read. Whatever goes wrong in decoding the rest is blamed on the file."""
    limit = f"the limit of {PICTURE_PIXELS // 10**6} megapixels for a picture"
    too_many_pixels = BadInput(document.name, f"is over {limit}", _SMALLER)
    try:
        with _one_at_a_time, warnings.catch_warnings(action="ignore"):  # of odd metadata, or a great size
            image = Image.open(BytesIO(document.data), formats=_FORMATS)
            if image.width * image.height > PICTURE_PIXELS:
                raise too_many_pixels
            yield image
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except UnidentifiedImageError:
        raise _not_a_picture(document) from None
    except (OSError, ValueError, SyntaxError, RuntimeError, EOFError):
        raise BadInput(document.name, "is a picture that is damaged or cut short") from None


def _not_a_picture(document: Document) -> BadInput:
    if document.data[4:8] == b"ftyp" and document.data[8:12] in _HEIC_BRANDS:
        way_out = WayOut("Export it from your photo app as a JPEG, or take a screenshot of it.")
        return BadInput(document.name, "is a HEIC photograph, which Warchest cannot read", way_out)
    way_out = WayOut("Choose a JPEG, PNG, WebP, GIF, AVIF, TIFF or BMP file.")
    return BadInput(document.name, "is not a picture that Warchest can read", way_out)


def _in_8_bits(image: Image.Image) -> Image.Image:
    """In a mode that can be resampled smoothly. Greys and inks stay, since a colour profile is for them."""
    if image.mode.startswith("I"):  # `convert` alone would clip 16 bits to white
        return image.convert("I").point(lambda level: level / 257 + 0.5).convert("L")
    if image.has_transparency_data:
        return image.convert("RGBA")
    return image.convert(image.mode if image.mode in ("L", "CMYK") else "RGB")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Phones shoot in wider colours, which would look dull once their profile is stripped."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):  # viewers pass over a broken one too
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
    return image.convert(mode)


def _encoded(image: Image.Image) -> bytes:
    image.info.clear()
    image.save(file := BytesIO(), "WEBP", quality=82, method=2)
    return file.getvalue()
