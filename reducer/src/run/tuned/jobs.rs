//! Asks a driver for its jobs, and bash for its words, once per command.

use std::io;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::case::Case;
use crate::command::shell;
use crate::command::toolchain::{self, driver};
use crate::run::pool::lock;
use crate::run::program::{Program, SCRATCH, Start};
use crate::run::slot::Slot;

const LISTING_TIMEOUT: Duration = Duration::from_secs(20);

/// `None` if the driver rejects its command.
type Listing = Option<Arc<driver::Listing>>;

#[derive(Default)]
pub struct Jobs {
    known: Mutex<FxHashMap<(Program, u64), Listing>>,
    plain_lines: Mutex<FxHashMap<String, Option<String>>>,
    /// The first driver that was asked, its answer and its executable, if a warm copy of that can stand in.
    stand_in: OnceLock<Option<(Program, Listing, String)>>,
    stand_in_agrees: OnceLock<bool>,
}

impl Jobs {
    /// The command of `case`, which must be loaded, with as little left to a shell as can be.
    pub fn plain_line(&self, slot: &mut Slot, case: &Case) -> io::Result<String> {
        if shell::parse(&case.command).is_none() && !lock(&self.plain_lines).contains_key(&case.command) {
            let line = super::expansion::plain_line(slot, case)?;
            lock(&self.plain_lines).insert(case.command.clone(), line);
        }
        Ok(lock(&self.plain_lines).get(&case.command).cloned().flatten().unwrap_or_else(|| case.command.clone()))
    }

    /// `case` must be loaded.
    pub fn of(&self, slot: &mut Slot, driver: &Program, case: &Case) -> io::Result<Listing> {
        let key = (driver.clone(), super::plan::named_files(case));
        if let Some(listing) = lock(&self.known).get(&key) {
            return Ok(listing.clone());
        }
        let start = self.start_for(slot, driver)?;
        let listing = list(slot, driver, &start)?;
        self.stand_in.get_or_init(|| Some((driver.clone(), listing.clone(), own_executable(&listing)?)));
        lock(&self.known).insert(key, listing.clone());
        Ok(listing)
    }

    /// Clang takes longer to load than to compile a small file, and the search tries many commands.
    fn start_for(&self, slot: &mut Slot, driver: &Program) -> io::Result<Start> {
        let Some(Some((first, its_jobs, executable))) = self.stand_in.get() else {
            return Ok(Start::Fresh);
        };
        let warm = Start::AtMain(executable.clone());
        if self.stand_in_agrees.get().is_none() {
            // They differ if the driver is a script that adds flags.
            let agrees = same_flags(&list(slot, first, &warm)?, its_jobs);
            self.stand_in_agrees.get_or_init(|| agrees);
        }
        let usable = self.stand_in_agrees.get() == Some(&true) && driver.arguments[0] == first.arguments[0];
        Ok(if usable { warm } else { Start::Fresh })
    }
}

fn list(slot: &mut Slot, driver: &Program, start: &Start) -> io::Result<Listing> {
    let Some(family) = toolchain::family(&driver.arguments[0]) else { return Ok(None) };
    let mut asking = driver.clone();
    asking.arguments.push(family.listing_flag().into());
    let outcome = slot.execute_verbatim(&asking, start, LISTING_TIMEOUT, &mut |_| false)?;
    let listing = family.read_listing(&slot.make_portable(&outcome.output));
    Ok(listing.filter(|_| outcome.status.is_success()).map(Arc::new))
}

fn own_executable(listing: &Listing) -> Option<String> {
    let is_driver = |job: &&Vec<String>| toolchain::identify(job).is_some_and(|tool| tool.is_own_driver());
    Some(listing.as_ref()?.jobs.iter().find(is_driver)?[0].clone())
}

/// Temporary files have other names each time.
fn same_flags(one: &Listing, other: &Listing) -> bool {
    let (Some(one), Some(other)) = (one, other) else {
        return false;
    };
    let is_stable = |word: &&String| !word.contains(SCRATCH);
    one.jobs.iter().flatten().filter(is_stable).eq(other.jobs.iter().flatten().filter(is_stable))
}
