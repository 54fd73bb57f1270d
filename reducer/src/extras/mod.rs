//! What a maintainer asks for besides the repro. Everything here is run before it is handed out.

mod cause;
mod host;
mod interface;
mod lab;
mod links;
mod llvm;
mod lto;
mod recorder;
mod regression;
mod releases;
mod report;
mod repro;
mod tool;
mod transcript;
mod triton;
mod versions;

use std::path::PathBuf;

pub use interface::{
    Cause, Culprit, Document, Extra, Extras, FOLDER, Links, Releases, Runner, Test, Transcript, Variant, Version,
    VersionResult,
};
pub use releases::{MOST_REQUESTS, Package, Shelf, is_release};
pub use report::{cell, code, fenced, listing};
pub use repro::Repro;

use crate::engine::session::Session;
use crate::oracle::Cancel;
use crate::{Error, ErrorKind, Options};
use lab::Lab;

/// Why most repros have no host in C++.
pub const NO_OPENCL: &str = "The repro does not use pyopencl.";

/// The error is a sentence that tells the user why there is none.
type Made<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Of these, `jobs`, `devices` and `no_gpu` count.
    pub options: Options,
    /// Folders to search for other versions of the tool, besides the `PATH`.
    pub toolchains: Vec<PathBuf>,
}

/// Fails if the repro does not crash here, since nothing could then be verified.
pub fn make(repro: &Repro, settings: &Settings, cancel: &Cancel) -> Result<Extras, Error> {
    in_lab(repro, settings, cancel, |lab| {
        let crash = lab.confirm()?;
        let transcript = transcript::of(lab, &crash);
        let versions = match &transcript.child {
            Some(child) => Err(format!("The crash is in {child}, which the script starts by itself.").into()),
            None => versions::table(lab, &settings.toolchains),
        };
        let rows = versions.as_deref().unwrap_or_default();
        let test = regression::test(lab, rows).into();
        let (cause, bisect) = (cause::find(lab, &crash), regression::bisect::script(lab, rows));
        let ir = match &repro.isolated {
            Some(last_pass) => lab.variant(last_pass),
            None if repro.report.comparison.is_some() => Err("A wrong result shows only in a whole program.".into()),
            None if repro.imports("triton") => triton::reduce(lab),
            None => llvm::reduce(lab, &crash),
        };
        let (ir, host) = (ir.into(), host::program(lab).into());
        let (cause, bisect) = (cause.into(), bisect.into());
        let (versions, links, report) = (versions.into(), Links::default(), String::new());
        Ok(written_up(
            repro,
            Extras { test, versions, ir, host, cause, bisect, releases: None, transcript, links, report },
        ))
    })
}

/// Adds the toolchains of this machine to the table and the report. The one that crashed need not be among them.
pub fn recheck(repro: &Repro, mut extras: Extras, settings: &Settings, cancel: &Cancel) -> Result<Extras, Error> {
    in_lab(repro, settings, cancel, |lab| {
        if let (Extra::Made(known), Ok(found)) = (&mut extras.versions, versions::table(lab, &settings.toolchains)) {
            versions::merge(known, found);
        }
        Ok(written_up(repro, extras))
    })
}

/// Adds which releases have the bug. This alone downloads anything, through `shelf`.
pub fn with_releases(
    repro: &Repro,
    extras: Extras,
    shelf: &dyn Shelf,
    settings: &Settings,
    cancel: &Cancel,
) -> Result<Extras, Error> {
    in_lab(repro, settings, cancel, |lab| {
        Ok(written_up(repro, Extras { releases: Some(releases::search(lab, shelf).into()), ..extras }))
    })
}

/// With the report and the links, which only tell of the rest.
fn written_up(repro: &Repro, extras: Extras) -> Extras {
    Extras { report: report::markdown(repro, &extras), links: links::of(repro, &extras), ..extras }
}

fn in_lab(
    repro: &Repro,
    settings: &Settings,
    cancel: &Cancel,
    work: impl FnOnce(&Lab<'_>) -> Result<Extras, Error>,
) -> Result<Extras, Error> {
    let options = Options {
        jobs: settings.options.jobs,
        devices: settings.options.devices.clone(),
        no_gpu: settings.options.no_gpu,
        ..Options::default()
    };
    let session = Session::start(&repro.case, None, &options, cancel, &|_| {})?;
    let extras = work(&Lab::new(&session, cancel, repro)?);
    if cancel.is_requested() {
        return Err(Error::new(
            ErrorKind::Cancelled,
            "Stopped before the extras were made.",
            "The repro is unchanged.",
        ));
    }
    extras
}
