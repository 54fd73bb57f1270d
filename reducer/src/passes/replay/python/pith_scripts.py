"""Makes a script of one statement, in which the values that it is about to use stand for its variables."""

import ast
import builtins
import copy
import tokenize
import types
from collections.abc import Iterator
from typing import Any

from pith_values import SCALARS, Unwritable, Writer, is_array

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
OPERATIONS = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp)
# Calls that only ask or compute, so that making them twice does no harm.
HARMLESS = {"stride", "size", "numel", "dim", "element_size", "cdiv", "next_power_of_2"}
HARMLESS |= {"sqrt", "ceil", "log2", "len", "min", "max", "int", "float"}


def names_in(node: ast.AST) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}


def is_target(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def bound_by(node: ast.AST) -> Iterator[str]:
    """In the scope that `node` stands in."""
    if isinstance(node, DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(node, ast.Name) and is_target(node):
        yield node.id
    else:
        for inner in ast.iter_child_nodes(node):
            yield from bound_by(inner)


def lines_of(node: ast.stmt) -> tuple[int, int]:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])]), node.end_lineno or node.lineno


class Module:
    def __init__(self, path: str) -> None:
        with tokenize.open(path) as file:
            self.lines = file.read().split("\n")
        self.tree = ast.parse("\n".join(self.lines))
        # Each simple statement that makes a call, by its first line, with the function that it is in.
        self.calls: dict[int, tuple[ast.stmt, ast.AST]] = {}
        self.index(self.tree, self.tree)

    def index(self, node: ast.AST, scope: ast.AST) -> None:
        if isinstance(node, (ast.Expr, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Return)):
            if node.value and any(isinstance(inner, ast.Call) for inner in ast.walk(node.value)):
                self.calls[node.lineno] = (node, scope)
            return
        for inner in ast.iter_child_nodes(node):
            self.index(inner, node if isinstance(node, DEFINITIONS) else scope)

    def needed_for(self, names: set[str]) -> list[ast.stmt]:
        """The statements at the top level that define `names`, and those that they need in turn."""
        needed: list[ast.stmt] = []
        binders = [(statement, set(bound_by(statement))) for statement in self.tree.body]
        while found := [it for it, bound in binders if it not in needed and ("*" in bound or bound & names)]:
            needed += found
            names = names.union(*map(names_in, found))
        return sorted(needed, key=lines_of)

    def text(self, statement: ast.stmt, package: str) -> str:
        if isinstance(statement, ast.ImportFrom) and statement.level:
            path = [*package.split(".")[: 1 - statement.level or None], *filter(None, [statement.module])]
            return ast.unparse(ast.ImportFrom(".".join(path), statement.names, 0))
        first, last = lines_of(statement)
        return "\n".join(self.lines[first - 1 : last])


class Folder(ast.NodeTransformer):
    """Writes values in the place of expressions. For a compiler, its inputs become parameters instead."""

    def __init__(self, frame: types.FrameType, writer: Writer, compiler: str) -> None:
        self.variables = {**vars(builtins), **frame.f_globals, **frame.f_locals}
        self.writer, self.compiler = writer, compiler
        self.parameters: dict[str, str] = {}
        self.hidden: set[str] = set()

    def value(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Attribute):
            return getattr(self.value(node.value), node.attr)
        if isinstance(node, ast.Subscript):
            is_harmless = isinstance(self.value(node.value), (tuple, list, dict))
            operands = [node.slice] * (not isinstance(node.slice, ast.Slice))
        elif isinstance(node, ast.Call):
            is_harmless = getattr(node.func, "attr", getattr(node.func, "id", "")) in HARMLESS and not node.keywords
            if is_harmless and isinstance(node.func, ast.Attribute) and is_array(self.value(node.func.value)):
                is_harmless = node.func.attr not in ("min", "max", "sqrt", "ceil", "log2", "int", "float")
            operands = node.args
        else:
            is_harmless = isinstance(node, (ast.Name, ast.Constant, *OPERATIONS))
            operands = [inner for inner in ast.iter_child_nodes(node) if isinstance(inner, ast.expr)]
        if not is_harmless or not all(type(self.value(operand)) in SCALARS for operand in operands):
            raise Unwritable
        return eval(compile(ast.Expression(node), "<replay>", "eval"), self.variables)

    def is_variable(self, name: str) -> bool:
        value = self.variables.get(name)
        return not isinstance(value, (types.ModuleType, type, types.FunctionType, types.BuiltinFunctionType))

    def written(self, node: ast.expr) -> str:
        names, value = names_in(node), self.value(node)
        if names & self.hidden or not any(map(self.is_variable, names)):
            raise Unwritable
        code = self.writer.write(value)
        # With dynamic shapes PyTorch treats sizes as symbols, so what is computed from them has to stay.
        sources = map(self.variables.get, names)
        is_size = "dynamic=True" in self.compiler and any(type(it) is int or is_array(it) for it in sources)
        is_data = is_array(value) or hasattr(value, "parameters")
        if not self.compiler or not (is_data or is_size):
            return code
        if not is_data and not isinstance(node, ast.Name):
            raise Unwritable
        name = node.id if isinstance(node, ast.Name) else f"value{len(self.parameters)}"
        self.parameters[name] = code
        return name

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.expr) and not is_target(node):
            try:
                return ast.parse(self.written(node), mode="eval").body
            except Exception:  # noqa: BLE001, S110
                # Its parts may still have values.
                pass
        inner = {it.arg for it in ast.walk(node) if isinstance(it, ast.arg)} | set(bound_by(node))
        has_scope = isinstance(node, (ast.Lambda, ast.FunctionDef)) or hasattr(node, "generators")
        outer, self.hidden = self.hidden, self.hidden | inner if has_scope else self.hidden
        result = self.generic_visit(node)
        self.hidden = outer
        return result


def free_names(node: ast.AST) -> set[str]:
    own = {it.arg for it in ast.walk(node) if isinstance(it, ast.arg)}
    return names_in(node) - own - {it.id for it in ast.walk(node) if isinstance(it, ast.Name) and is_target(it)}


def with_definitions(node: ast.AST, line: int, scope: ast.AST, folder: Folder) -> list[ast.AST]:
    """`node` with its values written in, after the statements of its function that make the others."""
    folded, earlier = folder.visit(copy.deepcopy(node)), []
    if isinstance(scope, ast.FunctionDef):
        statements = [it for it in ast.walk(scope) if isinstance(it, (ast.Assign, ast.FunctionDef)) and it is not scope]
        variables = {it.arg for it in ast.walk(scope.args) if isinstance(it, ast.arg)}
        variables.update(name for statement in scope.body for name in bound_by(statement))
        for name in sorted(free_names(folded) & variables - set(folder.parameters)):
            binders = [it for it in statements if it.lineno < line and name in bound_by(it)]
            if not binders:
                raise Unwritable
            binder = max(binders, key=lines_of)
            earlier += with_definitions(binder, binder.lineno, scope, folder)
    return [*earlier, folded]
