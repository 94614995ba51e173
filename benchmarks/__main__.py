"""Run every benchmark, or those named, and print a Markdown table."""

import importlib
import os
import pkgutil
import sys
import tempfile

import benchmarks


def main(wanted: list[str]) -> int:
    names = [module.name for module in pkgutil.iter_modules(benchmarks.__path__) if module.name != "__main__"]
    if unknown := set(wanted) - set(names):
        print(f"No benchmark is called {', '.join(sorted(unknown))}.", file=sys.stderr)
        return 2
    print("| Benchmark | Measured | Target | Met | Detail |\n|---|---|---|---|---|")
    missed = 0
    for name in wanted or names:
        with tempfile.TemporaryDirectory() as home:
            os.environ["WARCHEST_HOME"] = home
            for result in getattr(importlib.import_module(f"benchmarks.{name}"), "run", list)():
                missed += not result.met
                cells = result.what, f"{result.figure:,.4g} {result.unit}", result.target
                print(
                    "|", " | ".join((*cells, "yes" if result.met else "NO", result.detail)), "|", flush=True
                )
    return 1 if missed else 0


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
