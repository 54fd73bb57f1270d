"""Records the value that each expression in the user's host code gives."""

import ast
import builtins
import codecs
import dataclasses
import importlib.machinery
import itertools
import os
import re
import sys
import types
from collections.abc import Iterable, Iterator
from typing import Any

from pith_compared import CHECKS, flat
from pith_values import is_array, package_of

DRAWS = re.compile(r"rand(n|int|om|perm)?(_like)?|(standard_|\w+_)?(normal|uniform)_?|integers|choice|permutation")
SEEDERS = ("manual_seed", "manual_seed_all", "seed", "default_rng", "RandomState")
# Any other decorator may compile its function.
PLAIN_DECORATORS = re.compile(r"staticmethod|classmethod|property|no_grad|inference_mode")
MOST_ELEMENTS = 1 << 24
# A file, a range of its bytes, and their new text.
Change = tuple[str, int, int, str]


def callee(node: ast.AST) -> str:
    return getattr(node.func, "attr", getattr(node.func, "id", "")) if isinstance(node, ast.Call) else ""


def copy_of(array: Any) -> Any:
    return array.clone() if package_of(array) == "torch" else array.copy()


class File:
    def __init__(self, name: str, source: bytes) -> None:
        self.name, self.source, self.tree = name, source, ast.parse(source)
        self.starts = [0, *itertools.accumulate(map(len, source.splitlines(keepends=True)))]
        self.starts[0] = len(codecs.BOM_UTF8) * source.startswith(codecs.BOM_UTF8)
        self.parents = {inner: node for node in ast.walk(self.tree) for inner in ast.iter_child_nodes(node)}

    def span(self, node: Any) -> tuple[int, int]:
        return self.starts[node.lineno - 1] + node.col_offset, self.starts[node.end_lineno - 1] + node.end_col_offset

    def text(self, node: ast.AST) -> str:
        return self.source[slice(*self.span(node))].decode()

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            yield (node := self.parents[node])

    def statement(self, node: ast.AST) -> ast.stmt:
        return next(outer for outer in self.ancestors(node) if isinstance(outer, ast.stmt))

    def replace(self, node: ast.AST, text: str) -> Change:
        return self.name, *self.span(node), text

    def beside(self, statement: ast.stmt, lines: list[str], is_after: bool = False) -> Change:
        start, end = self.span(statement)
        before = self.source[self.starts[statement.lineno - 1] : start].decode()
        separator, at = "; " if before.strip() else "\n" + before, end if is_after else start
        return self.name, at, at, separator.join(["", *lines] if is_after else [*lines, ""])


@dataclasses.dataclass(eq=False)
class Site:
    """An expression. What is known of it is from its first visit since the last check that passed."""

    file: File
    node: Any
    number: int
    checks: int = -1
    visits: int = 0
    time: int = 0
    value: Any = None
    names: dict[str, Any] = dataclasses.field(default_factory=dict)
    # An array's numbers at that time.
    numbers: Any = None
    # The calls for random numbers that were made during it, and the generator that it calls itself.
    draws: list["Site"] = dataclasses.field(default_factory=list)
    generator: str = ""
    has_passed_check: bool = False


