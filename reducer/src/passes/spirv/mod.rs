//! The passes for SPIR-V assembly.

mod flow;
mod instructions;
#[cfg(test)]
mod tests;
mod tidy;
mod types;

use super::proposal::Effect::{Cosmetic, Moves, Removes, Replaces};
use super::survey::When::{Always, Layout, Polish, UpTo};
use super::survey::{Parsed, Pass, Visit};
use crate::passes::prelude::*;
use crate::syntax::sources::Sources;
use crate::syntax::spirv::Module;

type Propose = fn(&Module<'_>, &mut Out<'_>);

#[rustfmt::skip]
const PASSES: &[Pass<Propose>] = &[
    Pass("comments", Cosmetic, Always, |m, out| out.add_bytes(SURE, 0.0, tidy::layout(m))),
    Pass("sweep", Replaces, Always, |_, out| out.sweep(LIKELY)),
    Pass("instructions", Removes, Always, instructions::delete_runs),
    Pass("undefined", Removes, UpTo(20_000), instructions::to_undefined),
    Pass("operands", Removes, UpTo(2_000), instructions::to_operands),
    Pass("literals", Replaces, UpTo(2_000), instructions::drop_literals),
    Pass("stages", Replaces, Always, instructions::to_vertex_stage),
    Pass("branches", Removes, UpTo(50_000), flow::cut),
    Pass("blocks", Moves, UpTo(20_000), flow::join),
    Pass("parameters", Replaces, UpTo(4_000), types::drop_parameters),
    Pass("types", Replaces, UpTo(1_000), types::simplify),
    Pass("rename", Cosmetic, Polish, tidy::rename),
    Pass("layout", Cosmetic, Layout, |m, out| out.add_bytes(SAFE, SIMPLER, tidy::layout(m))),
];

pub fn survey(sources: &Sources, visit: &mut Visit<'_>) {
    let m = Module::parse(sources);
    let graph = &|pins: &_| m.graph(pins);
    let parsed = Parsed { tokens: &m, is_hot: &|_| false, graph, scope: m.all().len() };
    visit.run_passes(parsed, PASSES, |propose, out| propose(&m, out));
}
