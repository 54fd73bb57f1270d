//! `from a.b import c, d` with `c()` → `a.b.c()`, and a local module's code in the place of its import.

use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::syntax::python::names::IMPORTS;

pub fn simplify(p: &Program<'_>, out: &mut Out<'_>) {
    let mut seen = FxHashSet::default();
    for statement in p.of_kind(&IMPORTS) {
        let names = p.defined_by(statement);
        let items: Vec<_> = items(statement).into_iter().map(|item| p.span(item)).collect();
        if let [_, _, ..] = items[..] {
            let unused: Vec<_> = names.iter().map(|&name| p.uses(name).next().is_none()).collect();
            if unused.contains(&false) {
                out.add(SAFE, Draft::default().delete_marked(&items, &unused));
            }
        }
        if !seen.insert((p.parent(statement), p.code(statement))) {
            out.add(SAFE, delete(p.span(statement)));
        } else if let (Some(module), [name], [item]) = (field(statement, "module_name"), &names[..], &items[..]) {
            let package = p.names.find(Scope::Global, p.word(p.start(module)));
            if package.is_some() && item.len() == 1 {
                let path = format!("{}.{}", p.code(module), p.at(*name));
                out.add(GOOD, delete(p.span(statement)).replace_all(p.uses(*name).map(Span::at), &path));
            }
        }
    }
}

pub fn inline_modules(p: &Program<'_>, out: &mut Out<'_>) {
    for statement in p.of_kind(&IMPORTS).filter(|&statement| p.parent_kind(statement) == "module") {
        let source = field(statement, "module_name");
        let item = items(statement).first().map(|&item| field(item, "name").unwrap_or(item));
        let member = source.zip(item).map(|(package, item)| format!("{}.{}", p.code(package), p.code(item)));
        let whole = member.or(item.map(|item| p.code(item))).and_then(|name| module(p, &name));
        let Some(code) = whole.or_else(|| module(p, &p.code(source?))) else { continue };
        let mut draft = replace(p.span(statement), p.text(code)).delete(code).credit(FREES_A_LINE);
        if let Some((item, &name)) = item.zip(p.defined_by(statement).first()).filter(|_| whole.is_some()) {
            let qualifier = if p.span(item).has(name) { p.span(item).len() + 1 } else { 2 };
            draft = draft.delete_all(p.uses(name).map(|at| span(at, at + qualifier)));
        }
        if !code.contains(p.span(statement)) {
            out.add(GOOD, draft);
        }
    }
}

fn items(statement: Node<'_>) -> Vec<Node<'_>> {
    children(statement).filter(|&item| Some(item) != field(statement, "module_name")).collect()
}

/// All the code of a local module.
fn module(p: &Program<'_>, name: &str) -> Option<Span> {
    let path = name.trim_start_matches('.').replace('.', "/");
    let paths = [format!("{path}.py"), format!("{path}/__init__.py")];
    let position = p
        .sources
        .files
        .iter()
        .position(|file| paths.iter().any(|path| file.path.ends_with(path)) && !file.in_command)?;
    p.of_kind(&["module"]).nth(position).map(|root| p.span(root)).filter(|code| !code.is_empty())
}
