//! The passes for PTX and XLA's HLO.

mod hlo;
mod ptx;
#[cfg(test)]
mod tests;
mod tidy;

use super::proposal::Effect::{Cosmetic, Moves, Removes, Replaces};
use super::survey::When::{Always, Layout, Polish, UpTo};
use super::survey::{Parsed, Pass, Visit};
use crate::passes::prelude::*;
use crate::syntax::language::Language;
use crate::syntax::listing::Listing;
use crate::syntax::sources::Sources;

type Propose = fn(&Listing<'_>, &mut Out<'_>);

#[rustfmt::skip]
const SHARED: &[Pass<Propose>] = &[
    Pass("comments", Cosmetic, Always, |m, out| out.add_bytes(SURE, 0.0, tidy::layout(m))),
    Pass("sweep", Replaces, Always, |_, out| out.sweep(LIKELY)),
    Pass("rename", Cosmetic, Polish, tidy::rename),
    Pass("layout", Cosmetic, Layout, |m, out| out.add_bytes(SAFE, SIMPLER, tidy::layout(m))),
];

#[rustfmt::skip]
const PTX: &[Pass<Propose>] = &[
    Pass("declarations", Removes, Always, ptx::delete_items),
    Pass("instructions", Removes, Always, ptx::delete_runs),
    Pass("directives", Replaces, UpTo(20_000), ptx::strip),
    Pass("registers", Removes, UpTo(2_000), ptx::to_operands),
    Pass("conversions", Removes, UpTo(2_000), ptx::drop_conversions),
    Pass("register-names", Replaces, Polish, ptx::merge_registers),
    Pass("ptx-parameters", Replaces, UpTo(20_000), ptx::drop_parameters),
];

#[rustfmt::skip]
const HLO: &[Pass<Propose>] = &[
    Pass("decorations", Replaces, Always, hlo::strip),
    Pass("attributes", Replaces, UpTo(2_000), hlo::drop_attributes),
    Pass("roots", Removes, Always, hlo::end_earlier),
    // What the deleted computations call is kept by the new entry, so it does not count as lost.
    Pass("entries", Moves, Always, hlo::enter_earlier),
    Pass("inline", Replaces, UpTo(4_000), hlo::inline),
    Pass("stand-ins", Removes, UpTo(50_000), hlo::stand_in),
    Pass("operands", Removes, UpTo(4_000), hlo::to_operands),
    Pass("parameters", Replaces, Always, hlo::drop_parameters),
    Pass("sizes", Moves, Polish, hlo::shrink_sizes),
];

pub fn survey(sources: &Sources, language: Language, visit: &mut Visit<'_>) {
    let m = Listing::parse(sources, language);
    let graph = &|pins: &_| m.graph(pins);
    let parsed = Parsed { tokens: &m, is_hot: &|_| false, graph, scope: m.all().len() };
    let passes = [SHARED, if language == Language::Hlo { HLO } else { PTX }].concat();
    visit.run_passes(parsed, &passes, |propose, out| propose(&m, out));
}
