//! `#define TWICE(x) x + x` / `TWICE(a)` → `a + a`

use std::collections::BTreeMap;

use super::prelude::*;
use crate::syntax::c::macros::{Macros, Piece, join, pieces};
use crate::syntax::count_tokens;

/// Expanding everything may grow the sources by this factor, as it lets every other pass see them.
const MOST_GROWTH: usize = 3;
/// With more macros than this, they are not also tried one by one.
const MOST_SINGLY: usize = 200;

pub fn expand(p: &Program<'_>, out: &mut Out<'_>) {
    let mut macros = Macros::of_command(p);
    if macros.is_empty() && p.find_word("define").is_none() && p.find_word("_Pragma").is_none() {
        return;
    }
    let mut everything = Draft::default();
    let mut singly: BTreeMap<&str, Draft> = BTreeMap::new();
    let goes_singly = p.spelled("define").count() <= MOST_SINGLY;
    let (mut room, mut done, mut directive) = (MOST_GROWTH * p.weight(p.all()), 0, span(0, 0));
    let mut is_settled = true;
    for token in p.all().iter() {
        if let Some(line) = p.group_of("#", token) {
            directive = line;
            is_settled &= p.at(token + 1) != "endif";
            macros.obey(p, line);
            let name = token + 2;
            if matches!(p.before(name), "define" | "undef") && !is_tested(p, name) {
                // One that nothing here mentions is for a system header, or is swept away.
                everything = everything.delete_all(p.is_used_outside(name, line).then_some(line));
                singly
                    .entry(p.at(name))
                    .or_default()
                    .changes
                    .extend(p.is_used_outside(name, line).then(|| (line, String::new())));
            }
        }
        let Some(call) = invocation(p, &macros, token) else { continue };
        let inside = if directive.has(token) { p.at(directive.start + 1) } else { "" };
        let expansion =
            |only| macros.expand(pieces(p, call), only).map(|pieces| with_pragmas(&pieces, inside.is_empty()));
        if token >= done && matches!(inside, "" | "pragma") {
            let Some((text, left)) = expansion(None)
                .and_then(|text| room.checked_sub(count_tokens(text.as_bytes())).map(|left| (text, left)))
            else {
                return;
            };
            (room, done) = (left, call.end);
            if text != p.text(call) {
                everything.changes.push((call, text));
            }
        }
        if goes_singly && (matches!(inside, "" | "pragma") || inside == "define" && token > directive.start + 2) {
            let changed = expansion(Some(p.at(token))).filter(|text| *text != p.text(call));
            singly.entry(p.at(token)).or_default().changes.extend(changed.map(|text| (call, text)));
        }
    }
    out.add(
        if is_settled { LIKELY } else { POOR },
        everything.credit((MOST_GROWTH * p.weight(p.all()) - room) as f32 + p.all().len() as f32 / 5.0),
    );
    singly.into_values().filter(|_| goes_singly).for_each(|draft| out.add(EVEN, draft.credit(FREES_A_BLOCK)));
}

/// Whether an `#if` looks at this macro, so that its definition has to stay.
fn is_tested(p: &Program<'_>, name: usize) -> bool {
    let line_start = |token: usize| p.sources.line_around(p.bytes(Span::at(token)).start).start;
    p.find_word("endif").is_some()
        && p.occurrences(name)
            .map(|token| p.token_at(line_start(token)))
            .any(|first| p.at(first) == "#" && p.at(first + 1).contains("if"))
}

/// The tokens of the macro call that starts at `token`.
fn invocation(p: &Program<'_>, macros: &Macros, token: usize) -> Option<Span> {
    let with_arguments = || p.group_of("(", token + 1).map(|arguments| span(token, arguments.end));
    if p.at(token) == "_Pragma" {
        return with_arguments();
    }
    let definition = macros.get(p.at(token))?;
    let ends_in_function =
        || definition.body.last().and_then(|last| macros.get(&last.text)).is_some_and(|last| last.parameters.is_some());
    match definition.parameters {
        Some(_) => with_arguments(),
        None => with_arguments().filter(|_| ends_in_function()).or(Some(Span::at(token))),
    }
}

/// Where a line can be broken, `_Pragma("x")` becomes `#pragma x`.
fn with_pragmas(pieces: &[Piece], can_break: bool) -> String {
    let mut text = String::new();
    let mut rest = pieces;
    let is_pragma = |four: &[Piece]| four[0].text == "_Pragma" && four[2].text.starts_with('"');
    while let Some(at) = rest.windows(4).position(is_pragma).filter(|_| can_break) {
        let quoted = &rest[at + 2].text;
        let line = quoted[1..].strip_suffix('"').unwrap_or_default().replace("\\\"", "\"").replace("\\\\", "\\");
        text += &format!("{}\n#pragma {line}\n", join(&rest[..at]));
        rest = &rest[at + 4..];
    }
    text + &join(rest)
}
