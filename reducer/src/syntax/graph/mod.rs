//! Which declarations are needed, judged by names alone. An *orphan* is one that nothing needs after an edit.

mod marking;
mod pins;

use std::ops::Range;

use rustc_hash::FxHashMap;

pub use pins::{Caution, Pins};

use super::edit::Edit;
use super::index::Index;
use marking::Marking;

/// A name: one for each spelling, and one more for each local declaration.
pub type Symbol = u32;

/// A declaration that can go once nothing needs it.
#[derive(Debug, Default)]
pub struct Unit {
    pub bytes: Range<usize>,
    /// Its size in tokens.
    pub weight: usize,
    /// How diagnostics call it.
    pub label: String,
    /// It is needed when any of these is mentioned. With none, it lives as long as its parent.
    pub names: Vec<Symbol>,
    /// An overload or specialization is needed only when all of these types are.
    pub guards: Vec<Symbol>,
    /// In a library, it counts as named only once these namespaces are mentioned or hold a needed unit.
    pub namespaces: Vec<Symbol>,
    /// The class of a member that is defined outside it. It is among the guards.
    pub owner: Option<Symbol>,
    /// Whether its guards are ignored when nothing else of its name is left.
    pub last_resort: bool,
    /// It lies before the focus.
    pub is_library: bool,
    pub is_field: bool,
    /// The compiler works on it even if nothing mentions it.
    pub is_root: bool,
    /// The crash points at it, so it stays too.
    pub is_hot: bool,
}

#[derive(Default)]
pub struct Graph {
    /// In order of position, outer before inner.
    pub units: Vec<Unit>,
    parents: Vec<Option<u32>>,
    /// Offsets and symbols, in order of position.
    mentions: Vec<(u32, Symbol)>,
    /// These two are keyed by unit, and one past the last unit for what lies in none.
    mentions_in: Index,
    children: Index,
    declared_by: Index,
    waiting_for: Index,
    by_spelling: FxHashMap<String, Vec<Symbol>>,
    symbols: usize,
    live: Vec<bool>,
    /// Running totals over the mentions: the tokens that they keep needed, and their share of the paths
    /// to what the crash points at.
    held_before: Vec<(f32, f32)>,
    weight: f32,
}

