//! Numbers, times and tools' texts as the templates show them.

use std::time::SystemTime;

use chrono::{DateTime, TimeDelta, Utc};
use indicatif::HumanCount;

use crate::text::{counted, printable};

pub trait Number: Copy + TryInto<u64> {
    fn grouped(&self) -> String {
        HumanCount((*self).try_into().unwrap_or_default()).to_string()
    }

    fn counted(&self, noun: &str) -> String {
        counted((*self).try_into().unwrap_or_default(), noun)
    }
}

impl<T: Copy + TryInto<u64>> Number for T {}

pub trait Moment {
    fn age(&self) -> TimeDelta;

    /// How long it has been since.
    fn elapsed(&self) -> String {
        match self.age().num_seconds().max(0) {
            seconds @ ..120 => format!("{seconds} s"),
            seconds => format!("{} min", seconds / 60),
        }
    }

    fn ago(&self) -> String {
        match self.age().num_minutes() {
            ..1 => "just now".into(),
            minutes @ 1..60 => format!("{minutes} min ago"),
            60..2880 => format!("{} h ago", self.age().num_hours()),
            _ => format!("{} days ago", self.age().num_days()),
        }
    }
}

impl Moment for DateTime<Utc> {
    fn age(&self) -> TimeDelta {
        Self::from(SystemTime::now()) - *self
    }
}

/// Without a terminal's codes.
pub fn plain(text: &str) -> String {
    printable(&console::strip_ansi_codes(text))
}
