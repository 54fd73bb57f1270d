//! The job that follows a stored repro: it makes the extras, or adds this worker's toolchains to them.

use std::path::Path;

use anyhow::Result;
use pith_reducer::export::Entry;
use pith_reducer::extras::{self, Extras, Repro, Settings};
use pith_reducer::oracle::Cancel;
use pith_reducer::{Error, Options};

use super::child::Outcome;
use super::wire::Order;
use crate::problem::Problem;
use crate::store::{Id, Store, StoredExtras};

/// Reductions on the same machine get about ten times the share of a core.
const NICENESS: i32 = 10;

/// What an earlier job made.
pub async fn earlier(store: &Store, id: Id) -> Result<Option<Box<Extras>>> {
    Ok(match store.extras(id).await? {
        StoredExtras::Made(extras) => Some(extras),
        _ => None,
    })
}

/// The child's side.
pub fn make(order: Order) -> Result<Extras, Error> {
    let read = |path: &Path| {
        let file = order.files.iter().find(|file| file.path() == path)?;
        Some(Entry::new(path, &file.bytes[..], file.executable))
    };
    let repro = Repro::from_bundle(&read)?;
    // A compiler that is kept waiting would pass for one that hangs.
    if repro.report.hang_seconds.is_none() {
        rustix::process::nice(NICENESS).ok();
    }
    let settings = Settings { options: Options { jobs: Some(1), ..order.options }, toolchains: Vec::new() };
    match order.extras {
        Some(earlier) => extras::recheck(&repro, *earlier, &settings, &Cancel::default()),
        None => extras::make(&repro, &settings, &Cancel::default()),
    }
}

/// The child sends them in the place of a report.
pub fn received(outcome: Outcome) -> Result<Extras, Problem> {
    serde_json::from_value(outcome?.report).map_err(|error| {
        let cause = format!("The job's answer cannot be read: {error}.");
        Problem::new("internal", cause, "This is a fault in Pith. Run `pith export` on the repro instead.")
    })
}
