//! Text whose removal lost the crash. Some of it is needed, so the more of it another removal
//! takes, the less likely that one is to work.

use std::ops::Range;

use crate::syntax::edit::{Edit, Shift, trim};

/// The failure of an edit in more pieces says too little about each.
const MOST_PIECES: usize = 12;

#[derive(Clone)]
pub struct Essential {
    /// In order of position.
    pieces: Vec<Range<usize>>,
    /// The sum of the shares of the sources that changed since.
    pub change: f32,
}

impl Essential {
    pub fn new(mut pieces: Vec<Range<usize>>) -> Option<Self> {
        pieces.retain(|piece| !piece.is_empty());
        (1..=MOST_PIECES).contains(&pieces.len()).then_some(Self { pieces, change: 0.0 })
    }

    pub fn is(&self, range: &Range<usize>) -> bool {
        self.pieces == std::slice::from_ref(range)
    }

    /// The factor on the odds of a removal: next to nothing if it takes all the pieces, until the sources change.
    pub fn odds_of(&self, edit: &Edit) -> f32 {
        let (first, last) = (&self.pieces[0], &self.pieces[self.pieces.len() - 1]);
        if !edit.touches(&(first.start..last.end)) {
            return 1.0;
        }
        let taken: usize = self.pieces.iter().map(|piece| edit.bytes_in(piece)).sum();
        match self.pieces.iter().map(Range::len).sum::<usize>() {
            all if taken == all => 0.005 + 0.1 * self.change.min(2.0),
            all => 1.0 - 0.9 * taken as f32 / all as f32,
        }
    }

    /// Follows an edit that changed this `share` of the sources into `text`. Nothing if it is gone.
    pub fn shifted(self, shift: &Shift, share: f32, text: &[u8]) -> Option<Self> {
        let pieces = self.pieces.iter().filter_map(|piece| Some(trim(text, shift.forward(piece)?)));
        Some(Self { change: self.change + share, ..Self::new(pieces.collect())? })
    }
}
