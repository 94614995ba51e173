"""Writers in processes of their own. Each entry is +1 WP and then +1 SP, so half an entry would show.

writer.py write FILE NAME COUNT     that many entries
writer.py kill FILE COUNT           that many writers in turn, each killed at a random moment
"""

import os
import signal
import sys
import time
from itertools import count
from random import Random

from warchest import Campaign, command


def write(campaign, why):
    return campaign.do(command("chaos.adjust", wp=1, why=why), command("chaos.adjust", sp=1, why=why)).entry


def write_until_killed(path, confirmations):
    with Campaign.open(path) as campaign:
        os.write(confirmations, b"0\n")
        for _ in count():
            os.write(confirmations, b"%d\n" % write(campaign, "Until killed"))


def kill_writers(path, writers):
    """Prints, for each, the last entry that it confirmed, then the file's entries, WP and SP."""
    chance = Random(12)
    with Campaign.open(path) as campaign:
        write(campaign, "Forks start quickly once everything is loaded")
        began = time.perf_counter()
        write(campaign, "Timed")
        one_write = time.perf_counter() - began
    for _ in range(writers):
        theirs, ours = os.pipe()
        if (writer := os.fork()) == 0:
            try:
                write_until_killed(path, ours)
            finally:
                os._exit(1)
        os.close(ours)
        with os.fdopen(theirs) as confirmations:
            confirmed = [confirmations.readline(), confirmations.readline()]
            time.sleep(chance.random() * one_write)
            os.kill(writer, signal.SIGKILL)
            assert os.WIFSIGNALED(os.waitpid(writer, 0)[1])
            confirmed += confirmations.readlines()
        in_mid_write = os.path.exists(f"{path}-journal")  # noqa: PTH110
        with Campaign.open(path) as campaign:
            [force] = campaign.journal.world().states["chaos"].forces.values()
            print(
                int(confirmed[-1]), campaign.journal.head(), force.wp, force.sp, int(in_mid_write), flush=True
            )


if __name__ == "__main__":
    match sys.argv[1:]:
        case "write", path, name, entries:
            with Campaign.open(path) as campaign:
                print("ready", flush=True)
                input()
                print(*(write(campaign, name) for _ in range(int(entries))))
        case "kill", path, writers:
            kill_writers(path, int(writers))
