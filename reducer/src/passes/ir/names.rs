//! `define void @_Z4scanPi(ptr %0)` → `define void @f(ptr %a)`

use super::prelude::*;
use crate::passes::names::ShortNames;
use crate::syntax::edit::Replacement;

fn renamed(m: &Module<'_>, def: &Def, name: &str) -> Draft {
    std::iter::once(&def.token).chain(&def.uses).fold(Draft::default(), |draft, &token| {
        let spelled = match m.kind(token) {
            TokenKind::Name => format!("{}{name}", &m.at(token)[..1]),
            TokenKind::Text => format!("\"{name}\""),
            _ => name.into(),
        };
        draft.replace(Span::at(token), spelled)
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
    let labels = m.defs.iter().map(|def| def.token).filter(|&token| is_number(m.at(token)));
    // A name is mentioned where its sigil is, so that has to stay.
    let named = m.all().iter().filter(|&token| is_numbered(token)).chain(labels).map(|token| {
        let (number, end) = (m.bare_name(token), m.bytes(Span::at(token)).end);
        Replacement { range: end - number.len()..end, text: format!("{prefix}{number}") }
    });
    // The entry block has a number without saying so.
    let entries = m.functions().filter_map(|(function, _)| {
        let body = m.body(function).filter(|body| body.blocks.first().is_some_and(|first| first.label.is_empty()))?;
        let entry = body.span.iter().find(|&token| is_numbered(token) && m.def(token).is_none())?;
        let text = format!("{{\n{prefix}{}:", m.bare_name(entry));
        Some(Replacement { range: m.bytes(Span::at(body.span.start)), text })
    });
    out.add_bytes(SURE, 100.0 * m.all().len() as f32, named.chain(entries).collect());
}

pub fn shorten(m: &Module<'_>, out: &mut Out<'_>) {
    let mut names = ShortNames::default();
    for def in &m.defs {
        let old = m.bare_name(def.token);
        let is_reserved = old.starts_with("llvm.") || def.kind == DefKind::Alias && !m.at(def.token).starts_with('%');
        if old.len() == 1 || is_reserved {
            continue;
        }
        let letters = match def.kind {
            DefKind::Result | DefKind::Argument => "abcdepqrsuwxyz",
            DefKind::Symbol => "fgh",
            DefKind::Label | DefKind::Alias => "ABCDEF",
        };
        if let Some(new) = names.take(letters, old, m) {
            let chance = if def.kind == DefKind::Symbol { LIKELY } else { SURE };
            out.add(chance, renamed(m, def, &new).credit(SIMPLER));
        }
    }
}
