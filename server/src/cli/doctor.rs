//! `pith doctor`: whether this machine has what Pith needs, and how to get what it lacks.

use std::collections::BTreeMap;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use pith_reducer::engine::version;
use pith_reducer::run::{Pool, Sandbox, View, gpu};

use super::daemon::variable;
use super::reduce::terminal::{print, printable};
use crate::store::{self, Tool};
use crate::worker::tools;

/// Pith works without these, but tells less: each with what it is for, and its Debian package.
const HELPERS: [(&str, &str, &str); 2] = [
    ("llvm-symbolizer", "names the frames of LLVM's stack dumps", "llvm"),
    ("addr2line", "names the frames of programs that a command builds", "binutils"),
];

pub fn run() -> Result<ExitCode> {
    let for_jobs = View::System { toolchains: Vec::new() };
    let gpus = gpu::installed();
    let start = |view: &View| {
        let mut sandbox = Sandbox::new(view.clone())?;
        sandbox.allow_gpus(&gpus);
        Pool::start(&sandbox, 1)
    };
    let (own, of_jobs) = (start(&View::Machine), start(&for_jobs));
    let backend = |pool: &Result<Pool, _>| pool.as_ref().map(|pool| pool.backend().to_string()).map_err(as_error);
    let installed = tools::installed(&View::Machine);
    let mut checks = vec![
        ("Sandbox for pith reduce", backend(&own)),
        ("Sandbox for the service", backend(&of_jobs)),
        ("Postgres, for the service", postgres()),
        (
            "Compilers",
            own.as_ref()
                .ok()
                .context("none can run without a sandbox")
                .and_then(|it| compilers(it, &installed, &for_jobs)),
        ),
    ];
    if let (Ok(pool), [first, ..]) = (&own, &gpus[..]) {
        let self_tests = gpu::self_tests(first).into_iter();
        checks.extend(self_tests.map(|test| (test.subject, test.run(pool).map_err(anyhow::Error::msg))));
    }
    for (subject, finding) in &checks {
        match finding {
            Ok(found) => say("ok", subject, found),
            Err(problem) => say("PROBLEM", subject, &format!("{problem:#}")),
        }
    }
    if gpus.is_empty() {
        say("note", "GPU", "there is none that Pith can open, so only crashes that need none can be reduced here");
    }
    for (name, purpose, package) in HELPERS.into_iter().filter(|(name, ..)| !installed.contains_key(*name)) {
        say("note", name, &format!("it {purpose}, and is missing; install it (apt-get install {package})"));
    }
    Ok(if checks.iter().all(|(_, finding)| finding.is_ok()) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn as_error(error: &pith_reducer::run::Error) -> anyhow::Error {
    anyhow::anyhow!("{error}")
}

fn say(verdict: &str, subject: &str, text: &str) {
    let lines: Vec<_> = text.lines().map(printable).collect();
    print(format!("{verdict:8}{subject}: {}\n", lines.join("\n        ")).as_bytes());
}

fn postgres() -> Result<String> {
    match variable("DATABASE_URL") {
        Some(url) => tokio::runtime::Runtime::new()?.block_on(store::describe_given(&url)),
        None => store::describe_installed(),
    }
}

/// Each is asked for its version in the sandbox, which shows that it runs there.
fn compilers(pool: &Pool, installed: &BTreeMap<String, Tool>, for_jobs: &View) -> Result<String> {
    let of_jobs = tools::installed(for_jobs);
    let found: Vec<_> = installed.values().filter(|tool| tool.is_compiler).collect();
    ensure!(!found.is_empty(), "none is on the PATH; install the one that crashes (apt-get install clang g++)");
    let mut text = format!("{} on the PATH", found.len());
    for tool in found {
        let version = version::of_program(pool, &tool.name).unwrap_or("gives no version in the sandbox".into());
        let is_shared = of_jobs.get(&tool.name).is_some_and(|other| other.fingerprint == tool.fingerprint);
        let hint = if is_shared { "" } else { " (the service sees it only with --toolchain DIR)" };
        text += &format!("\n  {:17} {version}{hint}", tool.name);
    }
    Ok(text)
}
