"""Does the chronicle take time in proportion to the story?

The baseline is the chronicle of the first 20 tracks of the long campaign, against that of 200. Every track
has a report, and every fifth a photograph. Each is timed from the closed file to the HTML, at its quickest.
"""

from functools import partial
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image

from benchmarks.long_campaign import ENTRIES_A_TRACK, UNITS, make_long_campaign
from benchmarks.measure import Result, processor_time
from warchest import Campaign
from warchest.base.files import Document
from warchest.workflows.chronicle.fought import fought_tracks
from warchest.workflows.chronicle.reports import ReportDesk

FEW, MANY = 20, 200


def run() -> list[Result]:
    with TemporaryDirectory() as folder:
        paths = [_written_up(Path(folder, f"{tracks}.warchest"), tracks) for tracks in (FEW, MANY)]
        few, many = (processor_time(partial(_chronicle, path)) for path in paths)
        detail = f"{many * 1000:.0f} ms against {few * 1000:.0f} ms"
    return [Result(f"The chronicle of {MANY} tracks, against {FEW}", many / few, at_most=12, detail=detail)]


def _chronicle(path: Path) -> str:
    with Campaign.open(path) as campaign:
        return campaign.chronicle()


def _written_up(path: Path, tracks: int) -> Path:
    chance = Random(1)
    with Campaign.open(make_long_campaign(path, 2 * UNITS + tracks * ENTRIES_A_TRACK)) as campaign:
        fought = list(fought_tracks(campaign).values())
        assert len(fought) == tracks
        for number, track in enumerate(fought):
            Image.frombytes("RGB", (200, 150), chance.randbytes(90_000)).save(file := BytesIO(), "BMP")
            photographs = [] if number % 5 else [(Document("table.bmp", file.getvalue()), "The table")]
            campaign.do(ReportDesk(campaign, track).command("We *held* the line. " * 40, None, photographs))
    return path