impl Graph {
    pub fn new<'s>(
        mut units: Vec<Unit>,
        mentions: impl Iterator<Item = (usize, Symbol)>,
        symbols: usize,
        spelling: impl Fn(Symbol) -> &'s str,
        pins: &Pins,
    ) -> Self {
        units.sort_by_key(|unit| (unit.bytes.start, !unit.bytes.is_empty(), std::cmp::Reverse(unit.bytes.end)));
        let numbered = || (0u32..).zip(&units);
        let names = numbered().flat_map(|(id, unit)| unit.names.iter().map(move |&name| (name, id)));
        let guards =
            numbered().flat_map(|(id, unit)| unit.guards.iter().chain(&unit.namespaces).map(move |&name| (name, id)));
        let waiting_for = Index::new(symbols, names.clone().chain(guards));
        let mentions: Vec<_> = mentions
            .filter(|&(_, symbol)| !waiting_for.slice(symbol).is_empty())
            .map(|(offset, symbol)| (offset as u32, symbol))
            .collect();
        let mut by_spelling: FxHashMap<String, Vec<Symbol>> = FxHashMap::default();
        for symbol in (0..symbols as Symbol).filter(|&symbol| !waiting_for.slice(symbol).is_empty()) {
            by_spelling.entry(spelling(symbol).into()).or_default().push(symbol);
        }
        let (parents, owners) = nest(&units, &mentions);
        let outside = units.len() as u32;
        let mut graph = Self {
            mentions_in: Index::new(units.len() + 1, owners.iter().map(|unit| unit.unwrap_or(outside)).zip(0..)),
            children: Index::new(units.len() + 1, parents.iter().map(|unit| unit.unwrap_or(outside)).zip(0..)),
            declared_by: Index::new(symbols, names),
            waiting_for,
            by_spelling,
            units,
            parents,
            mentions,
            symbols,
            ..Self::default()
        };
        let nothing = Edit::default();
        let marking = Marking::run(&graph, &nothing, pins, &|_| false);
        let (live, order) = (marking.live, marking.order);
        graph.live = live;
        graph.weigh(&order);
        graph
    }

    /// Divides the size of each needed unit, and of what it needs, among the mentions of its name.
    fn weigh(&mut self, order: &[u32]) {
        let mut count = vec![0f32; self.symbols];
        // Where the user's code names something of a library, only those mentions count.
        let library_end = self.units.iter().rfind(|unit| unit.is_library).map_or(0, |unit| unit.bytes.end as u32);
        let (in_library, outside) =
            self.mentions.split_at(self.mentions.partition_point(|mention| mention.0 < library_end));
        outside.iter().for_each(|&(_, symbol)| count[symbol as usize] += 1.0);
        let is_used_outside: Vec<_> = count.iter().map(|&count| count > 0.0).collect();
        in_library
            .iter()
            .filter(|mention| !is_used_outside[mention.1 as usize])
            .for_each(|&(_, symbol)| count[symbol as usize] += 1.0);
        let mut held = vec![0f32; self.symbols];
        // Removing one of several mentions frees nothing yet.
        let share = |held: &[f32], symbol: Symbol| held[symbol as usize] / (2.0 * count[symbol as usize] - 1.0);
        for &id in order.iter().rev() {
            let unit = &self.units[id as usize];
            if !unit.is_root {
                let inner: usize = self.children.get(id).map(|child| self.units[child].weight).sum();
                let needs: f32 = self
                    .mentions_in
                    .get(id)
                    .map(|at| self.mentions[at].1)
                    .filter(|&symbol| !(unit.is_library && is_used_outside[symbol as usize]))
                    .map(|symbol| share(&held, symbol))
                    .sum();
                unit.names
                    .iter()
                    .take(2)
                    .for_each(|&name| held[name as usize] += unit.weight.saturating_sub(inner) as f32 + needs);
            }
        }
        // Heat is how surely a name leads to the crash. Callers come after what they call, so one pass finds it.
        let mut heat = vec![0f32; self.symbols];
        for (id, unit) in (0..).zip(&self.units).filter(|(_, unit)| !unit.is_root) {
            let symbols = self.mentions_in.get(id).map(|at| self.mentions[at].1 as usize);
            let own = if unit.is_hot {
                1.0
            } else {
                symbols.map(|symbol| heat[symbol] / count[symbol]).sum::<f32>().min(1.0)
            };
            unit.names.iter().for_each(|&name| heat[name as usize] = own.max(heat[name as usize]));
        }
        let mut total = (0.0, 0.0);
        self.held_before = self
            .mentions
            .iter()
            .map(|&(offset, symbol)| {
                let holds = offset >= library_end || !is_used_outside[symbol as usize];
                total = (
                    total.0 + if holds { share(&held, symbol) } else { 0.0 },
                    total.1 + heat[symbol as usize] / count[symbol as usize],
                );
                total
            })
            .collect();
        // The crash seldom needs a library, so dropping much of one is no extra risk.
        let outermost = self.children.get(self.units.len() as u32).map(|unit| self.units[unit].weight as f32);
        self.weight = if self.units.iter().any(|unit| unit.is_library) { f32::INFINITY } else { outermost.sum() };
    }

    fn held(&self, bytes: &Range<usize>) -> (f32, f32) {
        let [start, end] = [bytes.start, bytes.end].map(|offset| {
            let before = self.mentions.partition_point(|mention| (mention.0 as usize) < offset);
            self.held_before[..before].last().copied().unwrap_or_default()
        });
        (end.0 - start.0, end.1 - start.1)
    }

    /// An estimate of the weight that removing `bytes` would orphan.
    pub fn held_by(&self, bytes: &Range<usize>) -> f32 {
        self.held(bytes).0
    }

    /// The factor on the odds that the crash survives the loss of what `bytes` mention. The more code
    /// only they need, the likelier the crash is in it.
    pub fn odds_without(&self, bytes: &Range<usize>) -> f32 {
        let (weight, heat) = self.held(bytes);
        (1.0 - weight / self.weight.max(1.0)).max(0.2).powi(2) * (1.0 - 0.85 * heat.min(1.0))
    }

    /// The units that nothing needs now, outermost only.
    pub fn unneeded(&self) -> impl Iterator<Item = usize> {
        self.outermost(|unit| !self.live[unit])
    }

    /// The units that nothing needs after `edit`, outermost only. Those that nothing needs now
    /// either go with `sweep`, or stay and keep what they mention.
    pub fn orphans(
        &self,
        edit: &Edit,
        pins: &Pins,
        sweep: bool,
        is_essential: impl Fn(&Range<usize>) -> bool,
    ) -> Vec<usize> {
        let stays = |unit: usize| (!sweep && !self.live[unit]) || is_essential(&self.units[unit].bytes);
        let after = Marking::run(self, edit, pins, &stays).live;
        self.outermost(|unit| !after[unit]).filter(|&unit| !edit.covers(&self.units[unit].bytes)).collect()
    }

    fn outermost(&self, chosen: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        (0..self.units.len()).filter(move |&unit| chosen(unit) && !self.parent(unit).is_some_and(&chosen))
    }

    pub fn parent(&self, unit: usize) -> Option<usize> {
        self.parents[unit].map(|parent| parent as usize)
    }
}

/// The innermost unit around each unit and around each mention.
fn nest(units: &[Unit], mentions: &[(u32, Symbol)]) -> (Vec<Option<u32>>, Vec<Option<u32>>) {
    let mut open: Vec<u32> = Vec::new();
    let innermost = |open: &mut Vec<u32>, offset: usize| {
        while open.pop_if(|unit| units[*unit as usize].bytes.end <= offset).is_some() {}
        open.last().copied()
    };
    let (mut parents, mut owners) = (Vec::with_capacity(units.len()), Vec::with_capacity(mentions.len()));
    for offset in mentions.iter().map(|mention| mention.0 as usize).chain([usize::MAX]) {
        while let Some(unit) = units.get(parents.len()).filter(|unit| unit.bytes.start <= offset) {
            parents.push(innermost(&mut open, unit.bytes.start));
            open.push(parents.len() as u32 - 1);
        }
        owners.push(innermost(&mut open, offset));
    }
    owners.pop();
    (parents, owners)
}
