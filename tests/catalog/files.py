"""Small catalogue files of invented designs."""

from io import BytesIO

import xlsxwriter

from warchest.base.files import Document

MEKBAY_HEADER = (
    "chassis,model,BV,cost,tonnage,level,techBase,techRating,type,subtype,omni,structure,moveType,quirks"
)
MEKBAY_ROWS = [
    'Büffelhorn,BF-1,1897,9626000,100,Standard,Inner Sphere,E/X-X-E-D,Mek,,0,152,Biped,"Stable, Cowl"',
    "Red Kite (Milan),Prime,2000,24233125,75,Advanced,Clan,F/X-X-X-D,Mek,BattleMek Omni,1,114,Biped,",
    "Pikemen,(Laser),72,989138,2.5,Standard,Inner Sphere,D/C-C-C-C,Infantry,Mechanized Infantry,0,24,Leg,",
]
MEGAMEK_HEADER = (
    "Chassis,Model,Clan,Weight,Extinct Year,Unit Type,BV,Cost,Rules,Engine Name,Equipment (multiple entries)"
)


def text_file(*lines, name="units.csv"):
    return Document(name, "\n".join([*lines, ""]).encode())


def mekbay(*rows):
    return text_file(MEKBAY_HEADER, *(rows or MEKBAY_ROWS), name="mekbay.csv")


def megamek(*rows):
    return text_file(MEGAMEK_HEADER, *rows, name="Units.csv")


def mechs(*names):
    """A hand-made table of 50-ton 'Mechs, each given as `chassis,model`."""
    return text_file("chassis,model,tons,cost,bv", *(f"{name},50,4000000,1000" for name in names))


def workbook(**worksheets):
    saved = BytesIO()
    with xlsxwriter.Workbook(saved, {"default_date_format": "d-mmm", "in_memory": True}) as book:
        for name, rows in worksheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return Document("units.xlsx", saved.getvalue())
