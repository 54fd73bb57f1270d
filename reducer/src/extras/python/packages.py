"""Prints the versions of the installed packages that the given scripts import, and Python's own.

The first argument is the crash's title. Fails if a package is not installed.
"""

import ast
import importlib.metadata
import importlib.util
import platform
import re
import sys
from pathlib import Path

COMPILERS = {"cupy", "halide", "jax", "numba", "pycuda", "pyopencl", "taichi", "triton", "tvm", "warp"}
BYSTANDERS = {"numpy", "pytest"}


def suspicion(name: str) -> tuple[bool, bool, bool, str]:
    """The likeliest culprit sorts first: its version heads the report and orders the table."""
    is_named = name.lower() in re.findall(r"\w+", sys.argv[1].lower())
    return name in BYSTANDERS, not is_named, name not in COMPILERS, name


scripts = [Path(name) for name in sys.argv[2:]]
nodes = [node for script in scripts for node in ast.walk(ast.parse(script.read_bytes()))]
modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module and not node.level]
own = {part for script in scripts for part in script.with_suffix("").parts}

versions = []
for module in sorted({name.split(".")[0] for name in modules} - own, key=suspicion):
    if importlib.util.find_spec(module) is None:
        sys.exit(1)
    try:
        versions.append(f"{module} {importlib.metadata.version(module)}")
    except importlib.metadata.PackageNotFoundError:
        continue
print(*versions, f"Python {platform.python_version()}", sep=", ")
