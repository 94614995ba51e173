"""The demo campaign, made by running real commands. Each module here plays one game's part of it."""

import importlib
import pkgutil
from pathlib import Path

from warchest.campaign.campaign import Campaign


def make_demo(path: str | Path) -> Campaign:
    """A new file, left open. If making it is cut short, no file is left."""
    campaign = Campaign.create(path, seed="the salt road")
    try:
        for module in pkgutil.iter_modules(__path__):
            importlib.import_module(f"{__name__}.{module.name}").play(campaign)
    except BaseException:
        campaign.close()
        campaign.path.unlink()
        raise
    return campaign
