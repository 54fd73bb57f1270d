//! The items and elements that can go once nothing mentions what they declare.

use std::collections::BTreeMap;

use super::Role::{Bound, Element, Field, Global, Item, Local, Record, Repeat, Root, Subject, Value};
use super::program::{Id, Program};
use crate::syntax::graph::{Graph, Pins, Unit};
use crate::syntax::tokens::Span;

impl Program<'_> {
    /// Each item or element that is there for the sake of some names, with those.
    pub fn declaring(&self) -> BTreeMap<Id, Vec<usize>> {
        let mut found: BTreeMap<Id, Vec<usize>> = BTreeMap::new();
        let is_wanted = |&name: &usize| {
            self.is_any(self.leaf(name), &[Local, Global, Root, Repeat, Subject]) && !self.is(self.leaf(name), Bound)
        };
        for name in self.all().iter().filter(|&token| self.symbol(token).is_some()).filter(is_wanted) {
            for node in self.outwards(self.leaf(name)).filter(|&node| self.is_any(node, &[Element, Item])) {
                found.entry(node).or_default().push(name);
                if self.is_any(node, &[Item, Field]) {
                    break;
                }
            }
        }
        found
    }

    pub fn graph(&self, pins: &Pins) -> Graph {
        let mut mentions = vec![false; self.all().end];
        let built = Vec::from_iter(self.with(Record).filter(|&record| self.is_built_by_position(record)));
        let is_positional = |node: Id| {
            self.around(node, &[Field])
                .and_then(|field| self.around(field, &[Record]))
                .is_some_and(|it| built.binary_search(&it).is_ok())
        };
        let mut units = Vec::new();
        for (node, names) in self.declaring().into_iter().filter(|&(node, _)| !is_positional(node)) {
            let unit = self.unit(node, &names);
            // What stays by itself also keeps the repeats of its name.
            mentions[names[0]] |= unit.is_root || (unit.is_hot && self.is(self.leaf(names[0]), Root));
            units.push(unit);
        }
        let is_mention = |&token: &usize| {
            let leaf = self.leaf(token);
            mentions[token] || self.is(leaf, Bound) || !self.is_any(leaf, &[Local, Global, Root, Repeat])
        };
        let place = |token: usize| Some((self.bytes(Span::at(token)).start, self.symbol(token)?));
        let spelling = |symbol| self.spelling(self.names.words[symbol as usize]);
        Graph::new(
            units,
            self.all().iter().filter(is_mention).filter_map(place),
            self.names.words.len(),
            spelling,
            pins,
        )
    }

    /// Whether a call makes it, with an argument for each field.
    pub fn is_built_by_position(&self, record: Id) -> bool {
        self.name_of(record).is_some_and(|name| self.uses(name).any(|token| self.at(token + 1) == "("))
    }

    fn unit(&self, node: Id, names: &[usize]) -> Unit {
        let tokens = self.with_comma(node);
        let (subjects, own): (Vec<_>, Vec<_>) = names.iter().partition(|&&name| self.is(self.leaf(name), Subject));
        let is_declared =
            |&name: &usize| self.declarations(name).next().is_some_and(|it| !self.is(self.leaf(it), Bound));
        Unit {
            bytes: self.bytes(tokens),
            weight: self.weight(tokens),
            label: self.at(names[0]).into(),
            names: own.into_iter().filter_map(|name| self.symbol(name)).collect(),
            guards: subjects.into_iter().filter(is_declared).filter_map(|name| self.symbol(name)).collect(),
            // A compiler also works on the values that nothing uses.
            is_field: self.around(node, &[Field]).is_some()
                || !self.nearest(node, Value, |it| self.is(it, Item)).is_empty(),
            is_root: self.is(self.leaf(names[0]), Root) && !self.is_used_outside(names[0], tokens),
            is_hot: self.is_hot(tokens),
            ..Unit::default()
        }
    }
}
