//! Runs each file that is new, and puts all of them with their bugs.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use pith_reducer::intake::{Crash, Finding, Look, Sorter};
use pith_reducer::oracle::Cancel;

use super::inputs::Input;
use super::memory::Memory;
use crate::client::digest_of;

#[derive(Default)]
pub struct Sorted<'a> {
    pub files: usize,
    /// The others were known from an earlier triage.
    pub run: usize,
    /// By their keys.
    pub bugs: BTreeMap<String, Pile<'a>>,
    pub fine: usize,
    pub timed_out: Vec<&'a Input>,
    /// Each with its first error.
    pub failed: Vec<(&'a Input, String)>,
}

/// The files of one bug, the most promising first.
pub struct Pile<'a> {
    /// As the first shows it.
    pub crash: Box<Crash>,
    pub inputs: Vec<&'a Input>,
}

/// Also gives what the next triage should remember.
pub fn sort<'a>(
    sorter: &Sorter<'_>,
    inputs: &'a [Input],
    earlier: Memory,
    timeout: Duration,
    cancel: &Cancel,
) -> (Sorted<'a>, Memory) {
    // What else decides how a line runs, and how Pith reads it.
    let setting = (std::env::current_dir().ok(), std::env::var_os("PATH"), timeout, env!("CARGO_PKG_VERSION"));
    let setting = format!("{setting:?}");
    let digest = |input: &Input| digest_of(&[setting.as_bytes(), input.line.as_bytes()]);
    let (mut earlier, mut memory) = (earlier.without_stale(), Memory::default());
    let (mut findings, mut new) = (Vec::new(), Vec::new());
    for input in inputs {
        match memory.take_over(&digest(input), &mut earlier) {
            Some(finding) => findings.push((input, finding)),
            None => new.push(input),
        }
    }
    drop(earlier);

    let style =
        ProgressStyle::with_template("Running {pos} of {len} files {wide_bar} {eta}").expect("a valid template");
    let (bar, memory) = (ProgressBar::new(new.len() as u64).with_style(style), Mutex::new(memory));
    let found = sorter.each(&new, |slot, &input| {
        let look = (!cancel.is_requested()).then(|| input.locate().and_then(|it| sorter.look(slot, &it)))?;
        let Look { finding, read } =
            look.unwrap_or_else(|error| Look { finding: Finding::Failed(error.cause), read: None });
        // What a failed command lacked may be there next time, and no stamp would tell.
        if let Some(read) = read.filter(|_| !matches!(finding, Finding::Failed(_))) {
            memory.lock().expect("no holder panics").add(&digest(input), &finding, read.iter().map(AsRef::as_ref));
        }
        bar.inc(1);
        Some((input, finding))
    });
    bar.finish_and_clear();
    findings.extend(found.into_iter().flatten());
    (Sorted { run: new.len(), ..Sorted::of(findings) }, memory.into_inner().expect("no holder panics"))
}

impl<'a> Sorted<'a> {
    fn of(mut findings: Vec<(&'a Input, Finding)>) -> Self {
        // Valid code makes the better report, and a small file the quicker reduction.
        findings.sort_by_key(|&(input, ref finding)| {
            (matches!(finding, Finding::Crash(crash) if crash.follows_errors), input.bytes, &input.line)
        });
        let mut sorted = Self { files: findings.len(), ..Self::default() };
        for (input, finding) in findings {
            match finding {
                Finding::Crash(crash) => {
                    sorted
                        .bugs
                        .entry(crash.key.clone())
                        .or_insert(Pile { crash, inputs: Vec::new() })
                        .inputs
                        .push(input);
                }
                Finding::Fine => sorted.fine += 1,
                Finding::TimedOut => sorted.timed_out.push(input),
                Finding::Failed(reason) => sorted.failed.push((input, reason)),
            }
        }
        sorted
    }

    /// A command that works on no file is mistyped. It must not make every known bug look gone.
    pub fn check(&self) -> Result<()> {
        match self.failed.first().filter(|_| self.failed.len() == self.files) {
            Some((Input { name, line, .. }, reason)) => {
                bail!("Every file fails without a crash. {name} does with: {reason}\nCheck the command: {line}")
            }
            None => Ok(()),
        }
    }
}
