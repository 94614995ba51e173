"""Record this release's saved campaigns and public surface; or only `campaigns`, or only `surface`."""

import os
import sys
from tempfile import TemporaryDirectory

from tests.promises import RELEASES, saved_campaigns, surface
from warchest.release import RELEASE

RECORDERS = {"campaigns": ("campaigns", saved_campaigns.record), "surface": ("surface.txt", surface.record)}


def main(wanted):
    if set(wanted) - set(RECORDERS):
        return __doc__
    places = {RELEASES / RELEASE / name: record for name, record in map(RECORDERS.get, wanted or RECORDERS)}
    if recorded := [place for place in places if place.exists()]:
        return f"{recorded[0]} is already recorded. Give the new release its own number in release.py."
    with TemporaryDirectory() as home:
        os.environ["WARCHEST_HOME"] = home
        for place, record in places.items():
            place.parent.mkdir(parents=True, exist_ok=True)
            record(place)
            print(f"Recorded {place}")
    return None


sys.exit(main(sys.argv[1:]))
