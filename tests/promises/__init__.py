"""What each release promises to keep: its saved campaigns, and its public names.

`python -m tests.promises` records this release's, under `releases/`. A recorded release is never changed.
"""

from pathlib import Path

RELEASES = Path(__file__).with_name("releases")
