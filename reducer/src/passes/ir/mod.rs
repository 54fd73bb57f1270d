//! The passes for MLIR and LLVM IR.

mod branches;
mod constants;
mod decorations;
mod erase;
mod extract;
mod inline;
mod items;
mod layout;
mod names;
mod operations;
pub(super) mod prelude;
mod regions;
pub(super) mod shapes;
mod signatures;
#[cfg(test)]
mod tests;

use super::frameworks::linalg;
use super::proposal::Effect::{Cosmetic, Moves, Removes, Replaces};
use super::survey::When::{Always, Last, Layout, Polish, UpTo};
use super::survey::{Parsed, Pass, Visit};
use super::text::halve_long_lines;
use crate::passes::prelude::*;
use crate::syntax::ir::Flavour;
use crate::syntax::ir::module::Module;
use crate::syntax::sources::Sources;

type Propose = fn(&Module<'_>, &mut Out<'_>);

#[rustfmt::skip]
const SHARED: &[Pass<Propose>] = &[
    Pass("comments", Cosmetic, Always, layout::strip_comments),
    Pass("sweep", Replaces, Always, |_, out| out.sweep(SAFE)),
    Pass("declarations", Removes, Always, items::delete_items),
    Pass("bodies", Removes, UpTo(20_000), items::drop_bodies),
    Pass("operations", Removes, UpTo(50_000), operations::erase_runs),
    Pass("dead-code", Removes, UpTo(20_000), operations::erase_unused),
    Pass("extract", Removes, UpTo(4_000), extract::extract),
    Pass("operands", Removes, UpTo(1_000), operations::replace_values),
    Pass("branches", Removes, UpTo(50_000), branches::cut),
    Pass("blocks", Removes, UpTo(4_000), branches::join),
    Pass("parameters", Replaces, UpTo(20_000), signatures::drop_parameters),
    Pass("void", Replaces, UpTo(20_000), signatures::drop_results),
    Pass("returns", Removes, UpTo(1_000), signatures::return_earlier),
    Pass("inline-calls", Moves, UpTo(2_000), inline::inline_calls),
    Pass("decorations", Replaces, Always, decorations::strip),
    Pass("aliases", Moves, UpTo(1_000), items::inline_aliases),
    Pass("list-elements", Removes, Last(200), decorations::shorten_lists),
    Pass("halves", Removes, Always, |m, out| halve_long_lines(m, out)),
    Pass("rename", Cosmetic, Polish, names::shorten),
    Pass("layout", Cosmetic, Layout, layout::lay_out),
];

#[rustfmt::skip]
const MLIR: &[Pass<Propose>] = &[
    Pass("sections", Removes, Always, items::delete_sections),
    Pass("regions", Removes, UpTo(20_000), regions::unwrap),
    Pass("region-results", Replaces, UpTo(4_000), regions::drop_results),
    Pass("generic-functions", Replaces, UpTo(20_000), signatures::shorten_generic),
    Pass("linalg-inputs", Replaces, UpTo(4_000), linalg::drop_inputs),
    Pass("linalg-loops", Replaces, UpTo(1_000), linalg::drop_loops),
    Pass("shapes", Replaces, UpTo(1_000), shapes::simplify),
    Pass("subscripts", Replaces, UpTo(1_000), shapes::simplify_subscripts),
    Pass("sizes", Moves, Polish, shapes::shrink_sizes),
];

#[rustfmt::skip]
const LLVM: &[Pass<Propose>] = &[
    Pass("name-values", Moves, Always, names::name_numbered),
    Pass("constants", Removes, UpTo(4_000), constants::simplify),
    Pass("types", Replaces, UpTo(1_000), constants::simplify_types),
];

pub fn survey(sources: &Sources, flavour: Flavour, visit: &mut Visit<'_>) {
    let m = Module::parse(sources, flavour, visit.input.clues);
    let parsed =
        Parsed { tokens: &m, is_hot: &|tokens| m.is_hot(tokens), graph: &|pins| m.graph(pins), scope: m.all().len() };
    let passes = [SHARED, if flavour == Flavour::Mlir { MLIR } else { LLVM }].concat();
    visit.run_passes(parsed, &passes, |propose, out| propose(&m, out));
}
