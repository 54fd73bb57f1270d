//! Where Python's tracebacks, and those that frameworks print for a kernel, point in the sources.

use std::path::Path;

use bstr::ByteSlice;

use super::CompileError;
use crate::crash::exception;
use crate::syntax::edit::trim;
use crate::syntax::sources::Sources;

/// The code on the line that `File "a.py", line 3` names, if it lies in the sources.
pub fn frame(line: &[u8], sources: &Sources) -> Option<usize> {
    let (path, rest) = line.trim_start().strip_prefix(b"File \"")?.split_once_str("\", line ")?;
    let path = Path::new(path.to_str().ok().filter(|path| !path.contains("-packages/"))?);
    let number = rest.split(|byte| !byte.is_ascii_digit()).next()?.to_str().ok()?.parse().ok()?;
    let start = sources.offset(sources.find(path)?, number, 1)?;
    Some(trim(&sources.text, start..start).start)
}

/// The exception that ended a run, at the innermost place in the sources.
pub fn error<'a>(output: &'a [u8], sources: &Sources) -> Option<CompileError<'a>> {
    let mut lines = output.lines_with_terminator();
    let start: usize = lines.by_ref().take_while(|line| exception(line).is_none()).map(<[u8]>::len).sum();
    let message = output.get(start..).filter(|rest| !rest.is_empty())?;
    let framed = || output.lines().rev().find_map(|line| frame(line, sources));
    let last_words = message.lines().rfind(|line| !line.trim().is_empty())?;
    Some(CompileError { place: excerpt(message, sources).or_else(framed), message: last_words.to_str_lossy() })
}

/// Triton names no file. It prints the kernel up to the faulty line, and a caret under that.
fn excerpt(message: &[u8], sources: &Sources) -> Option<usize> {
    let lines: Vec<_> = message.lines().map(<[u8]>::trim).collect();
    let caret = lines.iter().position(|line| *line == b"^").filter(|_| message.contains_str("Error: at "))?;
    sources.text.find(lines[..caret].last().filter(|code| !code.is_empty())?)
}