class Recorder:
    def __init__(self, files: list[str]) -> None:
        self.names = files
        self.files: list[File] = []
        self.sites: list[Site] = []
        self.draws: list[Site] = []
        self.checks, self.time = 0, 0
        # For experiments: the arrays that some sites give in place of their own.
        self.overrides: dict[Site, Any] = {}
        # The latest item of each loop.
        self.items: dict[Site, Any] = {}
        vars(builtins)["_pith"] = self
        loader: Any = importlib.machinery.SourceFileLoader
        usual = loader.get_code
        loader.get_code = lambda it, name: (
            self.compile(it.get_data(it.path), it.path) if self.name_of(it.path) else usual(it, name)
        )

    def name_of(self, path: str) -> str:
        names = [name for name in self.names if os.path.abspath(path).endswith("/" + name)]
        return "" if "-packages/" in path else max(names, key=len, default="")

    def compile(self, source: bytes, path: str) -> types.CodeType:
        tree = ast.parse(source)
        if name := self.name_of(path):
            self.files.append(File(name, source))
            tree = ast.fix_missing_locations(Prober(self, self.files[-1], tree).visit(tree))
        return compile(tree, path, "exec", dont_inherit=True)

    def once(self) -> list[Site]:
        """Those that have one value in the failing check, in the order of their values."""
        sites = (site for site in self.sites if site.checks == self.checks and site.visits == 1)
        return sorted(sites, key=lambda site: site.time)

    def begin(self) -> tuple[int, int]:
        return self.checks, len(self.draws)

    def loop(self, number: int, _begun: object, items: Iterable[Any]) -> Iterator[Any]:
        site = self.sites[number]
        site.names, site.checks = sys._getframe(1).f_globals, self.checks
        for item in items:
            self.items[site] = item
            site.has_passed_check = site.checks < self.checks
            yield item

    def see(self, number: int, begun: tuple[int, int], value: Any) -> Any:
        site = self.sites[number]
        site.visits, site.checks = 1 + site.visits * (site.checks == self.checks), self.checks
        name = callee(site.node)
        is_layer = package_of(value) == "torch" and type(value).__name__ == name and hasattr(value, "weight")
        if is_layer or (DRAWS.fullmatch(name) and is_array(value)):
            self.draws.append(site)
        self.checks += name in CHECKS
        if site in self.overrides:
            return copy_of(self.overrides[site])
        if site.visits == 1:
            frame, self.time = sys._getframe(1), self.time + 1
            site.time, site.value, site.names = self.time, value, frame.f_globals
            site.draws, site.has_passed_check = self.draws[begun[1] :], self.checks > begun[0]
            is_float = is_array(value) and package_of(value) in ("torch", "numpy") and "float" in str(value.dtype)
            site.numbers = flat(value) if is_float and 0 < size_of(value) <= MOST_ELEMENTS else None
            owner = getattr(getattr(site.node, "func", None), "value", None)
            if site in site.draws and isinstance(owner, ast.Name):
                site.generator = type(frame.f_locals.get(owner.id, frame.f_globals.get(owner.id))).__name__
        return value


def size_of(array: Any) -> int:
    return int(array.numel() if package_of(array) == "torch" else array.size)


class Prober(ast.NodeTransformer):
    """`f(x)` becomes `_pith.see(1, _pith.begin(), f(_pith.see(0, _pith.begin(), x)))`."""

    def __init__(self, recorder: Recorder, file: File, tree: ast.AST) -> None:
        self.recorder, self.file = recorder, file
        self.originals = dict(zip(ast.walk(tree), ast.walk(file.tree)))
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
        # A function that is passed on may be compiled too.
        self.passed = {it.id for call in calls for it in call.args if isinstance(it, ast.Name)}

    def probe(self, method: str, node: Any, original: ast.AST) -> ast.expr:
        sites = self.recorder.sites
        sites.append(Site(self.file, original, len(sites)))
        call: Any = ast.parse(f"_pith.{method}({len(sites) - 1}, _pith.begin())", mode="eval").body
        for part in ast.walk(call):
            ast.copy_location(part, node)
        call.args.append(node)
        return call

    def visit(self, node: Any) -> Any:
        original = self.originals.get(node)
        if isinstance(node, ast.FunctionDef):
            is_plain = all(PLAIN_DECORATORS.search(ast.unparse(it)) for it in node.decorator_list)
            if not is_plain or node.name in self.passed:
                return node
        if isinstance(node, (ast.Lambda, ast.JoinedStr, ast.arguments, ast.pattern)) or callee(node) in SEEDERS:
            return node
        node = self.generic_visit(node)
        if isinstance(original, ast.For):
            node.iter = self.probe("loop", node.iter, original.iter)
        has_value = isinstance(original, (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.BinOp))
        if not original or not has_value or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            return node
        is_called = getattr(self.file.parents[original], "func", None) is original
        return node if is_called else self.probe("see", node, original)
