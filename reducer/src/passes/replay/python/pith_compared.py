"""Runs a script that fails `assert_close` or `assert_allclose`, and prints a summary of the two arrays.

Arguments: the script and its own. `order.json`, beside this file, may ask for changes to the script too.
"""

import importlib
import json
import math
import os
import sys
import traceback
import types
from typing import Any

from pith_values import is_array, package_of

CHECKS = ("assert_close", "assert_allclose")
MOST_WRONG = 8


def flat(value: Any) -> Any:
    """A copy of all the numbers in `value`, as one NumPy array of doubles."""
    numpy = importlib.import_module("numpy")
    if isinstance(value, dict):
        value = [value[key] for key in sorted(value)]
    if isinstance(value, (list, tuple)):
        return numpy.concatenate(list(map(flat, value)))
    if package_of(value) == "torch":
        value = value.detach().cpu()
        value = value.resolve_conj().cdouble() if value.is_complex() else value.double()
    array = numpy.asarray(value).ravel()
    return array.astype("complex128").view("float64") if array.dtype.kind == "c" else array.astype("float64")


def finite(number: float) -> float | None:
    return float(number) if math.isfinite(number) else None


class Compared:
    """From the variables of the library's function."""

    def __init__(self, frame: types.FrameType) -> None:
        self.numpy = numpy = importlib.import_module("numpy")
        known = frame.f_locals
        sides = [known["actual"], known.get("expected", known.get("desired"))]
        self.rtol, self.atol = known["rtol"], known["atol"]
        if self.rtol is None:
            typed = [side for side in sides if is_array(side)] or [sys.modules["torch"].float32]
            self.rtol, self.atol = sys.modules["torch.testing._comparison"].default_tolerances(*typed)
        self.rules = repr([self.rtol, self.atol, *(str(getattr(side, "dtype", "")) for side in sides)])
        self.shape = getattr(sides[0], "shape", ())
        self.actual, self.expected = map(flat, numpy.broadcast_arrays(*sides) if "desired" in known else sides)

    def is_close(self, one: Any, other: Any) -> Any:
        return self.numpy.isclose(one, other, self.rtol, self.atol, equal_nan=True)

    def summary(self) -> dict[str, object]:
        numpy, actual, expected = self.numpy, self.actual, self.expected
        wrong = numpy.flatnonzero(~self.is_close(actual, expected))
        gaps = abs(actual - expected)[wrong]
        # These positions are the same for any size, so the samples of a smaller array are the first of a larger one.
        positions = [0]
        while (position := positions[-1] + 1 + positions[-1] // 16) < actual.size:
            positions.append(position)
        return {
            "rules": self.rules,
            "rtol": float(self.rtol),
            "atol": float(self.atol),
            "size": actual.size,
            "wrong": wrong.size,
            "gap": finite(gaps.max()),
            "scale": abs(expected[numpy.isfinite(expected)]).max(initial=0),
            "samples": [[finite(actual[at]), finite(expected[at])] for at in positions],
            "first_wrong": [[finite(actual[at]), finite(expected[at])] for at in wrong[:MOST_WRONG]],
        }


def compared_in(error: AssertionError) -> Compared | None:
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_name in CHECKS and frame.f_globals["__name__"].startswith(("torch.", "numpy.")):
            return Compared(frame)
    return None


def run(code: types.CodeType) -> None:
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = code.co_filename
    exec(code, vars(main))  # noqa: S102


def report() -> None:
    with open(os.path.join(sys.path[0], "order.json"), "rb") as file:
        order = json.load(file)
    watcher = importlib.import_module("pith_moves").Mover(**order) if order else None
    del sys.argv[0]
    path = os.path.abspath(sys.argv[0])
    sys.path[0] = os.path.dirname(path)
    with open(path, "rb") as file:
        source = file.read()
    code = watcher.compile(source, path) if watcher else compile(source, path, "exec", dont_inherit=True)
    try:
        run(code)
    except AssertionError as error:
        if compared := compared_in(error):
            record = {"values": compared.summary(), **(watcher.findings(compared, code) if watcher else {})}
            print(f"\npith-replay {json.dumps(record)}", file=sys.stderr)
        raise


if __name__ == "__main__":
    report()
