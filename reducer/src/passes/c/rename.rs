//! `int count(Grid *cells)` → `int f(A *a)`

use rustc_hash::FxHashSet;

use crate::passes::draft::Draft;
use crate::passes::names::short_name;
use crate::passes::proposal::Out;
use crate::syntax::c::decls::{DeclKind, Place};

use crate::syntax::c::program::Program;
use crate::syntax::tokens::Span;

pub fn rename(p: &Program<'_>, out: &mut Out<'_>) {
    let (mut given, mut seen) = (FxHashSet::default(), FxHashSet::default());
    for decl in &p.decls {
        let Some(name) = decl.name.filter(|&name| p.is_name(name) && seen.insert(p.symbol(name))) else {
            continue;
        };
        let old = p.at(name);
        if old == "main" || p.is_implied(name) || p.clues.blamed.iter().flatten().any(|blamed| blamed == old) {
            continue;
        }
        let letters = match decl.kind {
            DeclKind::Function => "fghk",
            DeclKind::TypeParameter => "TUVW",
            DeclKind::Value if decl.place == Place::Template => "NMK",
            DeclKind::Value => "abcdepqrsuvwxyz",
            DeclKind::Class | DeclKind::Alias | DeclKind::Enumerator => "ABCDEFGH",
        };
        let Some(new) = short_name(letters, old, |new| p.find_word(new).is_some() || given.contains(new)) else {
            continue;
        };
        out.add(0.98, Draft::default().replace_all(p.occurrences(name).map(Span::at), &new).credit(1.0).about(name));
        given.insert(new);
    }
}
