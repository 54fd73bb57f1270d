//! `pith signature`: the crashes in a pasted log.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use pith_reducer::crash::{self, Sighting};

use super::reduce::terminal::{print, printable};

const MAX_LOG_BYTES: u64 = 1 << 30;

#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON list of objects with `kind`, `title` and `id`
    #[arg(long)]
    json: bool,
    /// The log [default: standard input]
    file: Option<PathBuf>,
}

/// Of standard input if there is no `path`.
pub fn read_log(path: Option<&Path>) -> anyhow::Result<Vec<u8>> {
    let too_large = "The log is larger than 1 GiB.\nGive only the part with the failures.";
    let cannot_read = || format!("cannot read {}", path.unwrap_or("the log".as_ref()).display());
    let file = path.map_or_else(|| io::stdin().as_fd().try_clone_to_owned().map(File::from), File::open);
    let (file, mut log) = (file.with_context(cannot_read)?, Vec::new());
    ensure!(file.metadata().with_context(cannot_read)?.len() <= MAX_LOG_BYTES, too_large);
    // A pipe does not tell its size.
    file.take(MAX_LOG_BYTES + 1).read_to_end(&mut log).with_context(cannot_read)?;
    ensure!(log.len() as u64 <= MAX_LOG_BYTES, too_large);
    Ok(log)
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let found = crash::sightings(&read_log(args.file.as_deref())?);
    if args.json {
        print(format!("{}\n", serde_json::to_string_pretty(&found)?).as_bytes());
    } else {
        for Sighting { kind, title, id } in &found {
            let kind = serde_json::to_value(kind)?;
            print(format!("{id}  {}  {}\n", kind.as_str().unwrap_or_default(), printable(title)).as_bytes());
        }
    }
    if found.is_empty() {
        bail!(
            "The log shows no crash that Pith knows.\nInclude the command's error output, from the crash's first line."
        );
    }
    Ok(ExitCode::SUCCESS)
}
