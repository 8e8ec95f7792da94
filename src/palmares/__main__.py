"""Where the command's process starts."""

import atexit
import gc
import os
import sys


def run() -> None:
    # Our matrices are small: starting a pool of BLAS threads costs more than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would search every installed package for its plug-ins, and we use none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Imports make many objects and no garbage. Searching them takes a fifth of a short run.
    # A server runs for months, so it keeps Python's own setting.
    if sys.argv[1:2] != ["serve"]:
        gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    from palmares.cli.main import main

    main()


if __name__ == "__main__":
    run()
