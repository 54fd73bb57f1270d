//! `define void @_Z4scanPi(ptr %0)` → `define void @f(ptr %a)`

use crate::passes::draft::Draft;
use crate::passes::proposal::Out;
use crate::syntax::ir::module::{Def, DefKind, Module};
use crate::syntax::tokens::Span;

fn renamed(m: &Module<'_>, draft: Draft, def: &Def, name: &str) -> Draft {
    std::iter::once(&def.token).chain(&def.uses).fold(draft, |draft, &token| {
        let sigil = if m.is_name(token) { &m.at(token)[..1] } else { "" };
        draft.replace(Span::at(token), format!("{sigil}{name}"))
    })
}

fn is_number(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit())
}

/// Older versions of LLVM allow no gap among numbered values, so that none could be deleted.
pub fn name_numbered(m: &Module<'_>, out: &mut Out<'_>) {
    let is_taken =
        |prefix: &str| m.defs.iter().any(|def| m.bare_name(def.token).strip_prefix(prefix).is_some_and(is_number));
    let prefix = (1..).map(|length| "v".repeat(length)).find(|prefix| !is_taken(prefix)).unwrap_or_default();
    let is_numbered = |token: usize| m.at(token).starts_with(['%', '@']) && is_number(&m.at(token)[1..]);
    let mut draft = Draft::default();
    for token in m.all().iter().filter(|&token| is_numbered(token)) {
        let (sigil, number) = m.at(token).split_at(1);
        draft = draft.replace(Span::at(token), format!("{sigil}{prefix}{number}"));
    }
    for def in m.defs.iter().filter(|def| def.kind == DefKind::Label && is_number(m.at(def.token))) {
        draft = draft.replace(Span::at(def.token), format!("{prefix}{}", m.at(def.token)));
    }
    // The entry block has a number without saying so.
    for body in m.functions().filter_map(|(function, _)| m.body(function)) {
        let entry = body.span.iter().find(|&token| is_numbered(token) && m.def(token).is_none());
        if let Some(entry) = entry.filter(|_| body.blocks.first().is_some_and(|first| first.label.is_empty())) {
            draft = draft.replace(Span::at(body.span.start), format!("{{\n{prefix}{}:", m.bare_name(entry)));
        }
    }
    out.add(0.999, draft.credit(100.0 * m.all().len() as f32));
}

pub fn shorten(m: &Module<'_>, out: &mut Out<'_>) {
    let is_free =
        |name: &String| ["", "%", "@", "^", "#", "!"].iter().all(|at| m.find_word(&format!("{at}{name}")).is_none());
    let names = |letters: &'static str| {
        let numbers = std::iter::once(String::new()).chain((1..).map(|number: usize| number.to_string()));
        numbers.flat_map(move |number| letters.chars().map(move |letter| format!("{letter}{number}"))).filter(is_free)
    };
    let (mut values, mut symbols, mut others) = (names("abcdepqrsuwxyz"), names("fgh"), names("ABCDEF"));
    for def in &m.defs {
        let old = m.bare_name(def.token);
        let is_reserved = old.starts_with("llvm.") || def.kind == DefKind::Alias && !m.at(def.token).starts_with('%');
        if old.len() == 1 || is_reserved {
            continue;
        }
        let fresh = match def.kind {
            DefKind::Result | DefKind::Argument => values.next(),
            DefKind::Symbol => symbols.next(),
            DefKind::Label | DefKind::Alias => others.next(),
        };
        if let Some(new) = fresh.filter(|new| new.len() < old.len()) {
            let chance = if def.kind == DefKind::Symbol { 0.95 } else { 0.999 };
            out.add(chance, renamed(m, Draft::default(), def, &new).credit(1.0));
        }
    }
}
