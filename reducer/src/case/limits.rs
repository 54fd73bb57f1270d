//! How large a case may be.

use crate::error::{Error, ErrorKind};

/// The kernel passes at most 128 KiB in one argument, and the line is one argument to bash.
pub const MAX_COMMAND_BYTES: usize = 100 << 10;
pub const MAX_FILES: usize = 10_000;
/// All files together.
pub const MAX_CASE_BYTES: usize = 256 << 20;

pub(crate) fn check_command(bytes: usize) -> Result<(), Error> {
    if bytes <= MAX_COMMAND_BYTES {
        return Ok(());
    }
    let cause =
        format!("The command, with its response files, is longer than the limit of {} KiB.", MAX_COMMAND_BYTES >> 10);
    Err(Error::new(ErrorKind::TooLarge, cause, "Drop flags that the crash does not need."))
}

pub fn check_files(count: usize, bytes: usize) -> Result<(), Error> {
    let cause = if count > MAX_FILES {
        format!("The case has more files than the limit of {MAX_FILES}.")
    } else if bytes > MAX_CASE_BYTES {
        format!("The case is larger than the limit of {} MiB.", MAX_CASE_BYTES >> 20)
    } else {
        return Ok(());
    };
    let remedy = "Preprocess the crashing source with -E and reduce that one file.";
    Err(Error::new(ErrorKind::TooLarge, cause, remedy))
}
