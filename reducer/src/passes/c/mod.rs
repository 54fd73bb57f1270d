//! The passes for C, C++, CUDA, HIP and OpenCL.

mod aggregates;
mod aliases;
mod assignments;
mod bodies;
mod brackets;
mod classes;
mod comments;
mod conditionals;
mod control;
mod decorations;
mod expressions;
mod headers;
mod indirection;
mod inline;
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
mod promote;
mod propagate;
mod rename;
mod reroot;
mod statements;
mod templates;
#[cfg(test)]
mod tests;
mod types;

use super::proposal::{Effect, Out};
use super::{Request, Stage, Survey, guarded};
use crate::syntax::c::layout::layout;
use crate::syntax::c::outline::ItemKind;
use crate::syntax::c::program::Program;
use crate::syntax::c::tree::Parses;
use Effect::{Moves, Removes, Replaces};
use When::{Always, Last, Layout, Polish, UpTo};

/// Sources up to this many bytes are looked at whole. In larger ones, which are mostly library,
/// this many tokens are.
const WHOLE_BYTES: usize = 120_000;
const FOCUS_TOKENS: usize = 4_000;
/// How much more each step of effort takes in.
const WIDENING: usize = 4;

enum When {
    Always,
    /// While at most this many tokens are in focus, at the least effort.
    UpTo(usize),
    /// The same, but only once the other passes have run dry.
    Last(usize),
    Polish,
    Layout,
}

struct Pass(&'static str, Effect, When, fn(&Program<'_>, &mut Out<'_>));

#[rustfmt::skip]
const PASSES: &[Pass] = &[
    Pass("comments", Moves, Always, comments::strip),
    Pass("line-markers", Moves, Always, comments::strip_line_markers),
    Pass("inline-headers", Moves, Always, headers::inline),
    Pass("empty-file", Removes, Always, headers::empty),
    Pass("resolve-if", Replaces, Always, conditionals::resolve),
    Pass("expand-macros", Moves, Always, macros::expand),
    Pass("sweep", Replaces, Always, |_, out| out.sweep(0.9)),
    Pass("declarations", Removes, Always, items::delete_items),
    Pass("with-users", Removes, UpTo(4_000), items::delete_with_users),
    Pass("bodies", Removes, Always, bodies::drop_bodies),
    Pass("void", Moves, Always, bodies::return_nothing),
    Pass("statements", Removes, Always, statements::delete_statements),
    Pass("statement-runs", Removes, Always, statements::delete_runs),
    Pass("control-flow", Replaces, Always, control::unwrap),
    Pass("pragmas", Removes, Always, pragmas::shrink),
    Pass("constants", Removes, Always, expressions::to_constants),
    Pass("operands", Removes, Always, expressions::to_operands),
    Pass("initializers", Removes, Always, expressions::drop_initializers),
    Pass("variables", Removes, UpTo(1_000), expressions::to_variables),
    Pass("respell", Replaces, UpTo(1_000), expressions::respell),
    Pass("fold", Replaces, UpTo(4_000), literals::fold),
    Pass("list-elements", Removes, Always, lists::delete_elements),
    Pass("decorations", Replaces, UpTo(4_000), decorations::strip),
    Pass("parameters", Replaces, Always, parameters::drop_parameters),
    Pass("template-parameters", Replaces, Always, templates::drop_parameters),
    Pass("instantiate", Moves, Always, instantiate::substitute),
    Pass("specialization", Moves, Always, templates::promote_specializations),
    Pass("aliases", Moves, Always, aliases::inline),
    Pass("propagate", Moves, Always, propagate::propagate),
    Pass("assignments", Moves, UpTo(1_000), assignments::forward),
    Pass("inline-calls", Moves, UpTo(4_000), inline::inline_calls),
    Pass("lambdas", Replaces, UpTo(4_000), lambdas::simplify),
    Pass("reroot", Replaces, Always, reroot::reroot),
    Pass("promote", Replaces, UpTo(1_000), promote::promote),
    Pass("methods", Moves, UpTo(2_000), methods::lift),
    Pass("classes", Moves, UpTo(4_000), classes::simplify),
    Pass("aggregates", Replaces, UpTo(2_000), aggregates::flatten),
    Pass("namespaces", Moves, UpTo(16_000), namespaces::unwrap),
    Pass("types", Replaces, Always, types::simplify),
    Pass("indirection", Moves, UpTo(2_000), indirection::remove),
    Pass("merge", Replaces, UpTo(500), merge::merge_names),
    Pass("brackets", Removes, Always, brackets::shrink_unparsed),
    Pass("tokens", Replaces, Last(100), brackets::delete_tokens),
    Pass("literals", Moves, Polish, literals::shrink),
    Pass("declarators", Moves, Polish, merge::merge_declarations),
    Pass("rename", Moves, Polish, rename::rename),
    Pass("layout", Moves, Layout, |p, out| out.add_bytes(0.99, 1.0, layout(p))),
];

pub fn survey(
    request: &Request<'_>,
    parses: &mut Parses,
    faults: &mut Vec<(&'static str, String)>,
) -> Survey {
    let effort = match request.stage {
        Stage::Shrink { effort } => effort,
        Stage::Polish | Stage::Layout => 1,
    };
    let widening = WIDENING.saturating_pow(effort);
    let is_small = request.sources.text.len() <= WHOLE_BYTES.saturating_mul(widening);
    let budget = if is_small {
        usize::MAX
    } else {
        FOCUS_TOKENS.saturating_mul(widening)
    };
    let p = Program::parse(request.sources, request.clues, budget, parses);
    let mut survey = Survey {
        graph: p.graph(request.pins),
        deletable: deletable(&p).map(|tokens| p.bytes(tokens)).collect(),
        scope: p.focus.iter().map(|item| item.len()).sum(),
        has_more: !is_small,
        ..Survey::default()
    };
    for Pass(name, effect, when, propose) in PASSES {
        let is_due = match (when, request.stage) {
            (Always, Stage::Shrink { .. }) | (Polish, Stage::Polish) | (Layout, Stage::Layout) => {
                true
            }
            (UpTo(most) | Last(most), Stage::Shrink { .. }) => {
                let is_due = survey.scope <= most.saturating_mul(widening)
                    && (effort > 0 || matches!(when, UpTo(_)));
                survey.has_more |= !is_due;
                is_due
            }
            _ => false,
        };
        if is_due {
            let is_hot = |tokens| p.is_hot(tokens);
            let mut out = Out {
                pass: name,
                effect: *effect,
                tokens: &p,
                graph: &survey.graph,
                is_hot: &is_hot,
                proposals: Vec::new(),
            };
            if guarded(name, faults, || propose(&p, &mut out)).is_some() {
                survey.proposals.append(&mut out.proposals);
            }
        }
    }
    survey.kept = p.kept;
    survey
}

fn deletable<'p>(p: &'p Program<'_>) -> impl Iterator<Item = crate::syntax::tokens::Span> + 'p {
    let statements = p
        .tree
        .nodes()
        .filter(|node| node.is_in_block())
        .map(|node| p.with_pragmas(node.span()));
    statements.chain(
        p.items
            .iter()
            .filter(|item| item.kind != ItemKind::Namespace)
            .map(|item| item.span),
    )
}
