//! Finds the units that are needed, by following mentions from the roots.

use rustc_hash::FxHashSet;

use super::{Caution, Graph, Pins, Symbol};
use crate::syntax::edit::Edit;
use crate::syntax::words;

pub struct Marking<'a> {
    graph: &'a Graph,
    edit: &'a Edit,
    pins: &'a Pins,
    stays: &'a dyn Fn(usize) -> bool,
    pub live: Vec<bool>,
    mentioned: Vec<bool>,
    /// The live units, each after one that needs it.
    pub order: Vec<u32>,
}

impl<'a> Marking<'a> {
    pub fn run(graph: &'a Graph, edit: &'a Edit, pins: &'a Pins, stays: &'a dyn Fn(usize) -> bool) -> Self {
        let (live, mentioned) = (vec![false; graph.units.len()], vec![false; graph.symbols]);
        let mut marking = Self { graph, edit, pins, stays, live, mentioned, order: Vec::new() };
        let mut seen = FxHashSet::default();
        for word in edit.replacements().iter().flat_map(|r| words(&r.text)).filter(|&word| seen.insert(word)) {
            graph.by_spelling.get(word).into_iter().flatten().for_each(|&symbol| marking.mention(symbol));
        }
        marking.visit(graph.units.len() as u32);
        let mut visited = 0;
        loop {
            while let Some(&unit) = marking.order.get(visited) {
                marking.visit(unit);
                visited += 1;
            }
            marking.take_last_resorts();
            if visited == marking.order.len() {
                return marking;
            }
        }
    }

    fn visit(&mut self, unit: u32) {
        let graph = self.graph;
        for (offset, symbol) in graph.mentions_in.get(unit).map(|at| graph.mentions[at]) {
            if !self.mentioned[symbol as usize] && !self.edit.covers(&(offset as usize..offset as usize + 1)) {
                self.mention(symbol);
            }
        }
        for &namespace in graph.units.get(unit as usize).into_iter().flat_map(|unit| &unit.namespaces) {
            self.mention(namespace);
        }
        graph.children.get(unit).for_each(|child| self.consider(child, false));
    }

    fn mention(&mut self, symbol: Symbol) {
        if !std::mem::replace(&mut self.mentioned[symbol as usize], true) {
            self.graph.waiting_for.get(symbol).for_each(|unit| self.consider(unit, false));
        }
    }

    fn consider(&mut self, id: usize, unguarded: bool) {
        let parent = self.graph.parent(id);
        if self.live[id] || parent.is_some_and(|parent| !self.live[parent]) {
            return;
        }
        let unit = &self.graph.units[id];
        let mentioned = |symbol: &Symbol| self.mentioned[*symbol as usize];
        let is_in_reach = !unit.is_library || unit.namespaces.iter().all(mentioned);
        let is_named = is_in_reach && (unit.names.is_empty() || unit.names.iter().any(mentioned));
        let is_callable = is_named && unit.owner.as_ref().is_none_or(mentioned);
        let is_pinned = || match self.pins.units.get(&unit.label) {
            None => false,
            Some(1) => is_callable && unit.guards.iter().any(|guard| Some(*guard) != unit.owner && mentioned(guard)),
            Some(2) => is_callable,
            Some(_) => true,
        };
        let is_needed = (unit.is_root && (!unit.is_library || self.pins.caution > Caution::None))
            || unit.is_hot
            || (is_named && (unguarded || unit.guards.iter().all(mentioned)))
            || match self.pins.caution {
                Caution::None => false,
                Caution::Fields => unit.is_field,
                Caution::Overloads => unit.is_field || is_callable,
                Caution::Members => parent.is_some() || is_callable,
            }
            || (self.stays)(id)
            || is_pinned()
            || parent.is_some_and(|parent| self.pins.members_of.contains(&self.graph.units[parent].label));
        if is_needed && !self.edit.covers(&unit.bytes) {
            self.live[id] = true;
            self.order.push(id as u32);
        }
    }

    fn take_last_resorts(&mut self) {
        let graph = self.graph;
        for symbol in 0..graph.symbols as Symbol {
            let declared = graph.declared_by.get(symbol);
            if self.mentioned[symbol as usize] && !declared.clone().any(|unit| self.live[unit]) {
                declared.filter(|&unit| graph.units[unit].last_resort).for_each(|unit| self.consider(unit, true));
            }
        }
    }
}
