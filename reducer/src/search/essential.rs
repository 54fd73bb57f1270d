//! Text whose removal lost the crash. Some of it is needed, so the more of it another removal
//! takes, the less likely that one is to work.

use std::ops::Range;

use bstr::ByteSlice;

use crate::syntax::edit::{Edit, Shift, trim};

/// The failure of an edit in more pieces says too little about each.
const MOST_PIECES: usize = 12;
/// A shorter text may turn up anywhere.
const LEAST_TELLING_BYTES: usize = 8;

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

    /// Follows an edit that made `text` out of `old`, and changed this `share` of its meaning. Nothing if it is gone.
    pub fn shifted(self, shift: &Shift, share: f32, old: &[u8], text: &[u8]) -> Option<Self> {
        let follow = |piece: &Range<usize>| shift.forward(piece).or_else(|| copy_of(&old[piece.clone()], shift, text));
        let mut pieces = Vec::from_iter(self.pieces.iter().filter_map(follow).map(|piece| trim(text, piece)));
        pieces.sort_by_key(|piece| piece.start);
        Some(Self { change: self.change + share, ..Self::new(pieces)? })
    }
}

/// Where an edit has moved `piece` to. Its first and last lines stand for it, since its indentation may have changed.
fn copy_of(piece: &[u8], shift: &Shift, text: &[u8]) -> Option<Range<usize>> {
    let first = Some(piece.lines().next()?.trim()).filter(|line| line.len() >= LEAST_TELLING_BYTES)?;
    let last = piece.lines().next_back()?.trim();
    shift.written().find_map(|new| {
        let start = new.start + text[new.clone()].find(first)?;
        Some(start..start + text[start..new.end].find(last)? + last.len())
    })
}

#[test]
fn text_stays_essential_when_it_moves() {
    use crate::syntax::edit::Replacement;
    let old = b"def f():\n  for a in b:\n    needed(a)\nf()\n";
    let inlined = Replacement { range: 0..old.len(), text: "other()\nfor a in b:\n  needed(a)\n".into() };
    let (mut text, mut shift) = (Vec::new(), Shift::default());
    Edit::new(vec![inlined]).unwrap().apply(old, 0..old.len(), &mut text, &mut shift);
    let follow = |piece| Essential::new(vec![piece]).unwrap().shifted(&shift, 0.0, old, &text);
    assert!(follow(11..36).unwrap().is(&(8..text.len() - 1)));
    assert!(follow(0..8).is_none());
}
