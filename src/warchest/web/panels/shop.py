"""The host's list of campaigns. It opens none that is known, so a damaged or locked one delays nothing."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from warchest.base.files import campaigns_in
from warchest.web.visit import Visit
from warchest.workflows.seats import link


class HostedCampaign(NamedTuple):
    path: Path
    changed: datetime
    megabytes: float
    is_listed: bool  # one that could not be read when it was first seen is not
    players: int
    gm_links: dict[str, str]


def shop_list(visit: Visit) -> list[HostedCampaign]:
    site, address = visit.site, visit.site.origin.address(visit.request.url.port)
    site.register_folder()
    listings, hosted = site.seats.listings_by_path(), []
    for path in campaigns_in(site.folder):
        listing, status = listings.get(path.resolve()), path.stat()
        seats = site.seats.at(listing.slug) if listing else []
        hosted.append(
            HostedCampaign(
                path,
                datetime.fromtimestamp(status.st_mtime),
                status.st_size / 2**20,
                listing is not None,
                sum(seat.role == "player" for seat in seats),
                {seat.name: link(address, seat.token) for seat in seats if seat.role == "gm"},
            )
        )
    return hosted
