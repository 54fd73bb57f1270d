//! Which compiler it was.

use std::time::Duration;

use bstr::ByteSlice;

use crate::case::Case;
use crate::run::{Pool, RunOptions};
use crate::shell;

const TIMEOUT: Duration = Duration::from_secs(5);
const FAMILIES: [&str; 7] = ["clang", "gcc", "g++", "c++", "cc", "icx", "icpx"];

/// The line of `--version` that has the version, for the first compiler in the command.
pub fn toolchain(pool: &Pool, slot: usize, case: &Case) -> Option<String> {
    let is_compiler = |text: &str| {
        let name = text
            .rsplit('/')
            .next()
            .unwrap_or(text)
            .trim_end_matches(|c: char| c.is_ascii_digit() || "-.".contains(c));
        !text.starts_with('-')
            && !name.contains('.')
            && FAMILIES
                .iter()
                .any(|family| name.ends_with(family) || name.ends_with(&format!("{family}++")))
    };
    let (step, word) = shell::skim(&case.command).into_iter().find_map(|step| {
        let word = step
            .words
            .iter()
            .find(|word| is_compiler(&word.text))?
            .span
            .clone();
        Some((step.span, word))
    })?;
    let line = format!("{} --version", &case.command[step.start..word.end]);
    let outcome = pool
        .run(
            slot,
            &case.with_command(line),
            RunOptions {
                timeout: Some(TIMEOUT),
                ..RunOptions::default()
            },
        )
        .ok()?;
    let has_version = |line: &&[u8]| {
        line.windows(3)
            .any(|w| w[0].is_ascii_digit() && w[1] == b'.' && w[2].is_ascii_digit())
    };
    let line = outcome
        .output
        .lines()
        .find(has_version)
        .filter(|_| outcome.status.is_success())?;
    Some(line.trim().to_str_lossy().into())
}
