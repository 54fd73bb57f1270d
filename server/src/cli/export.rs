//! `pith export`: the extras of a result that is in a folder.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use console::style;
use indicatif::ProgressBar;
use pith_reducer::export::Entry;
use pith_reducer::extras::{self, Extra, Extras, Repro, Settings, Shelf, Test, Variant, Version, VersionResult};
use pith_reducer::oracle::Cancel;
use pith_reducer::{Error, Options};

use super::reduce::folder::OutFolder;
use super::reduce::lock::FolderLock;
use super::reduce::terminal::{print, printable};
use crate::shelf::Cache;

/// Make a bug report, a regression test and a version table from a result
#[derive(clap::Args)]
pub struct Args {
    /// The folder that `pith reduce` wrote
    #[arg(value_name = "DIR", default_value = "pith-out")]
    folder: PathBuf,
    /// Look here too for other versions of the tool, besides the PATH
    #[arg(long, value_name = "DIR", value_parser = toolchain)]
    toolchain: Vec<PathBuf>,
    /// Let the command use this device, such as /dev/dri
    #[arg(long, value_name = "PATH")]
    allow_device: Vec<PathBuf>,
    /// Download other releases of the tool from conda-forge or PyPI, to find the first and last with the bug
    #[arg(long)]
    releases: bool,
    /// How many gigabytes of releases to keep for the next time
    #[arg(long, value_name = "GB", default_value = "10", requires = "releases")]
    keep_releases: u32,
    /// Print extras.json in place of the summary
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    crate::client::Access::take();
    let cancel = super::reduce::cancel_on_signal()?;
    let _lock = args.folder.is_dir().then(|| FolderLock::take(&args.folder)).transpose()?;
    let repro = read_repro(&args.folder)?;
    let options = Options { devices: args.allow_device, ..Options::default() };
    let settings = Settings { options, toolchains: args.toolchain };
    let cache = args.releases.then(|| open_shelf(args.keep_releases, &cancel)).transpose()?;
    let extras = make(&repro, &args.folder, &settings, cache.as_ref().map(|it| it as _), &cancel)?;
    print(if args.json { extras.to_json() } else { summary(&extras, &args.folder) }.as_bytes());
    if let Some(Extra::Missing(why)) = &extras.releases {
        anyhow::bail!("The extras are made, but no releases were compared.\n{why}");
    }
    Ok(ExitCode::SUCCESS)
}

fn open_shelf(gigabytes: u32, cancel: &Cancel) -> anyhow::Result<Cache<'_>> {
    let folder = crate::client::cache_folder("releases")?;
    let cache = Cache::open(&folder, gigabytes, cancel, |news| eprintln!("{}", printable(news)))?;
    cache.context("Another `pith export --releases` is running.\nWait for it to end, or set XDG_CACHE_HOME.")
}

pub fn read_repro(folder: &Path) -> Result<Repro, Error> {
    Repro::from_bundle(&|path| read(folder, path))
        .map_err(|error| Error { cause: format!("{}: {}", folder.display(), error.cause), ..error })
}

/// Makes the extras, and writes them into the result's `folder`, which the caller has locked.
pub fn make(
    repro: &Repro,
    folder: &Path,
    settings: &Settings,
    shelf: Option<&dyn Shelf>,
    cancel: &Cancel,
) -> anyhow::Result<Extras> {
    let out = OutFolder::claim_extras(folder)?;
    let spinner = ProgressBar::new_spinner().with_message("Running the repro on each version, and making its tests");
    spinner.enable_steady_tick(Duration::from_millis(100));
    let extras = extras::make(repro, settings, cancel);
    spinner.finish_and_clear();
    let extras = match shelf {
        Some(shelf) => extras::with_releases(repro, extras?, shelf, settings, cancel)?,
        None => extras?,
    };
    out.replace(&extras.files())?;
    Ok(extras)
}

pub fn summary(extras: &Extras, folder: &Path) -> String {
    let place = |path: &str| style(printable(&folder.join(extras::FOLDER).join(path).to_string_lossy())).bold();
    let versions = section("Versions", &extras.versions, |rows| rows.iter().map(version_line).collect());
    let releases = extras.releases.as_ref().map_or_else(String::new, |releases| {
        section("Releases", releases, |it| {
            it.tried.iter().map(version_line).chain([printable(&it.sentence())]).collect()
        })
    });
    let test = section("Test", &extras.test, |Test { runner, name, passes_on, .. }| {
        let passes =
            passes_on.as_deref().map_or("no installed version passes it".into(), |it| format!("passes on {it}"));
        vec![
            format!("{} ({}, an expected failure)", place(&format!("test/xfail/{name}")), runner.name()),
            format!("{} (for after the fix; {})", place(&format!("test/fixed/{name}")), printable(&passes)),
        ]
    });
    let variant = |label, folder: &str, variant| {
        section(label, variant, |Variant { files, command, .. }: &Variant| {
            let paths = files.iter().map(|file| place(&format!("{folder}/{}", file.name)).to_string());
            paths.chain([format!("{} {}", style("$").dim(), printable(command))]).collect()
        })
    };
    let (ir, host) = (variant("IR", "ir", &extras.ir), variant("Host", "host", &extras.host));
    // Few repros have an OpenCL host, and the others need not be told so.
    let host = if extras.host.made().is_err_and(|why| why == extras::NO_OPENCL) { String::new() } else { host };
    let cause = section("Cause", &extras.cause, |cause| cause.sentences().iter().map(|it| printable(it)).collect());
    let bisect = section("Bisect", &extras.bisect, |_| vec![format!("{} (for git bisect run)", place(Extras::BISECT))]);
    let links = extras.links.markdown().map_or_else(String::new, |_| format!("Links    {}\n", place(Extras::LINKS)));
    format!("{cause}{versions}{releases}{test}{bisect}{ir}{host}Report   {}\n{links}", place(Extras::REPORT))
}

fn version_line(row: &Version) -> String {
    let verdict = style(format!("{:<13}", row.verdict.name()));
    let verdict = match row.verdict {
        VersionResult::Fine => verdict.green(),
        VersionResult::Inconclusive => verdict.dim(),
        _ => verdict.red(),
    };
    let detail = row.detail.as_ref().map_or_else(String::new, |detail| format!(": {detail}"));
    format!("{verdict}{}", printable(&format!("{}{detail}", row.version)))
}

fn section<T>(label: &str, extra: &Extra<T>, lines: impl Fn(&T) -> Vec<String>) -> String {
    let lines =
        extra.made().map_or_else(|why| vec![style(printable(&format!("None. {why}"))).dim().to_string()], lines);
    format!("{label:<9}{}\n", lines.join(&format!("\n{:9}", "")))
}

fn read(folder: &Path, path: &Path) -> Option<Entry> {
    let file = folder.join(path);
    let metadata = fs::metadata(&file).ok().filter(fs::Metadata::is_file)?;
    Some(Entry::new(path, fs::read(&file).ok()?, metadata.permissions().mode() & 0o100 != 0))
}

fn toolchain(text: &str) -> std::io::Result<PathBuf> {
    fs::read_dir(text).and_then(|_| std::path::absolute(text))
}
