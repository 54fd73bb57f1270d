//! The passes for any language that has a grammar and a table in `syntax/grammar/`.

mod calls;
mod directives;
mod items;
mod lists;
mod methods;
mod parameters;
mod records;
#[cfg(test)]
mod tests;
mod tidy;
mod values;
mod variables;

mod prelude {
    pub use crate::passes::prelude::*;
    pub use crate::syntax::grammar::Role::*;
    pub use crate::syntax::grammar::program::{Id, Program};
}

use super::proposal::Effect::{Cosmetic, Moves, Removes, Replaces};
use super::survey::When::{Always, Last, Layout, Polish, UpTo};
use super::survey::{Parsed, Pass, Visit};
use super::text;
use crate::syntax::grammar::Grammar;
use crate::syntax::grammar::layout::layout;
use crate::syntax::grammar::program::Masked;
use crate::syntax::sources::Sources;
use prelude::*;

type Propose = fn(&Program<'_>, &mut Out<'_>);

#[rustfmt::skip]
const PASSES: &[Pass<Propose>] = &[
    Pass("line-ends", Cosmetic, Always, |p, out| text::tidy_line_ends(p.sources, out)),
    Pass("comments", Cosmetic, Always, tidy::strip_comments),
    Pass("continuations", Cosmetic, UpTo(1_000), tidy::join_lines),
    Pass("sweep", Replaces, Always, |_, out| out.sweep(LIKELY)),
    Pass("items", Removes, Always, items::delete_items),
    Pass("unwrap", Moves, Always, items::unwrap),
    Pass("directives", Removes, Always, directives::shrink),
    Pass("noise", Replaces, UpTo(2_000), |p, out| lists::delete_optional(p, Noise, LIKELY, out)),
    Pass("optional", Replaces, UpTo(2_000), |p, out| lists::delete_optional(p, Optional, POOR, out)),
    Pass("list-elements", Removes, UpTo(4_000), lists::delete_elements),
    Pass("commas", Cosmetic, UpTo(1_000), lists::drop_commas),
    Pass("parameters", Replaces, UpTo(4_000), parameters::drop_parameters),
    Pass("bodies", Removes, Always, |p, out| values::to_plainest(p, true, out)),
    Pass("constants", Removes, UpTo(4_000), |p, out| values::to_plainest(p, false, out)),
    Pass("operands", Replaces, UpTo(4_000), values::to_operands),
    Pass("discard", Removes, UpTo(1_000), values::to_statements),
    Pass("propagate", Moves, UpTo(2_000), variables::propagate),
    Pass("variables", Removes, UpTo(300), variables::to_variables),
    Pass("merge-names", Replaces, UpTo(300), variables::merge),
    Pass("inline-calls", Moves, UpTo(1_000), calls::inline),
    Pass("methods", Moves, UpTo(1_000), methods::to_functions),
    Pass("records", Moves, UpTo(1_000), records::dissolve),
    Pass("opaque", Removes, UpTo(4_000), lists::shrink_opaque),
    Pass("lines", Removes, Always, |p, out| if p.has_errors { text::delete_lines(p, out) }),
    Pass("tokens", Removes, Last(200), lists::delete_unread_tokens),
    Pass("rename", Cosmetic, Polish, tidy::rename),
    Pass("layout", Cosmetic, Layout, |p, out| out.add_bytes(SAFE, SIMPLER, layout(p))),
];

pub fn survey(sources: &Sources, grammar: &'static Grammar, visit: &mut Visit<'_>) {
    let masked = Masked::new(sources, grammar);
    let Some(p) = Program::new(sources, &masked, grammar, visit.input.clues) else {
        return text::survey(sources, visit);
    };
    let parsed =
        Parsed { tokens: &p, is_hot: &|tokens| p.is_hot(tokens), graph: &|pins| p.graph(pins), scope: p.all().len() };
    visit.run_passes(parsed, PASSES, |propose, out| propose(&p, out));
    visit.survey.lists.extend(lists::to_mend(&p));
}
