"""Prints the versions of the installed packages that the given scripts import, and Python's own.

Fails if one of them is not installed.
"""

import ast
import importlib.metadata
import importlib.util
import platform
import sys
from pathlib import Path

scripts = [Path(name) for name in sys.argv[1:]]
nodes = [node for script in scripts for node in ast.walk(ast.parse(script.read_bytes()))]
modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module and not node.level]
own = {part for script in scripts for part in script.with_suffix("").parts}

versions = []
# The framework comes first.
for module in sorted({name.split(".")[0] for name in modules} - own, key=lambda name: (name == "numpy", name)):
    if importlib.util.find_spec(module) is None:
        sys.exit(1)
    try:
        versions.append(f"{module} {importlib.metadata.version(module)}")
    except importlib.metadata.PackageNotFoundError:
        continue
print(*versions, f"Python {platform.python_version()}", sep=", ")
