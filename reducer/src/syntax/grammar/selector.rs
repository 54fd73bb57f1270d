//! Chooses nodes by their kind and their place.
//!
//! `call/arguments:list/*` is any named child of a `list` that is the field `arguments` of a `call`.
//! `:name` is a `name` in no field, and `end_*` any named kind that starts so. A mark stands in quotes: `'::'`.

use rustc_hash::FxHashMap;

use super::{Grammar, Role};

/// A node, as a selector sees it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Step<'a> {
    pub field: &'a str,
    pub kind: &'a str,
    pub is_named: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Roles(u64);

impl Roles {
    pub fn has(self, role: Role) -> bool {
        self.0 & (1 << role as u8) != 0
    }

    pub fn add(&mut self, role: Role) {
        self.0 |= 1 << role as u8;
    }

    pub fn remove(&mut self, role: Role) {
        self.0 &= !(1 << role as u8);
    }
}

#[derive(Clone, Copy)]
enum Gives {
    Role(Role),
    Plainest(&'static [&'static str]),
}

/// One step of a selector.
#[derive(Clone, Copy)]
struct Pattern {
    field: Option<&'static str>,
    kind: &'static str,
    is_named: bool,
}

impl Pattern {
    fn new(written: &'static str) -> Self {
        if let Some(mark) = written.strip_prefix('\'') {
            return Self { field: None, kind: mark.trim_end_matches('\''), is_named: false };
        }
        let (field, kind) = written.split_once(':').map_or((None, written), |(field, kind)| (Some(field), kind));
        Self { field, kind, is_named: true }
    }

    fn fits(self, step: &Step<'_>) -> bool {
        let has_kind = match self.kind.split_once('*') {
            Some((start, end)) => step.kind.starts_with(start) && step.kind.ends_with(end),
            None => step.kind == self.kind,
        };
        has_kind && self.is_named == step.is_named && self.field.is_none_or(|field| field == step.field)
    }
}

pub struct Selectors<'a> {
    /// The patterns of each, from the node outwards.
    rules: Vec<(Vec<Pattern>, Gives)>,
    /// The rules whose innermost pattern fits.
    candidates: FxHashMap<Step<'a>, Vec<usize>>,
}

impl<'a> Selectors<'a> {
    pub fn new(grammar: &Grammar) -> Self {
        let roles = grammar.roles.iter().map(|&(role, list)| (list, Gives::Role(role)));
        let rows = roles.chain(grammar.plainest.iter().map(|&(list, texts)| (list, Gives::Plainest(texts))));
        let rules = rows.flat_map(|(list, gives)| {
            list.split_whitespace().map(move |selector| (selector.rsplit('/').map(Pattern::new).collect(), gives))
        });
        Self { rules: rules.collect(), candidates: FxHashMap::default() }
    }

    /// The roles and the plainest texts of the node at the end of `path`.
    pub fn select(&mut self, path: &[Step<'a>]) -> (Roles, &'static [&'static str]) {
        let (own, rules) = (path[path.len() - 1], &self.rules);
        let fitting = || (0..rules.len()).filter(|&rule| rules[rule].0[0].fits(&own)).collect();
        let (mut roles, mut plainest) = (Roles::default(), None);
        for (patterns, gives) in self.candidates.entry(own).or_insert_with(fitting).iter().map(|&rule| &rules[rule]) {
            if patterns.len() <= path.len() && patterns.iter().zip(path.iter().rev()).all(|(one, step)| one.fits(step))
            {
                match *gives {
                    Gives::Role(role) => roles.add(role),
                    Gives::Plainest(texts) => plainest = plainest.or(Some(texts)),
                }
            }
        }
        (roles, plainest.unwrap_or_default())
    }
}

#[test]
fn the_tables_name_only_what_their_grammars_have() {
    for grammar in [&super::fortran::FORTRAN, &super::rust::RUST, &super::wgsl::WGSL] {
        let language = (grammar.language)();
        let ids = 0..language.node_kind_count() as u16;
        let kinds = Vec::from_iter(
            ids.filter_map(|id| Some((language.node_kind_for_id(id)?, language.node_kind_is_named(id)))),
        );
        let is_known = |pattern: &Pattern| {
            let field = pattern.field.unwrap_or_default();
            (field.is_empty() || language.field_id_for_name(field).is_some())
                && kinds.iter().any(|&(kind, is_named)| pattern.fits(&Step { field, kind, is_named }))
        };
        let patterns = Selectors::new(grammar).rules.into_iter().flat_map(|(patterns, _)| patterns);
        let unknown = Vec::from_iter(patterns.filter(|one| !is_known(one)).map(|one| (one.field, one.kind)));
        assert_eq!(unknown, []);
    }
}
