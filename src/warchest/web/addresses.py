"""Addresses: `/c/lancers/force@1.2/roster` is the page `/roster`, of that force in that campaign.

Routes and templates know only a page's own address. The guard takes the rest off each request, and
`Place.link` puts it on every link, form and redirect.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

SEAT = "seat"  # the player whose view the GM is looking at
KINDS = (SEAT, "force", "war", "fleet", "skirmish")

_ID = r"@[A-Za-z0-9.]+"
_PLACED = re.compile(
    rf"/c/(?P<campaign>[a-z0-9-]+)(?P<chosen>(/({'|'.join(KINDS)}){_ID})*)(?P<page>/.*)?", re.S
)
_COMPLETE = "/c/|/static/"
_LINK_IN_HTML = re.compile(rf'\s(?:href|action|formaction|data-asks|data-suggest)="(?=/)(?!{_COMPLETE})')


@dataclass(frozen=True)
class Place:
    """What a browser's tab is on. `chosen` holds the ids of its force, war and the like, by kind."""

    campaign: str = ""
    chosen: Mapping[str, str] = field(default_factory=dict)

    def choosing(self, kind: str, id_: str) -> Self:
        """With no id, none of that kind is chosen."""
        return replace(self, chosen={key: it for key, it in {**self.chosen, kind: id_}.items() if it})

    @property
    def prefix(self) -> str:
        chosen = "".join(f"/{kind}{self.chosen[kind]}" for kind in KINDS if kind in self.chosen)
        return f"/c/{self.campaign}{chosen}" if self.campaign else ""

    def link(self, address: str) -> str:
        return address if re.match(_COMPLETE, address) else self.prefix + address

    def link_all(self, html: str) -> str:
        """Users' text cannot be taken for a link, since its quotation marks are escaped."""
        return _LINK_IN_HTML.sub(rf"\g<0>{self.prefix}", html)


def is_choice(name: str, value: str) -> bool:
    """Whether a field or a part of a query, such as `war=@7.1`, names something that a place holds."""
    return name in KINDS and name != SEAT and re.fullmatch(_ID, value) is not None


def split_place(path: str) -> tuple[Place, str]:
    """The place that a path names, which may be none, and the page's own path."""
    if not (parts := _PLACED.fullmatch(path)):
        return Place(), path
    chosen = dict(re.findall(rf"/(\w+)({_ID})", parts["chosen"]))
    return Place(parts["campaign"], chosen), parts["page"] or "/"
