//! `#if A` / `x` / `#else` / `y` / `#endif` → `x`, or `y`.

use super::prelude::*;
use crate::syntax::c::constant::evaluate;
use crate::syntax::c::macros::{Macros, pieces};
use crate::syntax::sources::SourceFile;
use crate::syntax::tokens::FILE_END;

struct Group {
    /// The `#if`, `#elif` and `#else` lines, each with whether it holds, if that can be told.
    branches: Vec<(Span, Option<bool>)>,
}

impl Group {
    /// Whether its last branch is surely skipped.
    fn is_skipping(&self) -> bool {
        let mut conditions = self.branches.iter().rev().map(|&(_, holds)| holds);
        conditions.next() == Some(Some(false)) || conditions.any(|holds| holds == Some(true))
    }
}

pub fn resolve(p: &Program<'_>, out: &mut Out<'_>) {
    let mut macros = Macros::of_command(p);
    let mut open: Vec<Group> = Vec::new();
    for line in p.directives() {
        match p.at(line.start + 1) {
            "if" | "ifdef" | "ifndef" => open.push(Group { branches: vec![(line, holds(p, &macros, line))] }),
            "elif" | "elifdef" | "elifndef" | "else" => {
                if let Some(group) = open.last_mut() {
                    group.branches.push((line, holds(p, &macros, line)));
                }
            }
            "endif" => {
                if let Some(group) = open.pop() {
                    propose(p, &group, line, out);
                }
            }
            _ if !open.iter().any(Group::is_skipping) => macros.obey(p, line),
            _ => {}
        }
    }
}

fn propose(p: &Program<'_>, group: &Group, endif: Span, out: &mut Out<'_>) {
    let whole = span(group.branches[0].0.start, endif.end);
    // A header needs its guard for as long as it is included twice, and inlining sees to that.
    let is_in_header = |file: &SourceFile| !file.in_command && file.range.contains(&p.bytes(whole).start);
    if p.before(whole.start) == FILE_END && p.at(whole.end) == FILE_END && p.sources.files.iter().any(is_in_header) {
        return out.add(SLIM, hoist(whole, span(group.branches[0].0.end, endif.start)));
    }
    // Macros cannot be expanded with confidence until this is done.
    let credit = p.all().len() as f32 / 10.0;
    let mut unclaimed = 1.0;
    let ends = group.branches.iter().skip(1).map(|(line, _)| line.start).chain([endif.start]);
    for (&(line, holds), end) in group.branches.iter().zip(ends) {
        let taken = unclaimed * holds.map_or(EVEN, |holds| f32::from(u8::from(holds)));
        unclaimed -= taken;
        let draft = hoist(whole, span(line.end, end));
        out.add(taken.clamp(RARE, SAFE), draft.credit(credit * taken));
    }
    out.add(unclaimed.clamp(RARE, SAFE), delete(whole).credit(credit * unclaimed));
}

fn holds(p: &Program<'_>, macros: &Macros, line: Span) -> Option<bool> {
    // Reserved names are the compiler's to define.
    let is_defined = |name: &str| match name {
        _ if macros.get(name).is_some() => Some(true),
        "__cplusplus" => Some(p.dialect.cpp),
        _ => (!name.starts_with('_')).then_some(false),
    };
    let condition = span(line.start + 2, line.last());
    match p.before(condition.start) {
        "else" => Some(true),
        "ifdef" | "elifdef" => is_defined(p.at(condition.start)),
        "ifndef" | "elifndef" => is_defined(p.at(condition.start)).map(|defined| !defined),
        _ => {
            let mut written = pieces(p, condition);
            for token in condition.iter().filter(|&token| p.at(token) == "defined") {
                let name = token + 1 + usize::from(p.at(token + 1) == "(");
                written.get_mut(name - condition.start)?.text = u8::from(is_defined(p.at(name))?).to_string();
            }
            written.retain(|piece| piece.text != "defined");
            let expanded = macros.expand(written, None)?;
            let words: Vec<_> = expanded.iter().map(|piece| piece.text.as_str()).collect();
            evaluate(&words, &|at| (!words[at].starts_with('_')).then_some(0)).map(|value| value != 0)
        }
    }
}
