//! `int count(Grid *cells)` → `int f(A *a)`

use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::passes::names::{ShortNames, is_short};

pub fn rename(p: &Program<'_>, out: &mut Out<'_>) {
    let (mut names, mut seen) = (ShortNames::default(), FxHashSet::default());
    for decl in &p.decls {
        let Some(name) = decl.name.filter(|&name| p.is_name(name) && seen.insert(p.symbol(name))) else { continue };
        let old = p.at(name);
        if is_short(old)
            || old == "main"
            || p.is_implied(name)
            || p.clues.blamed.iter().flatten().any(|blamed| blamed == old)
        {
            continue;
        }
        let letters = match decl.kind {
            DeclKind::Function => "fghk",
            DeclKind::TypeParameter => "TUVW",
            DeclKind::Value if decl.place == Place::Template => "NMK",
            DeclKind::Value => "abcdepqrsuvwxyz",
            DeclKind::Class | DeclKind::Alias | DeclKind::Enumerator => "ABCDEFGH",
        };
        let Some(new) = names.take(letters, old, p) else { continue };
        out.add(SAFE, replace_all(p.occurrences(name).map(Span::at), &new).credit(SIMPLER).about(name));
    }
}
