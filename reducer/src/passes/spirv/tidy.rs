//! Short ids, and an instruction a line with nothing else.

use rustc_hash::FxHashMap;

use crate::passes::names::ShortNames;
use crate::passes::prelude::*;
use crate::syntax::edit::Replacement;
use crate::syntax::plain::gap_before;
use crate::syntax::spirv::Module;

pub fn layout(m: &Module<'_>) -> Vec<Replacement> {
    let kept = m.sources.kept_ranges();
    let change = |token: usize| {
        let file = m.sources.files.partition_point(|file| file.range.start <= m.bytes(Span::at(token)).start);
        let range = gap_before(m, token, m.sources.files[file - 1].range.start);
        let starts = m.instructions.get(m.around(token)).is_some_and(|one| one.span.start == token);
        let text = match m.kind_before(token) {
            TokenKind::End => "",
            _ if starts || m.kind(token) == TokenKind::End => "\n",
            _ => " ",
        };
        let is_free = !kept.iter().any(|kept| kept.start <= range.end && range.start <= kept.end);
        (is_free && &m.source()[range.clone()] != text.as_bytes()).then(|| Replacement { range, text: text.into() })
    };
    m.all().iter().filter_map(change).collect()
}

/// `%_ptr_Function_float` → `%a`. The names of scalars say enough as they are.
pub fn rename(m: &Module<'_>, out: &mut Out<'_>) {
    const LONGEST_KEPT: usize = "%float".len();
    let (mut names, mut new) = (ShortNames::default(), FxHashMap::default());
    let mut draft = Draft::default();
    for id in m.all().iter().filter(|&id| m.is_name(id) && m.at(id).len() > LONGEST_KEPT) {
        if let Some(name) = new.entry(m.word(id)).or_insert_with(|| names.take("abcdefghpqrs", m.at(id), m)) {
            draft = draft.replace(Span::at(id), format!("%{name}"));
        }
    }
    out.add(SAFE, draft.credit(SIMPLER));
}
