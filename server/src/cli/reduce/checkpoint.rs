//! The best state so far, kept in the output folder so that an interrupted reduction can go on.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use pith_reducer::export::Entry;
use pith_reducer::{Checkpoint, Event};

use super::folder::write_entry;

/// The checkpoint, and the next one while it is written.
pub const NAMES: [&str; 2] = [".checkpoint.json", ".checkpoint.new"];
/// Less work than this is not worth a file, unless the reduction is cut short.
const LEAST_SECONDS: f64 = 2.0;

/// A checkpoint that cannot be read or written costs only time, so errors are ignored.
pub struct CheckpointFile<'a> {
    folder: &'a Path,
    unsaved: Mutex<Option<Checkpoint>>,
}

impl<'a> CheckpointFile<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, unsaved: Mutex::default() }
    }

    pub fn read(&self) -> Option<Checkpoint> {
        serde_json::from_slice(&fs::read(self.folder.join(NAMES[0])).ok()?).ok()
    }

    pub fn hear(&self, event: &Event) {
        let mut unsaved = self.unsaved.lock().expect("no holder panics");
        match event {
            Event::Checkpoint(best) => *unsaved = Some(best.clone()),
            Event::Progress(now) if now.seconds >= LEAST_SECONDS => drop(unsaved.take().map(|best| self.save(&best))),
            _ => {}
        }
    }

    /// Saves what the next run can go on from, unless this one has delivered all that there is to get.
    pub fn close(self, is_done: bool) {
        if is_done {
            NAMES.iter().for_each(|name| drop(fs::remove_file(self.folder.join(name))));
        } else {
            self.unsaved.lock().expect("no holder panics").as_ref().and_then(|checkpoint| self.save(checkpoint));
        }
    }

    fn save(&self, checkpoint: &Checkpoint) -> Option<()> {
        let [whole, new] = NAMES.map(|name| self.folder.join(name));
        write_entry(&new, &Entry::new(&new, serde_json::to_vec(checkpoint).ok()?, false)).ok()?;
        fs::rename(new, whole).ok()
    }
}
