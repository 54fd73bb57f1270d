"""Changes to a script that its two sides share, from the values of one run. `arrays.rs` explains their kinds."""

import ast
import importlib
import itertools
import time
import types
from collections.abc import Iterator
from typing import Any

from pith_compared import CHECKS, Compared, run
from pith_sites import SEEDERS, Change, Recorder, Site, callee, size_of
from pith_values import Writer, package_of

Move = dict[str, Any]
MOST_CUTS = 6
MOST_ENDS = 8
SAMPLES = 256
# No tolerance makes two values count as the same beyond this share of the largest.
LOOSEST = 0.02
COPIERS = ("clone", "copy")
QUERIES = ("numel", "stride", "size", "next_power_of_2", "cdiv")


def move(kind: str, site: Site, changes: list[Change], /, **more: object) -> Move:
    label = f"{site.file.text(site.node)} {[text for *_, text in changes]}"
    return {"kind": kind, "label": label, "changes": changes, **more}


def written(site: Site, value: Any) -> str:
    """Empty if the site's module lacks an import for that. An array is written as zeros."""
    writer = Writer(site.names, {}, False)
    code = writer.write(value)
    return "" if writer.imports else code.replace(", 'float64')", ")")


def package(site: Site) -> str:
    return Writer(site.names, {}, False).module(package_of(site.value))


def copier(site: Site) -> str:
    return ".clone()" if package_of(site.value) == "torch" else ".copy()"


def outermost(sites: list[Site]) -> list[Site]:
    nodes = {site.node for site in sites}
    return [site for site in sites if nodes.isdisjoint(site.file.ancestors(site.node))]


