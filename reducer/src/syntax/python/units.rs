//! The statements that can go once nothing mentions what they define.

use tree_sitter::Node;

use super::names::IMPORTS;
use super::program::{Program, core, field};
use crate::syntax::graph::{Graph, Pins, Unit};

impl Program<'_> {
    pub fn graph(&self, pins: &Pins) -> Graph {
        let units = self.statements().filter_map(|statement| self.unit(statement)).collect();
        let mentions = self.of_kind(&["identifier"]).filter_map(|node| {
            let token = self.start(node);
            let is_import = self.import_around(node).is_some();
            let is_declaration = self.parent_kind(node) == "global_statement";
            let symbol = self.symbol(token).filter(|_| !is_declaration && (is_import || !self.binds(token)))?;
            Some((node.start_byte(), symbol))
        });
        let spelling = |symbol| self.spelling(self.names.symbols[symbol as usize].1);
        Graph::new(units, mentions, self.names.symbols.len(), spelling, pins)
    }

    fn unit(&self, statement: Node<'_>) -> Option<Unit> {
        let names = self.defined_by(statement);
        let label = self.at(*names.first()?);
        let tokens = self.with_separator(statement, ";");
        // Python itself calls these.
        let is_implicit = label.starts_with("__");
        Some(Unit {
            bytes: self.bytes(tokens),
            weight: self.weight(tokens),
            label: label.into(),
            names: names.iter().filter(|_| !is_implicit).filter_map(|&name| self.symbol(name)).collect(),
            // A compiler also works on the values that nothing uses.
            is_field: core(statement).kind().ends_with("assignment") && self.kernel_around(statement).is_some(),
            is_hot: self.is_hot(tokens),
            ..Unit::default()
        })
    }

    /// The names that a statement is there to define.
    pub fn defined_by(&self, statement: Node<'_>) -> Vec<usize> {
        let node = core(statement);
        let place = match node.kind() {
            "function_definition" | "class_definition" => field(node, "name"),
            "assignment" | "augmented_assignment" => field(node, "left"),
            kind if IMPORTS.contains(&kind) => Some(node),
            _ => None,
        };
        let tokens = place.into_iter().flat_map(|place| self.span(place).iter());
        tokens.filter(|&token| self.binds(token) && self.is_own_name(token)).collect()
    }
}
