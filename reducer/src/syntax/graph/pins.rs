//! What stays although the names say that it can go.

use rustc_hash::{FxHashMap, FxHashSet};

/// Labels of units that turned out to be needed although no name says so.
#[derive(Clone, Debug, Default)]
pub struct Pins {
    /// Each with how often it was missed. Once, a unit needs only one of its guards; twice, none;
    /// after that, not even its name.
    pub(super) units: FxHashMap<String, u8>,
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

    /// Keeps only what costs little: a unit that is not named stays no longer.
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
