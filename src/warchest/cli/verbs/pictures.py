"""The flags by which a pilot, a unit or a force is given a picture from a file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from warchest.campaign import Campaign
from warchest.cli.options import WrongUsage


@Parameter(name="*", group="Its picture")
@dataclass(frozen=True, kw_only=True)
class PictureFlags:
    picture: Annotated[Path | None, Parameter(help="A picture's file, such as a JPEG or a PNG.")] = None
    no_picture: Annotated[bool, Parameter(help="Take its picture away.")] = False

    def amend(self, fields: dict[str, Any], campaign: Campaign) -> dict[str, Any]:
        if self.picture and self.no_picture:
            raise WrongUsage("Give either --picture or --no-picture.")
        if self.picture:
            return fields | {"picture": campaign.add_picture(self.picture)}
        return fields | {"picture": ""} if self.no_picture else fields
