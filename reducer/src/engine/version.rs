//! Which compiler it was.

use std::time::Duration;

use bstr::ByteSlice;

use crate::case::Case;
use crate::command::invocation::Invocation;
use crate::command::shell;
use crate::run::{Pool, RunOptions};

const TIMEOUT: Duration = Duration::from_secs(5);

/// The line of `--version` that has the version, for the compiler that crashes.
pub fn toolchain(pool: &Pool, slot: usize, case: &Case) -> Option<String> {
    let invocation = Invocation::of(&case.command);
    let step = invocation.blamed().filter(|step| step.compiles())?;
    ask(pool, slot, case, &case.command[step.command.span.start..step.program().span.end])
}

/// The same for a program on the sandbox's `PATH`.
pub fn of_program(pool: &Pool, name: &str) -> Option<String> {
    ask(pool, 0, &Case { command: String::new(), workdir: "".into(), files: Vec::new() }, &shell::quote(name))
}

fn ask(pool: &Pool, slot: usize, case: &Case, program: &str) -> Option<String> {
    let line = format!("{program} --version");
    let outcome = pool
        .run(slot, &case.with_command(line), RunOptions { timeout: Some(TIMEOUT), ..RunOptions::default() })
        .ok()?;
    version_line(&outcome.output).filter(|_| outcome.status.is_success())
}

pub fn version_line(output: &[u8]) -> Option<String> {
    let has_version =
        |line: &&[u8]| line.windows(3).any(|w| w[0].is_ascii_digit() && w[1] == b'.' && w[2].is_ascii_digit());
    let line = output.lines().find(has_version)?;
    Some(line.trim().to_str_lossy().into())
}
