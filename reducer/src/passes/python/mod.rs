//! The passes for Python and the kernel languages that live in it.

mod classes;
mod containers;
mod control;
mod expressions;
mod imports;
mod inline;
mod lists;
pub(super) mod moving;
mod parameters;
pub(super) mod prelude;
pub(super) mod propagate;
mod rename;
mod shapes;
mod share;
mod statements;
#[cfg(test)]
mod tests;

use super::frameworks::{pyopencl, taichi, torch};
use super::limits::{self, Limit, Shapes};
use super::proposal::Effect::{Cosmetic, Moves, Removes, Replaces};
use super::survey::When::{Always, Layout, Polish, UpTo};
use super::survey::{Parsed, Pass, Visit};
use super::text::tidy_line_ends;
use crate::passes::prelude::*;
use crate::syntax::embedded::Kernel;
use crate::syntax::python::functions::arguments;
use crate::syntax::python::layout::layout;
use crate::syntax::python::program::{Program, children, field, parse};
use crate::syntax::sources::Sources;

type Propose = fn(&Program<'_>, &mut Out<'_>);

#[rustfmt::skip]
const PASSES: &[Pass<Propose>] = &[
    Pass("line-ends", Cosmetic, Always, |p, out| tidy_line_ends(p.sources, out)),
    Pass("comments", Cosmetic, Always, statements::strip_comments),
    Pass("sweep", Replaces, Always, |_, out| out.sweep(LIKELY)),
    Pass("wait", Moves, Always, pyopencl::wait),
    Pass("buffers", Replaces, Always, pyopencl::drop_buffers),
    Pass("gradients", Replaces, Always, taichi::call_gradients),
    Pass("after-crash", Replaces, Always, statements::delete_unreached),
    Pass("statements", Removes, Always, statements::delete_statements),
    Pass("statement-runs", Removes, Always, statements::delete_runs),
    Pass("targets", Replaces, Always, statements::drop_targets),
    Pass("control-flow", Moves, Always, control::unwrap),
    Pass("loop-results", Moves, UpTo(400), control::pull_into_loops),
    Pass("clauses", Removes, Always, control::delete_clauses),
    Pass("decorations", Replaces, UpTo(1_000), control::strip_decorations),
    Pass("void", Replaces, UpTo(1_000), control::return_nothing),
    Pass("constants", Removes, UpTo(4_000), expressions::to_constants),
    Pass("operands", Removes, UpTo(4_000), expressions::to_operands),
    Pass("variables", Removes, UpTo(300), expressions::to_variables),
    Pass("fold", Moves, Always, expressions::fold),
    Pass("extremes", Replaces, Always, lists::repeat_extreme),
    Pass("list-elements", Removes, UpTo(4_000), lists::delete_elements),
    Pass("dimensions", Replaces, UpTo(1_000), shapes::drop_dimensions),
    Pass("keywords", Moves, UpTo(400), lists::drop_keywords),
    Pass("commas", Moves, Always, lists::drop_commas),
    Pass("parameters", Replaces, Always, |p, out| parameters::drop_parameters(p, false, out)),
    Pass("used-parameters", Replaces, Always, |p, out| parameters::drop_parameters(p, true, out)),
    Pass("kernel-parameters", Replaces, Always, parameters::drop_kernel_parameters),
    Pass("propagate", Moves, UpTo(2_000), propagate::propagate),
    Pass("share", Moves, UpTo(200), share::share),
    Pass("siblings", Removes, UpTo(200), share::copy_siblings),
    Pass("fields", Replaces, UpTo(200), taichi::fields_to_parameters),
    Pass("unpack", Moves, UpTo(2_000), propagate::unpack),
    Pass("inline-calls", Moves, UpTo(2_000), inline::inline_calls),
    Pass("classes", Moves, UpTo(2_000), classes::dissolve),
    Pass("modules", Moves, UpTo(2_000), torch::plain_class),
    Pass("base-classes", Moves, UpTo(2_000), classes::merge_bases),
    Pass("records", Moves, UpTo(2_000), containers::records_to_tuples),
    Pass("comprehensions", Moves, UpTo(2_000), containers::expand_comprehensions),
    Pass("generators", Moves, UpTo(2_000), containers::end_generators),
    Pass("updates", Moves, UpTo(2_000), containers::merge_updates),
    Pass("imports", Moves, Always, imports::simplify),
    Pass("inline-modules", Moves, Always, imports::inline_modules),
    Pass("literals", Moves, UpTo(300), shapes::shrink_numbers),
    Pass("rename", Cosmetic, Polish, rename::rename),
    Pass("layout", Cosmetic, Layout, |p, out| out.add_bytes(SAFE, SIMPLER, layout(p))),
];

/// Returns the kernels in its strings.
pub fn survey(sources: &Sources, visit: &mut Visit<'_>) -> Vec<Kernel> {
    let Some(trees) = parse(sources) else {
        super::text::survey(sources, visit);
        return Vec::new();
    };
    let p = Program::new(sources, &trees, visit.input.clues);
    let parsed =
        Parsed { tokens: &p, is_hot: &|tokens| p.is_hot(tokens), graph: &|pins| p.graph(pins), scope: p.all().len() };
    visit.run_passes(parsed, PASSES, |propose, out| propose(&p, out));
    visit.mind_limits(|| limits_in(&p));
    let statements = |block| children(block).map(|statement| p.bytes(p.span(statement))).collect();
    visit.survey.suites.extend(p.of_kind(&["block"]).map(statements));
    kernels(&p)
}

fn limits_in(p: &Program<'_>) -> Vec<Limit> {
    let operations = p.of_kind(&["comparison_operator", "binary_operator"]).filter_map(|node| {
        let mut operands = children(node).map(|operand| p.span(operand));
        Some([operands.next()?, operands.next()?])
    });
    let calls = p.of_kind(&["call"]).filter_map(|call| {
        Some((p.span(field(call, "function")?).last(), arguments(call).into_iter().map(|one| p.span(one)).collect()))
    });
    let shapes = Shapes { operations: operations.collect(), calls: calls.collect() };
    let kernels = p.functions().filter(|function| p.kernel_around(function.body) == Some(function.node));
    let bodies = kernels.map(|kernel| p.span(kernel.body));
    let kernels = Vec::from_iter(bodies.filter(|&body| p.mentions(body, &limits::ACCESSES)));
    limits::tolerances(p, &shapes).into_iter().chain(limits::masks(p, &shapes, &kernels)).collect()
}

fn kernels(p: &Program<'_>) -> Vec<Kernel> {
    let strings = p.of_kind(&["string", "concatenated_string"]);
    let values = strings.filter(|&node| !matches!(p.parent_kind(node), "concatenated_string" | "expression_statement"));
    let kernels = values.filter_map(|node| {
        let literals: Vec<_> = if node.kind() == "string" { vec![node] } else { children(node).collect() };
        Kernel::read(p.source(), &literals.iter().map(|literal| literal.byte_range()).collect::<Vec<_>>())
    });
    kernels.collect()
}
