"""Makes Triton run one pass at a time, and keeps a record of that pass and of its input."""

import json
from pathlib import Path
from types import ModuleType
from typing import Any

from triton._C import libtriton

record = Path("pith-record.json").absolute()
new_manager = libtriton.ir.pass_manager


class StepByStep:
    """Stands in for a pass manager."""

    def __init__(self, context: Any) -> None:
        self.context = context
        self.passes: list[tuple[str, Any, tuple[Any, ...]]] = []

    def enable_debug(self) -> bool:
        """Later versions hand the answer to some passes."""
        return False

    def run(self, module: Any, *rest: Any) -> None:
        for name, add, values in self.passes:
            call = f"{name}({', '.join(['manager', *map(repr, values)])})"
            record.write_text(json.dumps({"call": call, "ir": str(module), "run": "".join(f", {it!r}" for it in rest)}))
            manager = new_manager(self.context)
            add(manager, *values)
            manager.run(module, *rest)
        record.unlink(missing_ok=True)


def defer_passes(module: ModuleType, path: str) -> None:
    def deferred(name: str, add: Any) -> Any:
        return lambda manager, *values: manager.passes.append((name, add, values))

    for name, value in list(vars(module).items()):
        if isinstance(value, ModuleType):
            defer_passes(value, f"{path}.{name}")
        elif name.startswith("add_") and ".passes" in path:
            setattr(module, name, deferred(f"{path}.{name}", value))


defer_passes(libtriton, "libtriton")
libtriton.ir.pass_manager = StepByStep
