//! The passes for C, C++, CUDA, HIP and OpenCL.

mod aggregates;
mod aliases;
mod alone;
mod answers;
mod assignments;
mod bindings;
mod bodies;
mod brackets;
mod classes;
mod comments;
mod conditionals;
mod control;
mod decorations;
mod direct;
mod enums;
mod expressions;
mod focus;
mod headers;
mod indirection;
mod inline;
mod inputs;
mod instantiate;
mod items;
mod lambdas;
mod lists;
mod literals;
mod macros;
mod merge;
mod methods;
mod namespaces;
mod parameters;
mod pragmas;
mod prelude;
mod printing;
mod promote;
mod propagate;
mod rename;
mod reroot;
mod returns;
pub mod seen;
mod sinks;
mod statements;
mod templates;
#[cfg(test)]
mod tests;
mod types;
mod unevaluated;

pub use focus::Cache;
use focus::Focus;

use super::frameworks::{cuda, halide, maps, standard};
use super::proposal::Effect::{Cosmetic, Moves, Removes, Replaces};
use super::survey::When::{Always, Last, Layout, Polish, UpTo};
use super::survey::{Parsed, Pass, Visit};
use crate::passes::prelude::*;
use crate::syntax::c::layout::layout;
use crate::syntax::c::program::Program;
use crate::syntax::sources::Sources;

type Propose = fn(&Program<'_>, &mut Out<'_>);

#[rustfmt::skip]
const PASSES: &[Pass<Propose>] = &[
    Pass("comments", Cosmetic, Always, comments::strip),
    Pass("line-markers", Moves, Always, comments::strip_line_markers),
    Pass("inline-headers", Moves, Always, headers::inline),
    Pass("empty-file", Removes, Always, headers::empty),
    Pass("libraries", Removes, Always, headers::drop_unnamed),
    Pass("includes", Removes, Last(4_000), headers::drop_each),
    Pass("resolve-if", Replaces, Always, conditionals::resolve),
    Pass("expand-macros", Moves, Always, macros::expand),
    Pass("generators", Moves, Always, halide::to_program),
    Pass("faulting-access", Moves, Always, cuda::access_alone),
    Pass("small-floats", Moves, UpTo(4_000), cuda::plain_types),
    Pass("alone", Moves, UpTo(16_000), alone::write_alone),
    Pass("sweep", Replaces, Always, |_, out| out.sweep(LIKELY)),
    Pass("declarations", Removes, Always, items::delete_items),
    Pass("root-runs", Removes, Always, items::delete_root_runs),
    Pass("with-users", Removes, UpTo(4_000), items::delete_with_users),
    Pass("bodies", Removes, Always, bodies::drop_bodies),
    Pass("void", Moves, Always, bodies::return_nothing),
    Pass("statements", Removes, Always, statements::delete_statements),
    Pass("statement-runs", Removes, Always, statements::delete_runs),
    Pass("control-flow", Removes, Always, control::unwrap),
    Pass("pragmas", Removes, Always, pragmas::shrink),
    Pass("constants", Removes, Always, expressions::to_constants),
    Pass("operands", Removes, Always, expressions::to_operands),
    Pass("initializers", Removes, Always, expressions::drop_initializers),
    Pass("respell", Replaces, UpTo(1_000), expressions::respell),
    Pass("fold", Replaces, UpTo(4_000), literals::fold),
    Pass("list-elements", Removes, Always, lists::delete_elements),
    Pass("decorations", Replaces, UpTo(4_000), decorations::strip),
    Pass("parameters", Replaces, Always, parameters::drop_parameters),
    Pass("template-parameters", Replaces, Always, templates::drop_parameters),
    Pass("instantiate", Moves, Always, instantiate::substitute),
    Pass("specialization", Moves, Always, templates::promote_specializations),
    Pass("aliases", Moves, Always, aliases::inline),
    Pass("unevaluated", Moves, UpTo(1_000), unevaluated::resolve),
    Pass("enums", Moves, UpTo(1_000), enums::to_integers),
    Pass("propagate", Moves, Always, propagate::propagate),
    Pass("assignments", Moves, UpTo(1_000), assignments::forward),
    Pass("inputs", Replaces, UpTo(1_000), inputs::precompute),
    Pass("returns", Moves, UpTo(1_000), returns::join),
    Pass("inline-calls", Moves, UpTo(4_000), inline::inline_calls),
    Pass("lambdas", Replaces, UpTo(4_000), lambdas::simplify),
    Pass("reroot", Moves, Always, reroot::reroot),
    Pass("direct-calls", Moves, Always, direct::call_directly),
    Pass("promote", Removes, UpTo(1_000), promote::promote),
    Pass("sinks", Replaces, UpTo(500), sinks::sink),
    Pass("methods", Moves, UpTo(2_000), methods::lift),
    Pass("classes", Moves, UpTo(4_000), classes::simplify),
    Pass("fields", Replaces, Always, aggregates::drop_fields),
    Pass("aggregates", Replaces, UpTo(2_000), aggregates::flatten),
    Pass("bindings", Replaces, Always, bindings::to_arrays),
    Pass("smart-pointers", Moves, UpTo(1_000), standard::plain_pointers),
    Pass("containers", Moves, UpTo(1_000), standard::plain_values),
    Pass("maps", Moves, UpTo(1_000), maps::to_value),
    Pass("moves", Moves, UpTo(1_000), standard::drop_moves),
    Pass("namespaces", Moves, UpTo(16_000), namespaces::unwrap),
    Pass("types", Replaces, Always, types::simplify),
    Pass("retype", Replaces, UpTo(500), types::retype_everywhere),
    Pass("indirection", Moves, UpTo(2_000), indirection::remove),
    Pass("merge", Replaces, UpTo(500), merge::merge_names),
    Pass("strings", Removes, UpTo(1_000), literals::shrink_strings),
    Pass("printing", Replaces, Always, printing::simplify),
    Pass("answers", Replaces, UpTo(1_000), answers::print_earlier),
    Pass("prototypes", Moves, Always, parameters::modernize),
    Pass("brackets", Removes, Always, brackets::shrink_unparsed),
    Pass("literals", Moves, Polish, literals::shrink),
    Pass("declarators", Moves, Polish, merge::merge_declarations),
    Pass("rename", Cosmetic, Polish, rename::rename),
    Pass("layout", Cosmetic, Layout, |p, out| out.add_bytes(SAFE, SIMPLER, layout(p))),
];

pub fn survey(sources: &Sources, cache: &mut Cache, visit: &mut Visit<'_>) {
    let view = cache.view(sources, visit.input.clues, visit.widening());
    let p = cache.parse(sources, visit.input.clues, &view);
    let parsed = Parsed {
        tokens: &p,
        is_hot: &|tokens| p.is_hot(tokens),
        graph: &|pins| p.graph(pins),
        scope: p.focus.iter().map(|item| item.len()).sum(),
    };
    visit.run_passes(parsed, PASSES, |propose, out| propose(&p, out));
    visit.mind_limits(|| answers::tolerances(&p));
    let causes = cuda::causes(&p);
    visit.survey.proposals.retain(|it| it.effect == Cosmetic || !causes.iter().any(|cause| it.edit.touches(cause)));
    match (&view, p.focus.first()) {
        (Focus::UserCode(_), _) => visit.survey.leave_out_library(),
        (Focus::Partial(_), Some(focus)) => visit.survey.set_library(p.bytes(p.all()).start..p.bytes(*focus).start),
        _ => {}
    }
}
