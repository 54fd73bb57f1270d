"""Imports the given modules, then runs a script in a fork for each order from the runner.

Arguments: the modules separated by commas, the script, and the script's own arguments.
"""

import sys

# The current folder holds candidates, of which nothing may be loaded ahead.
if not getattr(sys.flags, "safe_path", False):
    del sys.path[0]

import contextlib
import gc
import importlib
import os
import resource
import select
import signal
import struct
import types

# As in native/warm.h.
WARM_FD = 198
GO, STOP = b"g", b"s"
REPORT = struct.Struct("qq")


def warm_triton() -> None:
    """Triton hashes its own library for its cache key, and asks ptxas for its version."""
    importlib.import_module("triton.compiler.compiler").triton_key()
    importlib.import_module("triton.backends").backends["nvidia"].compiler.__init__.__globals__["get_ptxas_version"]()


def warm_pyopencl() -> None:
    """Listing the platforms loads the drivers. Their threads only start with a device."""
    importlib.import_module("pyopencl").get_platforms()
    for module in ("pyopencl.invoker", "pyopencl.cache", "pyopencl.characterize", "pyopencl.tools"):
        importlib.import_module(module)


def warm_numba() -> None:
    """Numba loads its typing and lowering tables at the first compilation."""
    importlib.import_module("numba").njit(lambda: 0)()


def load(modules: list[str]) -> None:
    """Whatever fails here is left for the script to run into."""
    for module in modules:
        package, _, name = module.rpartition(".")
        with contextlib.suppress(Exception):
            # `from a import b` takes an attribute, if there is one, before a module.
            if not hasattr(sys.modules.get(package), name):
                importlib.import_module(module)
    for framework, warm in (("triton", warm_triton), ("pyopencl", warm_pyopencl), ("numba", warm_numba)):
        if framework in modules:
            with contextlib.suppress(Exception):
                warm()
    sys.stdout.flush()
    # A collection in a fork would copy every page that holds an object.
    gc.freeze()


def run_script() -> int:
    """Does what `python script` does, up to the script's end. Returns the exit status."""
    path = os.path.abspath(sys.argv[0])
    sys.path.insert(0, os.path.dirname(path))
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = path
    try:
        with open(path, "rb") as script:
            code = compile(script.read(), path, "exec", dont_inherit=True)
        exec(code, vars(main))  # noqa: S102
    except SystemExit as leaving:
        return leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
    except Exception as error:  # noqa: BLE001
        frames = error.__traceback__ and error.__traceback__.tb_next
        sys.stdout.flush()
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        return 1
    return 0


def next_order() -> bytes:
    return os.read(WARM_FD, 1) or os._exit(0)


def wait_for(run: int) -> int:
    """Returns the run's wait status."""
    ended = os.pidfd_open(run)
    while ended not in select.select([ended, WARM_FD], [], [])[0]:
        if next_order() == STOP:
            os.kill(run, signal.SIGKILL)
    os.close(ended)
    return os.waitpid(run, 0)[1]


def cpu_microseconds() -> int:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return int(sum(usage.ru_utime + usage.ru_stime for usage in usages) * 1e6)


def serve() -> None:
    """Returns once per run, each time in a new process."""
    reported = 0
    while True:
        if next_order() != GO:
            continue
        if (run := os.fork()) == 0:
            return os.close(WARM_FD)
        status, spent = wait_for(run), cpu_microseconds()
        os.write(WARM_FD, REPORT.pack(status, spent - reported))
        reported = spent


_, imports, *sys.argv = sys.argv
load(imports.split(","))
serve()
if stdout := os.environ.get("PITH_STDOUT"):
    os.dup2(os.open(stdout, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 1)
exit_status = run_script()
sys.stdout.flush()
# With no teardown, a crash on another thread only counts if the script waits for it.
os._exit(exit_status)
