//! Links that make filing one click. Pith only writes them, and sends nothing.

mod explorer;
mod tracker;

use super::{Extras, Links, Repro};

/// GitHub refuses an address of 8 KiB, as many servers do.
const MOST_BYTES: usize = 8000;

pub fn of(repro: &Repro, extras: &Extras) -> Links {
    let Some(tool) = repro.tool_at_fault().ok() else { return Links::default() };
    let tracker = tracker::Tracker::of(&tool.name);
    Links {
        compiler_explorer: explorer::link(repro, &tool).filter(|link| link.len() <= MOST_BYTES),
        search: tracker.and_then(|tracker| tracker.search(repro, extras)),
        new_issue: tracker.and_then(|tracker| tracker.new_issue(repro, extras)),
    }
}
