"""Starting the web app."""

import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from warchest.base.records import CONTROL_CHARACTERS
from warchest.cli.options import Reading, WrongUsage


def serve(
    file: Annotated[
        Path | None,
        Parameter(help="The campaign; else WARCHEST_FILE, else the only one here, else the Start page."),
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
    from warchest.web import server
    from warchest.web.site import Site

    with (
        suppress(KeyboardInterrupt),
        server.listen(port, lan=lan) as listener,
        closing(Site(Path.cwd(), lan=lan, addresses=server.lan_addresses() if lan else ())) as site,
    ):
        if demo:
            site.open_demo(afresh=afresh, contracts=contracts)
        elif len(found := Reading(file=file).candidates()) == 1:
            site.open(found[0])
        serving = server.server_for(site)
        link = server.link(server.LOOPBACK, listener.getsockname()[1], site.seats.gm_token)
        what = CONTROL_CHARACTERS.sub("?", site.campaign.path.name) if site.campaign else "its Start page"
        who = "Players join by the QR codes on the Seats page." if lan else "Add --lan to let phones join."
        print(f"Warchest is serving {what}. This link is the GM's; keep it to yourself:", link, sep="\n")
        print(f"{who} Ctrl-C stops it.", flush=True)
        if not no_browser:  # a text browser would hold this thread until it quit
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        serving.run([listener])
