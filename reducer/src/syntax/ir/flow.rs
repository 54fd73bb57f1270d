//! The edges between the blocks of a region. Blocks are known by their positions in it.

use super::module::{Block, DefKind, Module, Op, Region};
use crate::syntax::tokens::{Span, span};

pub struct Flow<'m> {
    m: &'m Module<'m>,
    pub blocks: &'m [Block],
    /// For each block, the labels in its terminator.
    pub edges: Vec<Vec<Edge>>,
    /// For each block, the edges into it, each with the block that it leaves.
    pub edges_into: Vec<Vec<(usize, Edge)>>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub token: usize,
    pub to: usize,
}

/// One `[ %value, %block ]` of a phi.
#[derive(Clone, Copy)]
pub struct Incoming {
    pub span: Span,
    pub value: Span,
    pub from: Option<usize>,
}

impl<'m> Flow<'m> {
    pub fn of(m: &'m Module<'m>, region: &'m Region) -> Self {
        let mut flow =
            Self { m, blocks: &region.blocks, edges: Vec::new(), edges_into: vec![Vec::new(); region.blocks.len()] };
        let edges = region.blocks.iter().map(|block| {
            let tokens = m.terminator(block).into_iter().flat_map(|op| op.span.iter());
            tokens.filter_map(|token| Some(Edge { token, to: flow.block_named(token)? })).collect()
        });
        flow.edges = edges.collect();
        for (from, edges) in flow.edges.iter().enumerate() {
            edges.iter().for_each(|&edge| flow.edges_into[edge.to].push((from, edge)));
        }
        flow
    }

    fn block_named(&self, token: usize) -> Option<usize> {
        let label = self.m.def(token).filter(|def| def.kind == DefKind::Label)?;
        self.blocks.binary_search_by_key(&label.token, |block| block.span.start).ok()
    }

    /// Which blocks the entry would lead to if `changed` went only to `target`.
    pub fn reachable(&self, changed: usize, target: Option<usize>) -> Vec<bool> {
        let (mut reached, mut pending) = (vec![false; self.blocks.len()], vec![0]);
        while let Some(block) = pending.pop() {
            match std::mem::replace(&mut reached[block], true) {
                true => {}
                false if block == changed => pending.extend(target),
                false => pending.extend(self.edges[block].iter().map(|edge| edge.to)),
            }
        }
        reached
    }

    pub fn phis(&self, block: usize) -> impl Iterator<Item = (&'m Op, Vec<Incoming>)> {
        let m = self.m;
        let phis = self.blocks[block].ops.iter().map(|&op| &m.ops[op]).take_while(|op| m.name_of(op) == "phi");
        phis.map(move |phi| {
            let pairs = m.split(m.operands(phi), ",").into_iter().filter_map(|part| m.group_before(part.end));
            let incoming = pairs.filter(|pair| pair.len() > 4).map(|pair| Incoming {
                span: pair,
                value: span(pair.start + 1, pair.end - 3),
                from: self.block_named(pair.end - 2),
            });
            (phi, incoming.collect())
        })
    }
}
