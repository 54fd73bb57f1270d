//! `template <class T> T f(T);` / `f<long>(1)` → `long f(long);` / `f(1)`

use rustc_hash::FxHashMap;

use super::prelude::*;
use super::templates::{headers, is_concept, is_specialization, templates, without_parameters};
use crate::syntax::c::types::Bindings;
use crate::syntax::graph::Symbol;
use crate::syntax::{count_tokens, words};

const MOST_VALUES: usize = 2;
const MOST_USES_READ: usize = 8;
const LONGEST_VALUE: usize = 40;

pub fn substitute(p: &Program<'_>, out: &mut Out<'_>) {
    let mut resolver = Resolver::new(p);
    for (item, parameters) in templates(p) {
        let decls: Vec<_> = parameters.iter().map(|&written| p.parameter_decl(written)).collect();
        // A crash in the middle of an instantiation usually needs a template.
        let is_specialized = item.name().is_some_and(|name| {
            p.items_of(name).any(|other| other.kind == ItemKind::Class && is_specialization(p, other))
        });
        let odds = if is_specialized {
            SLIM
        } else if p.is_hot(item.span) && p.clues.places.len() > 1 {
            EVEN
        } else {
            1.0
        };
        for (position, decl) in decls.iter().enumerate() {
            let Some(decl) = decl.filter(|decl| decl.name.is_some_and(|name| p.is_used(name))) else { continue };
            let mut values = resolver.values(item, decl);
            let chance = if values.len() == 1 { FAIR } else { POOR };
            let (found, fallback) = (values.len(), if values.is_empty() { POOR } else { SLIM });
            if !values.iter().any(|value| value == plain_value(p, decl)) {
                values.push(plain_value(p, decl).into());
            }
            for (rank, value) in values.into_iter().enumerate() {
                let chosen: Vec<_> = (0..decls.len()).map(|other| (other == position).then(|| value.clone())).collect();
                let chance = if rank < found { chance } else { fallback };
                out.add(chance * odds, instantiated(p, item, &chosen).credit(FREES_A_LINE / decls.len() as f32));
            }
        }
        if decls.len() > 1 {
            let chosen: Vec<_> = decls
                .iter()
                .map(|decl| Some(decl.map_or("int".into(), |decl| resolver.likeliest(item, decl))))
                .collect();
            out.add(POOR * odds, instantiated(p, item, &chosen).credit(FREES_A_LINE));
        }
    }
}

fn plain_value(p: &Program<'_>, parameter: &Decl) -> &'static str {
    if parameter.kind == DeclKind::TypeParameter || parameter.written_type.is_some_and(|written| is_concept(p, written))
    {
        "int"
    } else {
        "1"
    }
}

/// Puts values in the place of some of a template's parameters.
fn instantiated(p: &Program<'_>, item: &Item, values: &[Option<String>]) -> Draft {
    let marked: Vec<_> = values.iter().map(Option::is_some).collect();
    let mut draft = Draft::default();
    for header in headers(p, item) {
        for (written, value) in p.elements(header).into_iter().zip(values) {
            let (Some(name), Some(value)) = (p.parameter_decl(written).and_then(|decl| decl.name), value) else {
                continue;
            };
            draft = p.uses(name).fold(draft, |draft, token| put(p, draft, token, value));
            if p.is_pack(written) {
                let dots = span(header.end, item.span.end).iter().filter(|&token| p.at(token) == "...");
                draft = draft.delete_all(dots.map(Span::at));
            }
        }
    }
    let draft = draft.and(without_parameters(p, item, &marked)).about(item.name());
    // The template has to follow what its values name.
    let named = values
        .iter()
        .flatten()
        .flat_map(|value| words(value))
        .filter_map(|word| p.spelled(word).find(|&token| p.is_declared_here(token)));
    let last_needed = named.filter_map(|token| p.top_item(token)).map(|needed| needed.span.end).max();
    match last_needed.filter(|&end| end > item.span.end && p.class_of(item).is_none()) {
        Some(end) => delete(item.span).insert(end, format!("{}\n", draft.render(p, item.span))).and(draft),
        None => draft,
    }
}

/// Puts what `token` is bound to in its place, if it is. A pack takes its dots along.
pub fn put_bound(p: &Program<'_>, token: usize, bindings: &Bindings) -> Option<Draft> {
    let &(_, value) = bindings.iter().find(|&&(symbol, _)| symbol == p.symbol(token))?;
    Some(match p.at(token + 1) {
        "..." => replace(span(token, token + 2), p.text(value)),
        _ if p.at(value.last()) == "..." => put(p, Draft::default(), token, &p.text(span(value.start, value.last()))),
        _ => put(p, Draft::default(), token, &p.text(value)),
    })
}

/// Puts a type or value in the place of a name.
pub fn put(p: &Program<'_>, draft: Draft, name: usize, value: &str) -> Draft {
    put_over(p, draft, Span::at(name), value)
}

pub fn put_over(p: &Program<'_>, draft: Draft, written: Span, value: &str) -> Draft {
    let is_cast = p.at(written.end) == "(" && p.tree.spanning(written).is_some_and(|node| node.field() == "function");
    let is_compound = value.ends_with('*')
        || (value.contains(' ') && words(value).all(|word| p.dialect.classify(word) != TokenKind::Name));
    // The bounds of an array type go after the name that is declared with it.
    if let Some(bounds) = value.find('[').filter(|_| value.ends_with(']'))
        && let Some(node) = p.tree.spanning(written).filter(|node| node.field() == "type")
        && let Some(declarator) =
            node.inside(&["declaration", "field_declaration"]).and_then(|it| it.child("declarator"))
    {
        return draft.replace(written, value[..bounds].trim_end()).insert(declarator.span().end, &value[bounds..]);
    }
    match p.at(written.end) {
        _ if is_cast && is_compound => draft.replace(written, format!("({value})")),
        "::" if p.before(written.start) == "typename" => draft.replace(written, value.trim_start_matches("typename ")),
        _ => draft.replace(written, value),
    }
}

/// Finds what template parameters stand for, by following the templates' uses.
pub struct Resolver<'p> {
    p: &'p Program<'p>,
    known: FxHashMap<Symbol, Vec<String>>,
}

