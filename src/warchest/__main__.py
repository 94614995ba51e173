"""The `warchest` command as a process."""

import gc
import os


def run() -> int:
    """Most commands spend longer starting than working, so the process is set up for that."""
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # looking for them reads every package
    gc.set_threshold(100_000)
    from warchest.cli.main import main

    code = main()
    gc.freeze()  # or leaving searches every object once more
    return code


if __name__ == "__main__":
    raise SystemExit(run())
