"""Starting the web app."""

import gc
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter, validators

from warchest.base.records import CONTROL_CHARACTERS
from warchest.cli.options import Reading, WrongUsage

if TYPE_CHECKING:
    from warchest.web.site import Site


def serve(
    file: Annotated[
        Path | None,
        Parameter(help="A campaign or a folder of them; else WARCHEST_FILE, else the only one here."),
    ] = None,
    *,
    demo: Annotated[
        bool, Parameter(help="Open the demo campaign, which is kept in the data folder.")
    ] = False,
    contracts: Annotated[
        bool, Parameter(help="With --demo, open the one of two rival companies in mid-contract.")
    ] = False,
    afresh: Annotated[bool, Parameter(help="With --demo, forget what was done to it.")] = False,
    lan: Annotated[bool, Parameter(help="Let phones on this network join, by QR code.")] = False,
    origin: Annotated[
        str | None, Parameter(help="The https:// address that a proxy gives this server.")
    ] = None,
    proxy: Annotated[
        list[str] | None, Parameter(help="With --origin, the proxy's own address, if not this computer's.")
    ] = None,
    port: Annotated[
        int | None,
        Parameter(
            help="The first free one from 8025 if left out.", validator=validators.Number(gte=0, lte=65535)
        ),
    ] = None,
    no_browser: Annotated[bool, Parameter(help="Only print the GM's link.")] = False,
) -> None:
    """Run the web app, until Ctrl-C."""
    if demo and file:
        raise WrongUsage("Name a campaign or ask for --demo, not both.")
    if (afresh or contracts) and not demo:
        raise WrongUsage(f"{'--afresh' if afresh else '--contracts'} goes with --demo.")
    if origin is None and proxy:
        raise WrongUsage("--proxy goes with --origin.")
    if origin is not None and lan:
        raise WrongUsage("Choose --lan for a table's own network or --origin for the internet, not both.")
    from warchest.web import server
    from warchest.web.origins import LOOPBACK, LocalOrigin, PublicOrigin
    from warchest.web.site import Site
    from warchest.workflows.seats import link

    if origin is None:
        reached: LocalOrigin | PublicOrigin = LocalOrigin(lan, server.lan_addresses() if lan else ())
    else:
        reached = PublicOrigin.read(origin, proxy or ())
        port = server.USUAL_PORTS[0] if port is None else port  # which the proxy has been told
    folder = file.resolve() if file and file.is_dir() else None
    with (
        suppress(KeyboardInterrupt),
        server.listen(port, lan=reached.lan) as listener,
        closing(Site(folder or Path.cwd(), reached, is_shop=bool(folder))) as site,
    ):
        if demo:
            site.open_demo(afresh=afresh, contracts=contracts)
        elif not folder and len(found := Reading(file=file).candidates()) == 1:
            site.open(found[0])
        port = listener.getsockname()[1]
        serving = server.server_for(site)
        site.seats.note_address(reached.address(port))
        own = link(reached.address(port) if origin else f"http://{LOOPBACK}:{port}", site.seats.gm_token)
        print(_greeting(site), own, sep="\n")
        print(f"{_how_to_join(site, port)} Ctrl-C stops it.", flush=True)
        if not (no_browser or origin):  # a text browser would hold this thread until it quit
            threading.Thread(target=webbrowser.open, args=(own,), daemon=True).start()
        # A search for garbage stalls every page, so the short ones are made often and the full one seldom.
        gc.set_threshold(1_000, 10, 500)
        serving.run([listener])


def _greeting(site: "Site") -> str:
    if site.is_shop:
        what, whose = f"the campaigns in {site.folder}", "host's"
    else:
        what, whose = site.campaign.path.name if site.campaign else "its Start page", "GM's"
    what = CONTROL_CHARACTERS.sub("?", what)
    return f"Warchest is serving {what}. This link is the {whose}; keep it to yourself:"


def _how_to_join(site: "Site", port: int) -> str:
    if site.origin.is_public:
        return f"It is waiting for the proxy on port {port}."
    if site.origin.lan:
        return "Players join by the QR codes on the Seats page."
    return "Add --lan to let phones join."