impl<'p> Resolver<'p> {
    pub fn new(p: &'p Program<'p>) -> Self {
        Self { p, known: FxHashMap::default() }
    }

    pub fn likeliest(&mut self, item: &Item, parameter: &Decl) -> String {
        self.values(item, parameter).into_iter().next().unwrap_or_else(|| plain_value(self.p, parameter).into())
    }

    fn values(&mut self, item: &Item, parameter: &Decl) -> Vec<String> {
        let p = self.p;
        let (Some(own), Some(name)) = (item.name(), parameter.name) else {
            return Vec::new();
        };
        let symbol = p.symbol(name);
        if let Some(known) = self.known.get(&symbol) {
            return known.clone();
        }
        // Recursive templates find this empty entry.
        self.known.insert(symbol, Vec::new());
        let is_instantiation =
            |token: usize| p.items_around(token).next().is_some_and(|around| around.kind == ItemKind::Instantiation);
        let uses = p
            .occurrences(own)
            .rev()
            .filter(|&token| !item.span.has(token) && (!p.is_declared_here(token) || is_instantiation(token)));
        let mut values = Vec::new();
        for token in uses.take(MOST_USES_READ) {
            let bound = p.bindings_at(item, token).into_iter().flatten().find(|&(bound, _)| bound == symbol);
            let given = bound.map(|(_, given)| if p.is_pack(parameter.whole) { p.split(given, ",")[0] } else { given });
            values.extend(given.and_then(|given| self.concrete(given)));
        }
        let reported = p
            .clues
            .bindings
            .iter()
            .filter(|(bound, value)| bound == p.at(name) && p.is_hot(item.span) && !value.contains(['(', '{']));
        values.extend(reported.map(|(_, value)| value.clone()));
        if values.is_empty() {
            // Templates that pass a parameter on tend to call it the same.
            let namesakes = self.known.iter().filter(|&(&other, _)| {
                p.local_of(other).and_then(|decl| decl.name).is_some_and(|other| p.word(other) == p.word(name))
            });
            values.extend(namesakes.filter_map(|(_, values)| values.first().cloned()).min());
        }
        let mut distinct: Vec<String> = Vec::new();
        for value in values.into_iter().filter(|value| count_tokens(value.as_bytes()) <= LONGEST_VALUE) {
            if distinct.len() < MOST_VALUES && !distinct.iter().any(|seen| words(seen).eq(words(&value))) {
                distinct.push(value);
            }
        }
        self.known.insert(symbol, distinct.clone());
        distinct
    }

    /// An argument with the values of the template parameters in it.
    fn concrete(&mut self, argument: Span) -> Option<String> {
        let p = self.p;
        let mut draft = Draft::default();
        for token in argument.iter() {
            match p.local(token) {
                Some(decl) if decl.place == Place::Template => {
                    let owner = p.items_around(decl.name?).next()?;
                    draft = draft.and(replace(Span::at(token), self.values(owner, decl).into_iter().next()?));
                }
                Some(_) => return None,
                None if p.at(token) == "..." => draft = draft.delete(Span::at(token)),
                None => {}
            }
        }
        let text = draft.render(p, argument);
        let is_sum = p.tree.spanning(argument).is_some_and(|node| node.is_expression() && !node.is_tight());
        Some(if is_sum { format!("({text})") } else { text })
    }
}
