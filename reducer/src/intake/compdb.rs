//! The commands that a compilation database has for a source.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::command::line_of;
use crate::command::shell::quote;
use crate::error::Error;

#[derive(Deserialize)]
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

/// One line for each way that `source` is compiled, and at least one. `database` may be its folder.
pub fn compile_commands(database: &Path, source: &Path) -> Result<Vec<String>, Error> {
    let database = if database.is_dir() { database.join("compile_commands.json") } else { database.into() };
    let unusable = |reason: &dyn std::fmt::Display| {
        let remedy = "Give a compile_commands.json, as CMake writes with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON.";
        Error::bad_input(format!("Cannot read {}: {reason}.", database.display()), remedy)
    };
    let bytes = std::fs::read(&database).map_err(|error| unusable(&error))?;
    let entries: Vec<Entry> =
        serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|error| unusable(&error))?;
    let identity = |path: &Path| path.metadata().map(|file| (file.dev(), file.ino()));
    let wanted = identity(source)
        .map_err(|error| Error::bad_input(format!("Cannot read {}: {error}.", source.display()), "Check the path."))?;
    let line = |entry: Entry| {
        let folder = database.with_file_name("").join(entry.directory);
        (identity(&folder.join(entry.file)).ok()? == wanted).then_some(())?;
        let command = entry.arguments.map(|words| line_of(&words)).or(entry.command)?;
        Some(format!("cd {} && {command}", quote(folder.to_str()?)))
    };
    let lines: Vec<_> = entries.into_iter().filter_map(line).collect();
    if lines.is_empty() {
        let cause = format!("{} has no command for {}.", database.display(), source.display());
        return Err(Error::bad_input(cause, "Name a source that the build compiles, not a header."));
    }
    Ok(lines)
}
