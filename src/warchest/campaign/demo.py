"""The demo campaigns."""

from pathlib import Path

from warchest.campaign.campaign import Campaign
from warchest.workflows.demos import play_demo, rivals


def make_demo(path: str | Path, *, contracts: bool = False) -> Campaign:
    """A new file, left open. If making it is cut short, no file is left."""
    # Campaigns with one seed are taken for copies of each other.
    campaign = Campaign.create(path, seed="the glassworks" if contracts else "the salt road")
    try:
        (rivals.play if contracts else play_demo)(campaign)
    except BaseException:
        campaign.close()
        campaign.path.unlink()
        raise
    return campaign
