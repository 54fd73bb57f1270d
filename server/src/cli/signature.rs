//! `pith signature`: the crashes in a pasted log.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use pith_reducer::crash::{self, Sighting};

use super::reduce::terminal::{print, printable};

const MAX_BYTES: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON list of objects with `kind`, `title` and `id`
    #[arg(long)]
    json: bool,
    /// The log [default: standard input]
    file: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let mut log = Vec::new();
    let source: Box<dyn Read> = match &args.file {
        Some(path) => Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?),
        None => Box::new(io::stdin()),
    };
    source.take(MAX_BYTES + 1).read_to_end(&mut log).context("cannot read the log")?;
    if log.len() as u64 > MAX_BYTES {
        bail!("The log is larger than {} MiB.\nPass only the part around the crash.", MAX_BYTES >> 20);
    }
    let found = crash::sightings(&log);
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
