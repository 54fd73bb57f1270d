//! `pith reduce`: one reduction, on this machine, with no database.

pub(super) mod folder;
mod highlight;
mod summary;
pub(super) mod terminal;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use pith_reducer::case::{self, Located};
use pith_reducer::extras::Settings;
use pith_reducer::oracle::Cancel;
use pith_reducer::{Error, Options, export};
use signal_hook::consts::{SIGINT, SIGTERM};

use folder::OutFolder;
use terminal::Terminal;

const EXAMPLES: &str = "Examples:
  pith reduce -- clang++ -O2 -c kernel.cu
  pith reduce --shell 'cd build && g++ -c ../src/a.cpp' src/a.cpp
  pith reduce /tmp/kernel-1a2b3c.sh";

/// Reduce a compiler crash to a minimal repro
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The files to reduce [default: the command's sources and their project headers],
    /// or one that holds its command: a lit test, an MLIR reproducer or clang's crash script
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The crashing command
    #[arg(last = true, conflicts_with = "shell")]
    command: Vec<String>,
    /// The crashing command as a bash line
    #[arg(long, value_name = "LINE")]
    shell: Option<String>,
    /// Where the result goes
    #[arg(long, short, value_name = "DIR", default_value = "pith-out")]
    out: PathBuf,
    /// How many candidates run at once [default: one per core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Deliver the best result so far after this long: 90, 90s, 5m or 2h
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Count any output that matches this as the crash
    #[arg(long = "match", value_name = "REGEX", allow_hyphen_values = true)]
    match_regex: Option<String>,
    /// Which of several reports to keep
    #[arg(long, value_name = "N")]
    crash: Option<NonZeroUsize>,
    /// The bug is that the command is still running after this long
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    hang: Option<Duration>,
    /// Instead of a command: a C-Reduce or C-Vise script that exits 0 on the FILEs
    #[arg(long, value_name = "SCRIPT", conflicts_with_all = ["shell", "command", "self_contained"])]
    test: Option<PathBuf>,
    /// Let the command use this device, such as /dev/nvidia0 or /dev/dri
    #[arg(long, value_name = "PATH")]
    allow_device: Vec<PathBuf>,
    /// A bash line that must keep succeeding, such as a second compiler
    #[arg(long, value_name = "LINE")]
    valid_with: Option<String>,
    /// Inline the system headers and reduce them too
    #[arg(long)]
    self_contained: bool,
    /// Then make the bug report, the tests and the version table, as `pith export` does
    #[arg(long)]
    export: bool,
    /// Show where the runs and the time went
    #[arg(long)]
    stats: bool,
    /// Print the report, or the error, as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let outcome = reduce(&args);
    if let (true, Some(error)) = (args.json, outcome.as_ref().err().and_then(|e| e.downcast_ref::<Error>())) {
        terminal::print(format!("{:#}\n", serde_json::json!({ "error": error })).as_bytes());
    }
    outcome.map(|()| ExitCode::SUCCESS)
}

fn reduce(args: &Args) -> anyhow::Result<()> {
    let cancel = cancel_on_signal()?;
    let located = locate(args)?;
    let out = OutFolder::claim(&args.out, &located)?;
    let options = Options {
        jobs: args.jobs.map(NonZeroUsize::get),
        time_limit: args.time_limit,
        match_regex: args.match_regex.clone(),
        valid_with: args.valid_with.as_deref().map(|line| located.relocate(line)).transpose()?,
        self_contained: args.self_contained,
        crash: args.crash,
        hang: args.hang,
        test: args.test.is_some(),
        devices: args.allow_device.clone(),
    };
    let terminal = Terminal::new();
    let reduction = pith_reducer::reduce(located.case, &options, &cancel, &|event| terminal.show(event));
    drop(terminal);
    let reduction = reduction?;
    out.write(export::bundle(&reduction))?;
    terminal::print(&match args.json {
        true => reduction.report.to_json().into_bytes(),
        false => summary::result(&reduction, &args.out),
    });
    if args.stats {
        eprint!("{}", summary::stats(&reduction.report));
    }
    let ending = match args.export && !cancel.is_requested() {
        true => {
            let settings = Settings { options, toolchains: Vec::new() };
            // As text, so that --json prints no second document after the report.
            let extras = super::export::make(&reduction.into(), &args.out, &settings, &cancel)
                .map_err(|error| anyhow::anyhow!("the repro is delivered, but not its extras. {error:#}"))?;
            format!("\n{}", super::export::summary(&extras, &args.out))
        }
        false => summary::next_step(&args.out),
    };
    if !args.json {
        terminal::print(ending.as_bytes());
    }
    Ok(())
}

fn locate(args: &Args) -> anyhow::Result<Located> {
    let here = std::env::current_dir().context("cannot read the current folder")?;
    if let Some(script) = &args.test {
        return Ok(case::from_test_script(script, &here, &args.files)?);
    }
    let located = match (&args.shell, &args.command[..], &args.files[..]) {
        (Some(line), _, files) => case::discover(line, &here, files),
        // One word with spaces is a line that was quoted whole.
        (None, [line], files) if line.contains(' ') => case::discover(line, &here, files),
        (None, words @ [_, ..], files) => case::discover(&case::line_of(words), &here, files),
        (None, [], [script]) if script.extension().is_some_and(|found| found == "sh") => {
            case::from_crash_script(&here.join(script))
        }
        (None, [], [test]) => case::from_test(&here.join(test)),
        (None, [], _) => Err(Error::bad_input(
            "No command was given.",
            "Put the crashing command after `--`, as in: pith reduce -- clang++ -O2 -c kernel.cu",
        )),
    };
    Ok(located?)
}

/// The first signal asks for the best result so far. Ctrl-C again gives up on that.
pub(super) fn cancel_on_signal() -> anyhow::Result<Cancel> {
    let cancel = Cancel::default();
    let requested = cancel.clone();
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::spawn(move || {
        let mut first = None;
        for signal in &mut signals {
            requested.request();
            // `timeout` and some shells send one interruption twice.
            if first.get_or_insert_with(std::time::Instant::now).elapsed() > Duration::from_millis(200) {
                std::process::exit(128 + signal);
            }
        }
    });
    Ok(cancel)
}

fn duration(text: &str) -> Result<Duration, String> {
    let units = [('s', 1.0), ('m', 60.0), ('h', 3600.0)];
    let with_unit = units.iter().find_map(|&(unit, seconds)| Some((text.strip_suffix(unit)?, seconds)));
    let (number, seconds) = with_unit.unwrap_or((text, 1.0));
    (number.parse::<f64>().ok())
        .and_then(|number| Duration::try_from_secs_f64(number * seconds).ok())
        .ok_or_else(|| "give a time such as 90, 90s, 5m or 2h".into())
}
