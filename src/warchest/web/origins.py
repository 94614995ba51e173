"""Where the server may be reached: on this computer and its network, or at one address behind a proxy."""

import re
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import ClassVar, Self

from starlette.exceptions import HTTPException
from starlette.requests import Request

from warchest.base.errors import Impossible

LOOPBACK = "127.0.0.1"
_HOST = re.compile(r"(?P<name>[a-z0-9._-]+|\[[0-9a-f:.]+\])(:(?P<port>[0-9]{1,5}))?")
_WRONG_HOST = "Warchest does not answer to that name. Use the link that it gave you."


@dataclass
class LocalOrigin:
    """A table's laptop. `addresses` are this computer's on the network, under `--lan`."""

    is_public: ClassVar[bool] = False
    headers: ClassVar[dict[str, str]] = {}
    lan: bool = False
    addresses: Sequence[str] = ()

    def check(self, request: Request) -> None:
        host = request.headers.get("host", "")
        if not self._is_ours(host):
            raise HTTPException(421, _WRONG_HOST)
        _check_sender(request, f"http://{host}")

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this computer, but can never be served from our address."""
        if not (name := _name_in(host)):
            return False
        try:
            address = IPv6Address(name[1:-1]) if name.startswith("[") else ip_address(name)
        except ValueError:
            own = socket.gethostname().lower().removesuffix(".local")
            return name == "localhost" or (self.lan and name in (own, f"{own}.local"))
        return address.is_loopback or (self.lan and (address.is_private or name in self.addresses))

    def client(self, request: Request) -> str:
        return request.client.host if request.client else ""

    def cookie_name(self, request: Request) -> str:
        """Browsers share cookies between ports, and each port may be another server."""
        return f"warchest-seat-{request.url.port or 80}"

    def address(self, port: int | None, name: str = LOOPBACK) -> str:
        """What others' links begin with. `name` gives way to one that phones can reach."""
        name = name if name in self.addresses else next(iter(self.addresses), name)
        return f"http://{name}:{port or 80}"


@dataclass(frozen=True)
class PublicOrigin:
    """An HTTPS address on the open internet, whose requests come through one of the `proxies`."""

    is_public: ClassVar[bool] = True
    headers: ClassVar[dict[str, str]] = {
        "Strict-Transport-Security": "max-age=31536000",
        "X-Robots-Tag": "noindex",
    }
    addresses: ClassVar[Sequence[str]] = ()
    host: str
    proxies: Sequence[IPv4Network | IPv6Network]

    @classmethod
    def read(cls, url: str, proxies: Sequence[str] = ()) -> Self:
        scheme, _, host = url.strip().lower().removesuffix("/").partition("://")
        if scheme != "https" or not _name_in(host):
            raise Impossible(
                f'"{url}" cannot be the origin. It is https:// and a name, with nothing after it, '
                "such as https://league.example"
            )
        try:
            networks = [ip_network(it, strict=False) for it in proxies or ("127.0.0.0/8", "::1")]
        except ValueError as error:
            raise Impossible(f"A proxy is given by its address, such as 10.0.0.2. {error}.") from None
        return cls(host.removesuffix(":443"), networks)

    @property
    def lan(self) -> bool:
        """Whether a proxy is on another machine, so that the server must listen beyond this one."""
        return not all(network.is_loopback for network in self.proxies)

    def check(self, request: Request) -> None:
        headers = request.headers
        peer = request.client.host if request.client else ""
        # A tunnel may not say how it was reached. The cookie is still sent over nothing but HTTPS.
        if not self._is_proxy(peer) or headers.get("x-forwarded-proto", "https").lower() != "https":
            raise HTTPException(403, f"Warchest answers only over HTTPS, at {self.address(None)}")
        if headers.get("host", "").lower().removesuffix(":443") != self.host:
            raise HTTPException(421, _WRONG_HOST)
        _check_sender(request, self.address(None))

    def _is_proxy(self, address: str) -> bool:
        try:
            return any(ip_address(address) in network for network in self.proxies)
        except ValueError:
            return False

    def client(self, request: Request) -> str:
        """The nearest address that is not a proxy's. The client may have written any before that itself."""
        hops = [it.strip() for line in request.headers.getlist("x-forwarded-for") for it in line.split(",")]
        return next((hop for hop in reversed(hops) if not self._is_proxy(hop)), "")

    def cookie_name(self, request: Request) -> str:
        """With this prefix, no other name in the same domain can set it."""
        return "__Host-warchest-seat"

    def address(self, port: int | None, name: str = "") -> str:
        return f"https://{self.host}"


Origin = LocalOrigin | PublicOrigin


def _name_in(host: str) -> str:
    parts = _HOST.fullmatch(host.lower())
    return parts["name"] if parts and int(parts["port"] or 0) < 2**16 else ""


def _check_sender(request: Request, own: str) -> None:
    """Browsers name the origin of every write; a program sends neither header."""
    site, origin = request.headers.get("sec-fetch-site", "none"), request.headers.get("origin", own)
    is_ours = site in ("none", "same-origin") and origin.lower() == own.lower()
    if request.method not in ("GET", "HEAD") and not is_ours:
        raise HTTPException(403, "That came from another site, so nothing was changed.")
