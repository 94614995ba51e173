"""The `warchest` command as a process."""

import gc
import os
import sys


def run() -> int:
    """Run the command line, in a process set up to start fast: most commands start longer than they work."""
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # looking for them reads every package
    gc.set_threshold(100_000)
    from warchest.cli.main import main

    try:
        return main()
    except Exception as error:
        if os.environ.get("WARCHEST_DEBUG"):
            raise
        print(f"Warchest met something that it did not expect: {error!r}", file=sys.stderr)
        print(
            "`warchest check` tests the campaign. WARCHEST_DEBUG=1 shows where this arose.", file=sys.stderr
        )
        return 1
    finally:
        gc.freeze()  # or leaving searches every object once more


if __name__ == "__main__":
    raise SystemExit(run())
