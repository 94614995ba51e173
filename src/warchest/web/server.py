"""Listening: on this computer alone, or on its network too."""

import errno
import socket
from contextlib import suppress
from ipaddress import ip_address

import ifaddr
import uvicorn

from warchest.base.errors import WarchestError
from warchest.web.app import make_app
from warchest.web.origins import LOOPBACK
from warchest.web.site import Site

USUAL_PORTS = range(8025, 8045)
_IN_USE = "in use, perhaps by another Warchest. Stop that, or choose another with --port."


def listen(port: int | None, *, lan: bool = False) -> socket.socket:
    """With no `port`, the first of the usual ones that is free, so that old links go on working."""
    if port is None:
        for usual in USUAL_PORTS:
            with suppress(OSError):  # in use or, on Windows, reserved
                return _bind(usual, lan)
        raise WarchestError(f"Ports {USUAL_PORTS[0]} to {USUAL_PORTS[-1]} are {_IN_USE}")
    try:
        return _bind(port, lan)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise WarchestError(f"Port {port} is {_IN_USE}") from None
        raise WarchestError(f"Cannot listen on port {port}: {error.strerror}. Choose another.") from None


def _bind(port: int, lan: bool) -> socket.socket:
    if lan:  # macOS and Windows would share the port with a server on loopback, which would get the GM's link
        socket.create_server((LOOPBACK, port)).close()
    return socket.create_server(("0.0.0.0" if lan else LOOPBACK, port), backlog=512)


def lan_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest first."""
    found: list[str] = []
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # sends nothing: it only asks which address leads outwards
        found.append(probe.getsockname()[0])
    # A hotspot with no way out has no such address, so every adapter is asked too.
    found += (it.ip for adapter in ifaddr.get_adapters() for it in adapter.ips if isinstance(it.ip, str))
    return [address for address in dict.fromkeys(found) if not ip_address(address).is_loopback]


def server_for(site: Site) -> uvicorn.Server:
    """The server, ready to run. It keeps no access log, which would hold tokens."""
    config = uvicorn.Config(
        make_app(site, lambda: server.should_exit),
        log_level="warning",
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    server: uvicorn.Server = uvicorn.Server(config)
    return server
