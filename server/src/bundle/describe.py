"""Prints where this interpreter and all that it can import are, as one line of JSON."""

import sys

# The current folder is the project's.
sys.path = [entry for entry in sys.path if entry]

import importlib.metadata
import importlib.util
import json
import os
import sysconfig
from pathlib import Path


def editable_modules() -> list[Path]:
    """An editable install may be found by an import hook, and not through the search path."""
    found: list[Path] = []
    for distribution in importlib.metadata.distributions():
        if json.loads(distribution.read_text("direct_url.json") or "{}").get("dir_info", {}).get("editable"):
            for name in (distribution.read_text("top_level.txt") or "").split():
                spec = None if "/" in name else importlib.util.find_spec(name)
                if spec and spec.origin:
                    origin = Path(spec.origin)
                    found.append(origin.parent if spec.submodule_search_locations else origin)
    return found


def modules_in(folder: Path) -> list[Path]:
    """A folder of the user's own holds more than modules."""
    if folder.name.endswith("-packages") or folder.is_file():
        return [folder]
    # MLIR's bindings are a namespace package.
    packages = [it for it in folder.iterdir() if any(it.glob("__init__.py")) or any(it.glob("_mlir_libs"))]
    if folder in [Path(entry).resolve() for entry in os.environ.get("PYTHONPATH", "").split(":")]:
        # The others there travel with the case, as far as it imports them.
        packages = [package for package in packages if any(package.rglob("*.so"))]
    return packages + list(folder.glob("*.so"))


library = Path(os.__file__).parent.resolve()
extensions = Path(sysconfig.get_config_var("DESTSHARED") or library).name
entries = [Path(entry).resolve() for entry in sys.path if os.path.exists(entry)]
standard = [library] + [entry for entry in entries if entry.name == extensions]
others = [entry for entry in entries if entry not in standard]
editable = [module.parent.resolve() / module.name for module in editable_modules()]
description = {
    "executable": Path(sys.executable).resolve(),
    "standard": standard,
    "packages": [module for entry in others for module in modules_in(entry)] + editable,
    "search_path": others + [module.parent for module in editable],
}
print(json.dumps(description, default=str))
