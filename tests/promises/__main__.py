"""Record all that this release promises; or only `campaigns`, `surface`, `answers` or `file-keys`."""

import os
import sys
from tempfile import TemporaryDirectory

from tests.promises import RELEASES, answers, file_keys, saved_campaigns, surface
from warchest.release import RELEASE


def as_lines(promises):
    return lambda path: path.write_text("".join(f"{line}\n" for line in sorted(promises())), encoding="utf-8")


RECORDERS = {
    "campaigns": ("campaigns", saved_campaigns.record),
    "surface": ("surface.txt", surface.record),
    "answers": ("answers.txt", as_lines(answers.promises)),
    "file-keys": ("file-keys.txt", as_lines(file_keys.promises)),
}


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
