"""Whatever a phone saved comes out small, upright, in its own colours, and with nothing but pixels."""

import random

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from tests.pictures.photographs import BLUE, RED, halves, opened, png_claiming, saved
from warchest import BadInput
from warchest.base.files import Document
from warchest.base.images import shrunk


def through(data):
    return opened(shrunk(Document("upload", data)))


def near(colour):
    return pytest.approx(colour, abs=14)


@pytest.mark.parametrize(
    ("format", "mode", "options"),
    [
        ("JPEG", "RGB", {"progressive": True}),
        ("JPEG", "CMYK", {}),
        ("MPO", "RGB", {"save_all": True, "append_images": [Image.new("RGB", (9, 9))]}),
        ("PNG", "P", {}),
        ("WEBP", "RGB", {}),
        ("GIF", "RGB", {"save_all": True, "append_images": [Image.new("RGB", (60, 40))]}),
        ("AVIF", "RGB", {"speed": 10}),
        ("TIFF", "CMYK", {}),
        ("BMP", "RGB", {}),
    ],
)
def test_every_kind_of_file_gives_the_same_picture(format, mode, options):
    image = halves().quantize() if mode == "P" else halves().convert(mode)
    picture = through(saved(image, format, **options))
    assert (picture.size, picture.getpixel((8, 20)), picture.getpixel((52, 20))) == (
        (60, 40),
        near(RED),
        near(BLUE),
    )


# Where the stored picture's first corner is to be shown, by the Exif standard's table.
CORNERS = {1: (5, 5), 2: (55, 5), 3: (55, 35), 4: (5, 35), 5: (5, 5), 6: (35, 5), 7: (35, 55), 8: (5, 55)}


@pytest.mark.parametrize(
    ("format", "orientation"),
    [*(("JPEG", it) for it in CORNERS), *((it, 6) for it in ("PNG", "WEBP", "AVIF", "TIFF"))],
)
def test_a_photograph_is_turned_upright_even_if_another_tag_is_faulty(format, orientation):
    exif, image = Image.Exif(), halves()
    exif[0x0112], exif[0x010F] = orientation, "Maker"
    image.paste(BLUE, (0, 20, 30, 40))
    # In the JPEG, the maker's name is filed under a tag that should hold a number.
    data = saved(image, format, exif=exif)
    picture = through(data.replace(b"\x01\x0f\0\x02", b"\x01\x28\0\x02") if format == "JPEG" else data)
    at = CORNERS[orientation]
    assert (picture.size, picture.getpixel(at)) == ((60, 40) if orientation < 5 else (40, 60), near(RED))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_nothing_but_pixels_is_kept(format):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x010F] = "SECRET maker"
    exif.get_ifd(0x8825)[0x001B] = b"SECRET place"
    text.add_text("Author", "SECRET author")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    metadata = {"exif": exif, "xmp": b"<x>SECRET</x>", "comment": "SECRET", "icc_profile": profile}
    data = saved(halves(), format, pnginfo=text, **metadata) + b"SECRET video of a motion photo"
    small = shrunk(Document("upload", data))
    # One chunk of pixels is the whole file.
    assert (small[8:16], 20 + int.from_bytes(small[16:20], "little")) == (b"WEBPVP8 ", len(small))


def test_transparency_is_kept():
    badge = halves().convert("RGBA")
    badge.paste((0, 0, 0, 0), (0, 0, 30, 40))
    for data in saved(badge), saved(badge, "GIF"), saved(badge.convert("LA")):
        assert [through(data).getpixel((x, 20))[3] for x in (8, 52)] == [0, 255]


def test_sixteen_bits_are_scaled_and_not_clipped():
    assert through(saved(Image.new("I;16", (8, 8), 0x4000))).getpixel((4, 4)) == near((64, 64, 64))


def test_a_colour_profile_is_applied_before_it_is_stripped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    assert through(saved(halves(), icc_profile=swapped)).getpixel((8, 20)) == near(BLUE)
    assert through(saved(halves(), icc_profile=b"broken")).getpixel((8, 20)) == near(RED)


def test_a_large_photograph_is_shrunk_and_a_noisy_one_further():
    assert through(saved(halves((4000, 1000)), "JPEG")).size == (1280, 320)
    noise = Image.frombytes("RGB", (800, 800), random.Random(1).randbytes(800 * 800 * 3))
    assert len(shrunk(Document("noise", saved(noise, "BMP")))) <= 300 * 1024


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "is not a picture"),
        (lambda: b"%PDF-1.7 a record sheet", "is not a picture"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "is not a picture"),
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "HEIC.*as a JPEG"),
        (lambda: saved(halves((600, 400)), "JPEG")[:900], "damaged or cut short"),
        (lambda: saved(halves())[:60], "damaged or cut short"),
        (lambda: png_claiming(10_000, 8_001), "limit of 80 megapixels"),
        (lambda: png_claiming(10_000, 12_000), "limit of 80 megapixels"),
        (lambda: png_claiming(60_000, 60_000), "limit of 80 megapixels"),
        (lambda: saved(halves()) + bytes(30 * 2**20), "limit of 30 MB"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(make, cause):
    with pytest.raises(BadInput, match=f"(?s)^IMG_1.jpg.*{cause}"):
        shrunk(Document("IMG_1.jpg", make()))
