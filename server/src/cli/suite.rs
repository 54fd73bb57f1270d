//! The crashes among the failed tests of a run.
//!
//! A log cannot tell: FileCheck swallows what a tool prints. So each command runs again, in the
//! sandbox, which also shows that its files are complete.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
use pith_reducer::Options;
use pith_reducer::crash::{Observation, Signature, plain_log};
use pith_reducer::intake::{self, Failure, Located};
use pith_reducer::oracle::Cancel;
use pith_reducer::run::{Pool, RunOptions, Sandbox, Status, View, gpu};
use regex::bytes::Regex;

use super::reduce::terminal::{counted, printable};
use super::target::{Site, discover};
use crate::client::MOST_ALIKE;

/// Tells a run in which nothing failed from any other text: lit's JSON, and the last lines of lit and pytest.
static SUMMARY: LazyLock<Regex> = LazyLock::new(|| {
    let pytest = r"(passed|skipped|xfailed|deselected|no tests ran).* in \d+\.\d+s";
    Regex::new(&format!(r#""tests":|Testing Time: |Total Discovered Tests: |{pytest}"#)).expect("it is valid")
});

pub fn crashes(log: &Path, here: &Path, site: Site, most: usize) -> Result<Vec<Located>> {
    let text = super::signature::read_log(Some(log))?;
    let failures = intake::failures(&text, here)?;
    ensure!(
        !failures.is_empty() || SUMMARY.is_match(plain_log(&text).as_bytes()),
        "{} is not the log of a test run that Pith can read.\nGive the JSON of `lit -o`, or the output of `lit -v` or pytest.",
        log.display()
    );
    eprintln!("{} names {}.", log.display(), counted(failures.len() as u64, "failed test"));
    if failures.is_empty() {
        return Ok(Vec::new());
    }
    let trial = Trial::start()?;
    let (mut found, mut alike) = (Vec::new(), BTreeMap::<String, usize>::new());
    for Failure { test, folder, lines } in failures {
        if found.len() == most {
            eprintln!("The rest is left out: --max-crashes is {most}.");
            break;
        }
        let verdict = match trial.first_crash(&lines, &folder, site) {
            Ok((_, title)) if alike.get(&title) == Some(&MOST_ALIKE) => format!("left out, as one more of: {title}"),
            Ok((located, title)) => {
                found.push(located);
                *alike.entry(title.clone()).or_default() += 1;
                title
            }
            Err(reason) => format!("{reason:#}"),
        };
        eprintln!("{}", printable(&format!("{test}: {verdict}")));
    }
    Ok(found)
}

pub struct Trial(Pool);

impl Trial {
    pub fn start() -> Result<Self> {
        let mut sandbox = Sandbox::new(View::Machine)?;
        sandbox.allow_gpus(&gpu::installed());
        Ok(Self(Pool::start(&sandbox, 1)?))
    }

    /// The case and the crash's title, or why there is none.
    pub fn first_crash(&self, lines: &[String], folder: &Path, site: Site) -> Result<(Located, String)> {
        let mut verdict = Err(anyhow!("the log does not show its commands; run lit with -v"));
        for line in lines {
            verdict = self.crash(line, folder, site);
            if verdict.is_ok() {
                break;
            }
        }
        verdict
    }

    fn crash(&self, line: &str, folder: &Path, site: Site) -> Result<(Located, String)> {
        let located = discover(site, line, folder, &[])?;
        let (located, _) = located.settle(Site::Here, Options::default(), &Cancel::default(), &|_| {})?;
        let outcome = self.0.run(0, &located.case, RunOptions::default())?;
        let said = String::from_utf8_lossy(&outcome.output);
        ensure!(outcome.status != Status::Exited(127), "{}; put its folder on the PATH", said.trim_end());
        let mut signatures = Signature::read_all(&[Observation::from(&outcome)], &located.case);
        signatures.retain(|signature| !signature.is_mismatch());
        let title = signatures.into_iter().next().context("no crash")?.title;
        Ok((located, title))
    }
}
