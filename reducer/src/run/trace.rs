//! With `PITH_TRACE` set, a line on standard error for each program that runs: where a run's time goes.

use std::io::Write;
use std::sync::LazyLock;
use std::time::Duration;

use super::program::{Program, Start};

pub static IS_ON: LazyLock<bool> = LazyLock::new(|| std::env::var_os("PITH_TRACE").is_some());

pub fn note_program(program: &Program, start: &Start, took: Duration) {
    if *IS_ON {
        let line = format!("{:?}", program.arguments.join(" "));
        let _ = writeln!(std::io::stderr(), "P {}ms {start:?} {line:.200}", took.as_millis());
    }
}
