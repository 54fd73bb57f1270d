//! A program's declarations as the graph of what needs what.

use super::decls::{DeclKind, Place};
use super::dialect::implied_names;
use super::lookup::Lookup;
use super::outline::{Item, ItemKind};
use super::program::Program;
use crate::syntax::graph::{Graph, Pins, Symbol, Unit};
use crate::syntax::tokens::{Span, TokenKind, span};

const TINY_CLASS: usize = 24;

impl Program<'_> {
    pub fn graph(&self, pins: &Pins) -> Graph {
        let lookup = Lookup::new(self);
        let mut units: Vec<_> = self
            .items
            .iter()
            .filter_map(|item| self.item_unit(item, &lookup))
            .chain(self.local_units())
            .chain(self.library_units())
            .collect();
        for unit in &mut units {
            unit.is_hot |= self.kept.iter().any(|lines| lines.start < unit.bytes.end && unit.bytes.start < lines.end);
        }
        let implied: Vec<Vec<Symbol>> = (0..self.word_count() as u32)
            .map(|word| {
                implied_names(self.spelling(word))
                    .iter()
                    .filter_map(|name| self.find_word(name))
                    .flat_map(|word| lookup.implied(word))
                    .collect()
            })
            .collect();
        let instantiated: Vec<_> =
            self.items.iter().filter(|item| item.kind == ItemKind::Instantiation).filter_map(Item::name).collect();
        let is_mention = |token: &usize| {
            !self.is_declared_here(*token)
                || matches!(self.before(*token), "::" | "friend")
                || (self.is_implicit(*token) && self.is_name(*token))
                || instantiated.binary_search(token).is_ok()
        };
        let mentions = lookup.meanings().filter(|(token, _)| is_mention(token)).flat_map(|(token, meanings)| {
            let more = &implied[self.word(token) as usize];
            let more = if !more.is_empty() && self.implies(token) { &more[..] } else { &[] };
            let offset = self.bytes(Span::at(token)).start;
            more.iter().copied().chain(meanings.into_iter().flatten()).map(move |symbol| (offset, symbol))
        });
        Graph::new(units, mentions, lookup.symbol_count(), |symbol| lookup.spelling(symbol), pins)
    }

    /// Whether the compiler works on an item even though nothing mentions it.
    pub fn is_root(&self, item: &Item) -> bool {
        let specifiers = item.specifiers();
        let is_on_demand = item.is_template()
            || self.class_of(item).is_some()
            || self.top_level(specifiers).any(|token| {
                let word = self.at(token);
                self.kind(token) == TokenKind::Specifier
                    && (word == "static" || word.contains("inline") || word.starts_with("conste"))
            });
        match item.kind {
            ItemKind::Instantiation => self.at(item.span.start) != "extern",
            _ if self.mentions(specifiers, &["used", "__used__", "constructor"]) => true,
            ItemKind::Function if self.clues.is_from_running => self.mentions(item.span, &["main"]),
            ItemKind::Function => item.body.is_some() && !is_on_demand,
            ItemKind::Variable => {
                !is_on_demand && self.find(item.span, "=").is_some() && self.find(specifiers, "const").is_none()
            }
            _ => false,
        }
    }

    /// Whether this is the `main` of a program that is run.
    pub fn is_entry(&self, name: usize) -> bool {
        self.clues.is_from_running && self.at(name) == "main"
    }

    pub fn is_operator(&self, name: usize) -> bool {
        self.before(name) == "operator" && self.dialect.cpp
    }

    /// Whether the compiler calls a function without its name being written.
    pub fn is_implicit(&self, name: usize) -> bool {
        self.before(name) == "~" || (self.is_operator(name) && self.kind(name) != TokenKind::Punctuation)
    }

    fn item_unit(&self, item: &Item, lookup: &Lookup<'_>) -> Option<Unit> {
        let mut unit = Unit {
            bytes: self.bytes(item.span),
            weight: self.weight(item.span),
            is_root: self.is_root(item),
            is_hot: self.is_hot(item.span),
            namespaces: self.namespaces_around(item),
            is_library: self.focus.first().is_some_and(|first| item.span.end <= first.start)
                && item.kind != ItemKind::Directive,
            ..Unit::default()
        };
        if item.kind == ItemKind::Directive {
            let name = item.span.start + 2;
            (self.before(name) == "define").then_some(())?;
            unit.names.push(self.symbol(name));
            unit.label = self.at(name).into();
            // A reserved name may steer a system header.
            unit.is_root |= unit.label.starts_with('_') && item.span.len() <= 5;
            return Some(unit);
        }
        if unit.is_library && matches!(item.kind, ItemKind::Assertion | ItemKind::Instantiation) {
            unit.names.push(lookup.never());
            return Some(unit);
        }
        let is_forward = item.kind == ItemKind::Using && self.at(item.head + 1) == "namespace";
        let name = item.name().filter(|_| item.kind != ItemKind::Namespace && !is_forward)?;
        unit.label = format!("{}{}", if self.is_operator(name) { "operator" } else { "" }, self.at(name));
        let is_positional = item.kind == ItemKind::Variable
            && self.class_of(item).is_some_and(|class| {
                // A braced list uses fields without naming them. In a library, assume one for each tiny class.
                (unit.is_library && class.span.len() < TINY_CLASS) || self.initializers_of(class).next().is_some()
            });
        if !self.is_implicit(name) && !is_positional && (item.kind != ItemKind::Instantiation || !unit.is_root) {
            unit.names.extend(item.names.iter().flat_map(|&name| lookup.declared(item, name)));
        }
        let scope = self.qualified(self.name_start(name));
        let owners = self.top_level(span(scope.start, name)).filter(|&token| self.names_class(token));
        unit.guards.extend(owners.map(|token| self.symbol(token)));
        unit.owner = unit.guards.last().copied();
        unit.is_field = item.kind == ItemKind::Variable && self.class_of(item).is_some();
        unit.last_resort = item.kind == ItemKind::Function
            && !self.is_operator(name)
            && unit.guards.is_empty()
            && !(unit.is_library && self.at(name) == "get");
        let specialized =
            self.template_arguments(name).map(|list| self.deducible(list)).unwrap_or_default().into_iter();
        let parameters = item.parameters.into_iter().flat_map(|list| self.elements(list));
        let taken =
            parameters.flat_map(|parameter| self.top_level(parameter).take_while(|&token| self.at(token) != "="));
        let types = specialized
            .chain(taken)
            .filter(|&token| self.is_heavy_class(token) && self.at(self.qualified(token).end) != "::");
        unit.guards.extend(types.map(|token| self.symbol(token)));
        // Every program has a `==` somewhere, so a library's operator stays only with the type of its first
        // operand, or after an error asks for it.
        if unit.is_library
            && unit.guards.is_empty()
            && self.is_operator(name)
            && self.kind(name) != TokenKind::Keyword
            && self.class_of(item).is_none()
        {
            let mut taken = item.parameters.into_iter().flat_map(Span::iter).filter(|&token| self.is_name(token));
            let first_type = taken.find(|&token| {
                self.items_of(token).any(|named| matches!(named.kind, ItemKind::Class | ItemKind::Enum))
            });
            unit.guards.push(first_type.map_or(lookup.never(), |token| self.symbol(token)));
        }
        Some(unit)
    }

    /// Those whose members can be named only through them. The compiler itself names `std`.
    fn namespaces_around(&self, item: &Item) -> Vec<Symbol> {
        let blocks = std::iter::successors(self.parent_of(item), |outer| self.parent_of(outer));
        let closed = blocks
            .take_while(|outer| outer.kind == ItemKind::Namespace)
            .filter(|block| self.at(block.head) == "namespace");
        let names =
            closed.filter_map(Item::name).filter(|&name| self.at(name) != "std" && !self.at(name).starts_with("__cxx"));
        names.map(|name| self.symbol(name)).collect()
    }

    /// The tokens of a pattern that an argument has to match, as opposed to those that compute a type.
    fn deducible(&self, pattern: Span) -> Vec<usize> {
        let (mut found, mut at) = (Vec::new(), pattern.start + 1);
        while at < pattern.end {
            found.push(at);
            let is_matched = self.at(at) == "<" && self.names_class(at - 1) && self.at(self.skip(at)) != "::";
            at = if is_matched { at + 1 } else { self.skip(at) };
        }
        found
    }

    /// A light class is cheap to keep, and is often one that arguments convert to without naming it.
    fn is_heavy_class(&self, token: usize) -> bool {
        const HEAVY: usize = 40;
        self.names_class(token) && self.items_of(token).any(|item| item.span.len() > HEAVY)
    }

    pub fn names_class(&self, token: usize) -> bool {
        self.is_name(token)
            && self
                .items_of(token)
                .next()
                .is_some_and(|item| item.kind == ItemKind::Class && self.class_of(item).is_none())
    }

    /// Stand-ins for the names of a library that was left out, so that shedding them is worth something.
    fn library_units(&self) -> impl Iterator<Item = Unit> {
        const WEIGHT: usize = 60;
        let names = self.all().iter().filter(|&token| {
            self.follows_library && self.is_name(token) && self.occurrences(token).next() == Some(token)
        });
        let start = self.bytes(self.all()).start;
        names
            .filter(|&token| {
                !self.occurrences(token).any(|token| self.is_declared_here(token)) && !self.is_member_access(token)
            })
            .map(move |token| Unit {
                bytes: start..start,
                weight: WEIGHT,
                names: vec![self.symbol(token)],
                is_library: true,
                ..Unit::default()
            })
    }

    /// Local declarations that do nothing by themselves.
    fn local_units(&self) -> impl Iterator<Item = Unit> {
        self.decls.iter().filter_map(|decl| {
            let name = decl.name.filter(|_| decl.place == Place::Local && decl.kind != DeclKind::Class)?;
            // Of several in one declaration, each but the first can go with the comma before it.
            let own = span(decl.declarator.start - 1, decl.initialized().end);
            let whole = if decl.alone { decl.whole } else { Some(own).filter(|own| self.at(own.start) == ",")? };
            let is_idle = self.node(decl).is_in_block()
                && self.node(decl).kind() != "for_range_loop"
                && decl.value.is_none_or(|value| self.is_pure(value));
            is_idle.then(|| Unit {
                bytes: self.bytes(whole),
                weight: self.weight(whole),
                label: self.at(name).into(),
                names: vec![self.symbol(name)],
                is_hot: self.is_hot(whole),
                ..Unit::default()
            })
        })
    }
}
