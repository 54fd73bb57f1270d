//! Watches a script that compares two arrays. Python tells their values, and which changes both sides could share.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;

use super::record_in;
use crate::case::{Case, File, Role};
use crate::command::mentions::edited;
use crate::command::toolchain::python;
use crate::syntax::edit::{Edit, Replacement};
use crate::syntax::language::Language;
use crate::syntax::sources::Sources;

const FOLDER: &str = ".pith-watch";
const MODULES: [(&str, &str); 4] = [
    ("pith_compared.py", include_str!("python/pith_compared.py")),
    ("pith_moves.py", include_str!("python/pith_moves.py")),
    ("pith_sites.py", include_str!("python/pith_sites.py")),
    ("pith_values.py", super::calls::VALUES),
];

#[derive(Clone, Copy)]
pub enum Order {
    Values,
    Moves,
    /// Only a move of the kind `End`, which may be looked for this long.
    Ends(Duration),
}

#[derive(Deserialize)]
pub struct Record {
    pub values: Values,
    /// The most promising first.
    #[serde(default)]
    pub moves: Vec<Move>,
    /// Each gives one of the script's seeds another value.
    #[serde(default)]
    pub seeds: Vec<Change>,
    /// A checksum of the array that each expression gave, by its number.
    #[serde(default)]
    pub sums: BTreeMap<usize, f64>,
}

/// An actual and an expected number. `None` is not finite.
pub type Pair = [Option<f64>; 2];

/// A summary of the two arrays.
#[derive(Clone, Debug, Deserialize)]
pub struct Values {
    /// The tolerances and the types.
    pub rules: String,
    pub rtol: f64,
    pub atol: f64,
    /// How many numbers each has, and how many of them are not close.
    pub size: usize,
    pub wrong: usize,
    /// The largest difference, if it is finite, and the largest expected number.
    pub gap: Option<f64>,
    pub scale: f64,
    /// From fixed positions.
    pub samples: Vec<Pair>,
    pub first_wrong: Vec<Pair>,
}

#[derive(Clone, Deserialize)]
pub struct Move {
    pub kind: Kind,
    /// Stays the same while other code changes.
    pub label: String,
    pub changes: Vec<Change>,
    /// The number of the expression that a cut replaces.
    #[serde(default)]
    pub site: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Each random input gets a seed of its own.
    Seeding,
    /// One such seed goes again.
    SpareSeed,
    /// Should keep the values: a check that passes goes, a size becomes 1, or a shape is written out.
    Same,
    /// What both sides compute alike becomes a random input.
    Cut,
    /// A random input becomes zeros or ones.
    Constant,
    /// A computation that gives only zeros becomes those.
    Vanished,
    /// The check moves up to two values after which both sides do the same.
    End,
}

/// A file, a range of its bytes, and their new text.
#[derive(Clone, Deserialize)]
pub struct Change(PathBuf, usize, usize, String);

/// `case`, made to print a record. `None` unless its command runs a script.
pub fn watched(case: &Case, order: Order) -> Option<Case> {
    let start = python::script_step(&case.command)?.1.span.start;
    let scripts = case.reducible().filter(|file| Language::of(&file.path, case) == Language::Python);
    let files = Vec::from_iter(scripts.filter_map(|file| file.path.to_str()));
    let order = match order {
        Order::Values => serde_json::json!({}),
        Order::Moves => serde_json::json!({"files": files, "seconds_for_ends": 0}),
        Order::Ends(time) => serde_json::json!({"files": files, "seconds_for_ends": time.as_secs_f64()}),
    };
    let order = order.to_string();
    let mut watched = case.with_command(edited(&case.command, [(start..start, format!("{FOLDER}/{} ", MODULES[0].0))]));
    watched.files.extend(MODULES.into_iter().chain([("order.json", &*order)]).map(|(name, text)| File {
        path: case.workdir.join(FOLDER).join(name),
        bytes: text.as_bytes().into(),
        role: Role::Support { executable: false },
    }));
    Some(watched)
}

pub fn record(output: &[u8]) -> Option<Record> {
    record_in(output).find_map(|line| serde_json::from_slice(line).ok())
}

/// `None` if the changes clash, or touch lines that the user keeps.
pub fn changed(case: &Case, changes: &[Change]) -> Option<Case> {
    let sources = Sources::of(case);
    let replacements = changes.iter().map(|Change(path, start, end, text)| {
        let file = &sources.files.iter().find(|file| file.path == *path)?.range;
        (start <= end && *end <= file.len())
            .then(|| Replacement { range: file.start + start..file.start + end, text: text.clone() })
    });
    let edit = Edit::new(replacements.collect::<Option<_>>()?)?;
    let is_kept = sources.kept_ranges().iter().any(|kept| edit.touches(kept));
    (!is_kept).then(|| sources.apply(&edit).0.to_case(case))
}
