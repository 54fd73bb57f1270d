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
mod sinks;
mod statements;
mod templates;
#[cfg(test)]
mod tests;
mod types;

use super::proposal::Effect::{Moves, Removes, Replaces};
use super::proposal::Out;
use super::survey::When::{Always, Last, Layout, Polish, UpTo};
use super::survey::{Parsed, Pass, Visit};
use crate::syntax::c::layout::layout;
use crate::syntax::c::outline::ItemKind;
use crate::syntax::c::program::{Program, Reach};
use crate::syntax::c::tree::Parses;
use crate::syntax::sources::Sources;

/// Sources up to this many bytes are looked at whole. Larger ones are mostly library, and are taken
/// for that until they are down to the second size.
const WHOLE_BYTES: usize = 100_000;
const SHRUNK_BYTES: usize = 12_000;
const FIRST_FOCUS: usize = 4_000;

/// What lasts from one survey to the next.
#[derive(Default)]
pub struct Memo {
    parses: Parses,
    /// In tokens. It only falls, so the focus does not creep into the library as the user's code shrinks.
    user_code: Option<usize>,
}

type Propose = fn(&Program<'_>, &mut Out<'_>);

#[rustfmt::skip]
const PASSES: &[Pass<Propose>] = &[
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
    Pass("control-flow", Removes, Always, control::unwrap),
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
    Pass("reroot", Moves, Always, reroot::reroot),
    Pass("promote", Removes, UpTo(1_000), promote::promote),
    Pass("sinks", Replaces, UpTo(500), sinks::sink),
    Pass("methods", Moves, UpTo(2_000), methods::lift),
    Pass("classes", Moves, UpTo(4_000), classes::simplify),
    Pass("fields", Replaces, Always, aggregates::drop_fields),
    Pass("aggregates", Replaces, UpTo(2_000), aggregates::flatten),
    Pass("namespaces", Moves, UpTo(16_000), namespaces::unwrap),
    Pass("types", Replaces, Always, types::simplify),
    Pass("retype", Replaces, UpTo(500), types::retype_everywhere),
    Pass("indirection", Moves, UpTo(2_000), indirection::remove),
    Pass("merge", Replaces, UpTo(500), merge::merge_names),
    Pass("merge-templates", Replaces, UpTo(2_000), merge::merge_templates),
    Pass("strings", Removes, UpTo(1_000), literals::shrink_strings),
    Pass("prototypes", Moves, Always, parameters::modernize),
    Pass("brackets", Removes, Always, brackets::shrink_unparsed),
    Pass("tokens", Replaces, Last(100), brackets::delete_tokens),
    Pass("literals", Moves, Polish, literals::shrink),
    Pass("declarators", Moves, Polish, merge::merge_declarations),
    Pass("rename", Moves, Polish, rename::rename),
    Pass("layout", Moves, Layout, |p, out| out.add_bytes(0.99, 1.0, layout(p))),
];

pub fn survey(sources: &Sources, memo: &mut Memo, visit: &mut Visit<'_>) {
    let bytes: usize = sources.files.iter().map(|file| file.range.len()).sum();
    let is_small = bytes <= memo.user_code.map_or(WHOLE_BYTES, |_| SHRUNK_BYTES).saturating_mul(visit.widening());
    let reach = match visit.widening() {
        _ if is_small => Reach::Tokens(usize::MAX),
        1 => Reach::UserCode(memo.user_code.unwrap_or(FIRST_FOCUS)),
        widening => Reach::Tokens(FIRST_FOCUS.saturating_mul(widening / 2)),
    };
    let p = Program::parse(sources, visit.request.clues, reach, &mut memo.parses);
    let scope = p.focus.iter().map(|item| item.len()).sum();
    if let Reach::UserCode(most) = reach {
        // Inlining may grow it a little.
        memo.user_code = Some(most.min(scope + scope / 4 + 40));
    }
    let statements = p.tree.nodes().filter(|node| node.is_in_block()).map(|node| p.with_pragmas(node.span()));
    let items = p.focused_items().filter(|item| item.kind != ItemKind::Namespace).map(|item| item.span);
    let parsed = Parsed {
        tokens: &p,
        is_hot: &|tokens| p.is_hot(tokens),
        graph: &|pins| p.graph(pins),
        deletable: statements.chain(items).collect(),
        scope,
    };
    visit.consult(parsed, PASSES, |propose, out| propose(&p, out));
    if let Some(focus) = p.focus.first().filter(|_| !is_small) {
        visit.survey.set_library(p.bytes(p.all()).start..p.bytes(*focus).start);
    }
}
