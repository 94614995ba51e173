"""Made-up picture files."""

import struct
import zlib
from io import BytesIO

from PIL import Image

from warchest.base.files import Document

RED, BLUE = (200, 30, 30), (30, 30, 200)


def saved(image, format="PNG", **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def halves(size=(60, 40)):
    """Red on the left and blue on the right."""
    image = Image.new("RGB", size, RED)
    image.paste(BLUE, (size[0] // 2, 0, *size))
    return image


def photograph(shade=0):
    return Document("photograph.png", saved(Image.new("RGB", (8, 6), (shade, 90, 90))))


def png_claiming(width, height):
    """A header with no pixels behind it, so decoding it could only fail."""
    data = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def opened(data):
    return Image.open(BytesIO(data))