def sampled(site: Site) -> Any:
    return site.numbers[:: site.numbers.size // SAMPLES | 1]


def unused_name(site: Site, stem: str) -> str:
    return next(name for n in itertools.count() if (name := f"{stem}{n or ''}").encode() not in site.file.source)


class Mover(Recorder):
    def __init__(self, files: list[str], seconds_for_ends: float) -> None:
        super().__init__(files)
        self.seconds_for_ends = seconds_for_ends

    def findings(self, compared: Compared, code: types.CodeType) -> dict[str, object]:
        self.numpy, self.compared, self.seen = importlib.import_module("numpy"), compared, self.once()
        arrays = [site for site in self.seen if site.numbers is not None]
        self.arrays = [site for site in arrays if self.numpy.isfinite(site.numbers).all()]
        calls = [(file, node) for file in self.files for node in ast.walk(file.tree) if callee(node) in SEEDERS]
        self.seeders: list[tuple[Any, Any]] = [(file, call) for file, call in calls if getattr(call, "args", None)]
        numbers = [call.args[0].value for _, call in self.seeders if isinstance(call.args[0], ast.Constant)]
        # Two inputs with one seed would be equal.
        self.new_seed = 1 + max((number for number in numbers if isinstance(number, int)), default=0)
        finders = [self.seeding, self.passed_checks, self.cuts, self.constants, self.vanished, self.sizes]
        finders += [self.queries, self.spare_seeds]
        found: dict[str, object] = {
            "moves": [it for finder in finders for it in finder()],
            "seeds": [file.replace(call.args[0], str(9000 + n)) for n, (file, call) in enumerate(self.seeders)],
            "sums": {site.number: float(abs(site.numbers).sum()) for site in self.arrays},
        }
        return {**found, "moves": list(Ends(self, code).moves())} if self.seconds_for_ends else found

    def inputs(self) -> list[Site]:
        """The calls that give random numbers. A helper that is called several times stands for its own calls."""
        calls = [site for site in self.seen if isinstance(site.node, ast.Call) and site.draws]
        helpers = [site for site in calls if site.numbers is not None and all(it.visits > 1 for it in site.draws)]
        return [site for site in calls if site in site.draws or site in helpers]

    def seeding(self) -> Iterator[Move]:
        """With a seed for each input, any of them can go and leave the others as they are."""
        changes, inputs = {}, self.inputs()
        for seed, site in enumerate(inputs, self.new_seed):
            statement, library = site.file.statement(site.node), package(site)
            if maker := {"Generator": "default_rng", "RandomState": "RandomState"}.get(site.generator):
                changes[site.node] = site.file.replace(site.node.func.value, f"{library}.random.{maker}({seed})")
            elif not any(call in ast.walk(site.node) for _, call in self.seeders):
                seeder = "manual_seed" if package_of(site.value) == "torch" else "random.seed"
                changes[statement] = site.file.beside(statement, [f"{library}.{seeder}({seed})"])
        if changes and len(self.draws) > 1:
            yield move("seeding", inputs[0], list(changes.values()))

    def spare_seeds(self) -> Iterator[Move]:
        alone = [(file, call) for file, call in self.seeders if isinstance(file.parents[call], ast.Expr)]
        for file, call in alone * (len(alone) > 1):
            yield move("spare_seed", Site(file, call, 0), [file.replace(call, "")])

    def passed_checks(self) -> Iterator[Move]:
        for site, item in self.items.items():
            parts = item if isinstance(item, (tuple, list)) else [item]
            if site.has_passed_check and all(isinstance(part, (int, float, str)) for part in parts):
                yield move("same", site, [site.file.replace(site.node, written(site, [item]))])
        for site in self.sites:
            if site.has_passed_check and site.checks >= 0 and isinstance(site.file.parents[site.node], ast.Expr):
                yield move("same", site, [site.file.replace(site.node, "pass")])

    def agree(self, one: Site, other: Site) -> bool:
        if (one.value.shape, one.value.dtype) != (other.value.shape, other.value.dtype):
            return False
        share = min(max(self.compared.rtol, self.compared.atol, 1e-5), LOOSEST)
        return bool(abs(sampled(one) - sampled(other)).max() <= share * abs(sampled(one)).max())

    def classes(self) -> list[list[Site]]:
        """The sites that agree. One that only names an array of an earlier site is left out."""
        classes: list[list[Site]] = []
        for site in self.arrays:
            alike = next((sites for sites in classes if self.agree(sites[0], site)), None)
            if alike is None:
                classes.append([site])
            elif not isinstance(site.node, ast.Name) or not any(
                it.value is site.value and not isinstance(it.node, ast.Name) for it in alike
            ):
                alike.append(site)
        return classes

    def cuts(self) -> Iterator[Move]:
        """What both sides compute alike becomes an input."""
        inputs = self.inputs()
        classes = [outermost(it) for it in self.classes() if is_plain(it[0]) and not set(it) & set(inputs)]
        classes = [sites for sites in classes if all(it.file is sites[0].file and is_dense(it.value) for it in sites)]
        shared = [it for it in classes if len({id(site.value) for site in it if callee(site.node) not in COPIERS}) > 1]
        # Then there are values that only one place computes, such as `randn(9) + 1`.
        single = [it for it in classes if it not in shared and it[0].draws and isinstance(it[0].node, ast.BinOp)]
        single = [sites for sites in single if not adjustments(sites[0], "")]
        for sites in [*reversed(shared), *single][:MOST_CUTS]:
            file, name = sites[0].file, unused_name(sites[0], "data")
            home = min((list(file.ancestors(site.node))[-2] for site in sites), key=file.span)
            # A decorated definition starts before its first line, so the input goes after the statement above.
            above = [statement for statement in file.tree.body if file.span(statement) < file.span(home)]
            uses = [file.replace(site.node, name + copier(site)) for site in sites]
            for number, lines in enumerate(random_like(sites[0], name, self.new_seed) if above else []):
                changes, label = [file.beside(above[-1], lines, True), *uses], f"{file.text(sites[0].node)} {number}"
                yield move("cut", sites[0], changes, site=sites[0].number, label=label)

    def constants(self) -> Iterator[Move]:
        """An input that has the shape of the result is the likeliest to be all that is needed, so it comes last."""
        inputs = self.inputs()
        for site in inputs:
            statement = site.file.statement(site.node)
            if isinstance(statement, ast.Expr) and "init." in site.file.text(site.node):
                yield move("constant", site, [site.file.replace(statement, "pass")])
        for site in inputs:
            statement = site.file.statement(site.node)
            if isinstance(statement, ast.Assign) and hasattr(site.value, "named_parameters"):
                layer = site.file.text(statement.targets[0])
                names = [name for name, it in site.value.named_parameters() if it.min() < it.max()]
                lines = [f"{layer}.{name}.data.zero_()" for name in names]
                yield from [move("constant", site, [site.file.beside(statement, lines, True)])] * bool(lines)
        arrays = [it for it in inputs if it in self.arrays and not isinstance(it.file.parents[it.node], ast.Expr)]
        arrays.sort(key=lambda site: (site.value.shape == self.compared.shape, size_of(site.value), -site.time))
        for site, filler in itertools.product(arrays, (".zeros(", ".ones(")):
            if len(inputs) > 1 and (code := written(site, site.value)):
                yield move("constant", site, [site.file.replace(site.node, code.replace(".zeros(", filler))])

    def vanished(self) -> Iterator[Move]:
        computed = [site for site in self.arrays if isinstance(site.node, (ast.Call, ast.BinOp))]
        zeros = [site for site in computed if not site.numbers.any() and callee(site.node) != "zeros"]
        for site in reversed(outermost([site for site in zeros if "empty" not in callee(site.node)])):
            if not isinstance(site.file.parents[site.node], ast.Expr) and (code := written(site, site.value)):
                yield move("vanished", site, [site.file.replace(site.node, code)])

    def sizes(self) -> Iterator[Move]:
        numbers = [(file, node) for file in self.files for node in ast.walk(file.tree)]
        for size in self.compared.shape:
            places = [(file, node) for file, node in numbers if isinstance(node, ast.Constant) and node.value == size]
            if size > 1 and places:
                changes = [file.replace(node, "1") for file, node in places]
                yield move("same", Site(*places[0], 0), changes, label=str(size))

    def queries(self) -> Iterator[Move]:
        """`x.shape[1]` becomes its value."""
        asks = [it for it in self.seen if callee(it.node) in QUERIES or ".shape" in it.file.text(it.node)[-10:]]
        asks = [it for it in asks if isinstance(it.value, (int, tuple)) and not isinstance(it.node, ast.BinOp)]
        for site in outermost([it for it in asks if callee(it.node) in ("", *QUERIES)]):
            value = tuple(site.value) if isinstance(site.value, tuple) else site.value
            yield move("same", site, [site.file.replace(site.node, repr(value))])


def is_dense(array: Any) -> bool:
    return bool(array.is_contiguous() if package_of(array) == "torch" else array.flags.c_contiguous)


def is_plain(site: Site) -> bool:
    """Code may rely on what random numbers would lack: zeros, whole numbers, an order or symmetry."""
    numbers, shape = site.numbers, site.value.shape
    if numbers.size < 2 or (numbers == numbers.round()).mean() > 0.1:
        return False
    rows = numbers.reshape(-1, shape[-1])
    is_symmetric = len(rows) == shape[-1] and abs(rows - rows.T).max() < 1e-3 * numbers.std()
    return not (is_symmetric or (rows[:, 1:] >= rows[:, :-1]).all())


def adjustments(site: Site, name: str) -> list[str]:
    """Statements that give random numbers the scale of the site's. Centred or normalized rows are so again."""
    rows = site.numbers.reshape(-1, site.value.shape[-1])
    sums, norms = rows.sum(1), (rows**2).sum(1) ** 0.5
    lines = [f"{name} -= {name}.mean(-1, keepdims=True)"] * bool(abs(sums).max() < 1e-2 * norms.mean())
    for totals, code in (sums, f"{name}.sum(-1, keepdims=True)"), (norms, f"({name}**2).sum(-1, keepdims=True)**0.5"):
        if len(rows) > 1 and totals.std() < 1e-3 * totals.mean() and not (lines and totals is sums):
            return [*lines, f"{name} *= {totals.mean():.6g} / {code}"]
    scale = float(f"{rows.std():.0e}")
    return lines + [f"{name} *= {scale}"] * (not 0.1 <= scale <= 4)


def random_like(site: Site, name: str, seed: int) -> Iterator[list[str]]:
    zeros, library, array = written(site, site.value), package(site), site.value
    for is_signed in (True, False)[bool(site.numbers.min() >= 0) :] if zeros else ():
        if package_of(array) == "torch":
            code = zeros.replace(", requires_grad=True", "").replace(".zeros(", ".randn(" if is_signed else ".rand(")
            lines = [f"{library}.manual_seed({seed})", f"{name} = {code}"]
        else:
            draw = f"{'standard_normal' if is_signed else 'random'}({list(array.shape)})"
            kind = "" if array.dtype == "float64" else f".astype({str(array.dtype)!r})"
            lines = [f"{name} = {library}.random.default_rng({seed}).{draw}{kind}"]
        yield lines + adjustments(site, name)


class Ends:
    """Finds two earlier values that differ, and after which the sides do the same. That takes runs of the script."""

    def __init__(self, mover: Mover, code: types.CodeType) -> None:
        self.mover, self.code, self.compared, self.numpy = mover, code, mover.compared, mover.numpy
        self.deadline = time.monotonic() + mover.seconds_for_ends
        checks = [(file, node) for file in mover.files for node in ast.walk(file.tree) if callee(node) in CHECKS]
        sites = {site.node: site for site in mover.arrays}
        # The only check whose arguments have values is the one that failed.
        known = [(file, call) for file, call in checks if sum(it in sites for it in getattr(call, "args", [])) == 2]
        self.check: Any = known[0] if known else None
        self.sides = [sites[it] for _, call in known[:1] for it in getattr(call, "args", []) if it in sites]
        # A later run changes the sites.
        self.values = {site: self.array(site) for site in mover.arrays}
        self.times = {site: site.time for site in mover.arrays}

    def array(self, site: Site) -> Any:
        numbers = site.numbers.reshape(site.value.shape)
        return site.value.new_tensor(numbers) if package_of(site.value) == "torch" else numbers.astype(site.value.dtype)

    def pairs(self) -> list[tuple[Site, Site]]:
        """A wrong value is still like the right one. One that is larger than the result may have unused parts."""
        classes = [outermost(sites) for sites in self.mover.classes() if not self.is_side(sites[0])]
        firsts = [sites[0] for sites in classes if sites[0].numbers.size <= self.compared.actual.size]
        pairs = [(a, b) for a, b in itertools.combinations(firsts, 2) if a.value.shape == b.value.shape]
        gaps = {(a, b): abs(a.numbers - b.numbers).mean() / (abs(a.numbers) + abs(b.numbers)).mean() for a, b in pairs}
        pairs = [(a, b) for a, b in pairs if a.file is b.file and a.value.dtype == b.value.dtype and gaps[a, b] < 0.7]
        return sorted(sorted(pairs, key=gaps.__getitem__)[:MOST_ENDS], key=lambda pair: pair[1].time)

    def is_side(self, site: Site) -> bool:
        return any(self.mover.agree(site, side) for side in self.sides)

    def result(self, site: Site, value: Any) -> list[str]:
        """Which of the two compared arrays each side gives if `site` has `value`."""
        self.mover.overrides, self.mover.checks = {site: value}, self.mover.checks + 1
        for side in self.sides:
            side.numbers = None
        try:
            run(self.code)
        except (Exception, SystemExit):  # noqa: BLE001, S110
            # Mostly the check, which comes after the values.
            pass
        return [self.name_of(side.numbers) for side in self.sides]

    def name_of(self, numbers: Any) -> str:
        for name in ("actual", "expected"):
            known = getattr(self.compared, name)
            if numbers is not None and numbers.size == known.size and self.compared.is_close(numbers, known).all():
                return name
        return "other"

    def moves(self) -> Iterator[Move]:
        for one, other in self.pairs() if self.check else []:
            if time.monotonic() > self.deadline:
                return
            # Each side has to give the other's result from the other's value.
            sides = self.result(one, self.values[other])
            if sides not in (["actual"] * 2, ["expected"] * 2):
                continue
            wrong, right = (one, other) if sides[0] == "expected" else (other, one)
            if self.result(other, self.values[one]) != ["actual" if wrong is one else "expected"] * 2:
                continue
            # Softmax and norms hide an offset or a factor, so before them the sides may differ and both be right.
            changed = (self.values[right] + 1, self.values[right] * 2)
            if all(self.result(right, value)[1] == "other" for value in changed):
                yield move("end", wrong, self.changes(wrong, right))
                return

    def changes(self, wrong: Site, right: Site) -> list[Change]:
        (home, call), file, name = self.check, wrong.file, unused_name(wrong, "earlier")
        first, last = sorted((wrong, right), key=self.times.__getitem__)
        options = [*call.args[2:], *(it for it in call.keywords if it.arg not in ("msg", "err_msg"))]
        if any(isinstance(node, ast.Name) for option in options for node in ast.walk(option)):
            texts = [f"rtol={self.compared.rtol}", f"atol={self.compared.atol}"]
        else:
            texts = list(map(home.text, options))
        sides = [name if site is first else file.text(site.node) for site in (wrong, right)]
        is_local = any(isinstance(outer, ast.FunctionDef) for outer in file.ancestors(first.node))
        keeping = [f"global {name}"] * is_local + [f"{name} = ({file.text(first.node)}){copier(first)}"]
        check = f"{home.text(call.func)}({', '.join(sides + texts)})"
        return [
            file.beside(file.statement(first.node), keeping),
            file.replace(first.node, name + copier(first)),
            file.beside(file.statement(last.node), [check]),
        ]
