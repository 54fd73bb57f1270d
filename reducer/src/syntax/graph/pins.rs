//! Declarations that failed runs have shown to be needed, although nothing names them.

use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Debug, Default)]
pub struct Pins {
    /// For each label, how many errors have missed it. After one, its units stay if they are named and any
    /// guard is mentioned; after two, if they are named; after three, always.
    pub(super) units: FxHashMap<String, u8>,
    /// The classes whose members all stay.
    pub members_of: FxHashSet<String>,
    pub caution: Caution,
}

impl Pins {
    /// Returns whether that changes anything.
    pub fn miss(&mut self, label: &str) -> bool {
        let times = self.units.entry(label.into()).or_default();
        *times = times.saturating_add(1);
        *times <= 3
    }

    /// Lets go of all but the units that are named.
    pub fn relax(&mut self) {
        self.units.values_mut().for_each(|times| *times = 2.min(*times));
        self.members_of.clear();
        self.caution = Caution::None;
    }
}

/// What else stays after sweeps that failed without saying why.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Caution {
    #[default]
    None,
    /// A crash may depend on the size of a class, or lie in what a library defines for itself.
    Fields,
    /// Overload resolution fails silently.
    Overloads,
    Members,
}

impl Caution {
    pub fn next(self) -> Option<Self> {
        [Self::Fields, Self::Overloads, Self::Members].into_iter().find(|&next| next > self)
    }
}
