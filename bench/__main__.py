"""`python -m bench [NAME …]` runs the modules of this folder that have a `run()`."""

import pkgutil
import resource
import sys
from importlib import import_module

import psutil

import bench
from tests.support.programs import MissingProgram


def main(wanted: list[str]) -> None:
    modules = pkgutil.iter_modules(bench.__path__)
    known = [m.name for m in modules if not m.ispkg and not m.name.startswith("_")]
    if unknown := set(wanted) - set(known):
        sys.exit(f"No benchmark {', '.join(sorted(unknown))}. There are: {', '.join(known)}")
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 2**16), hard))
    for name in wanted or known:
        module = import_module(f"bench.{name}")
        print(f"\n## {name}: {(module.__doc__ or '').splitlines()[0]}", flush=True)
        before = psutil.cpu_times()
        try:
            module.run()
        except MissingProgram as error:
            print(f"Not run: {error}")
        # On a virtual machine: time in which a core had work, but its host ran something else.
        if stolen := getattr(psutil.cpu_times(), "steal", 0) - getattr(before, "steal", 0):
            print(f"The host held the cores back for {stolen:.1f} s.")


if __name__ == "__main__":
    main(sys.argv[1:])
