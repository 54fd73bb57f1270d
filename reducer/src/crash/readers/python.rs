//! Exceptions from inside a Python framework, told apart from mistakes in the script.

use std::path::Path;

use bstr::ByteSlice;

use super::{Reading, groups};
use crate::case::Case;
use crate::crash::diagnostics::{error_message, exception};
use crate::crash::pattern::{byte_regex, general, literal};
use crate::crash::{Kind, Observation};

/// What a framework raises on purpose when it is at fault itself.
const CONFESSIONS: [&str; 5] = ["AssertionError", "InternalError", "LoweringError", "CompilerError", "SystemError"];
/// These are about the script or the machine wherever they come from.
const NEVER_CRASHES: [&str; 6] =
    ["ImportError", "ModuleNotFoundError", "FileNotFoundError", "PermissionError", "OSError", "MemoryError"];

struct Frame {
    file: String,
    line: String,
    function: String,
    is_raise: bool,
    is_users: bool,
}

/// Of chained exceptions, the first that a framework is to blame for.
pub fn read(run: &Observation<'_>, case: &Case) -> Option<Reading> {
    run.output.find("File \"")?;
    let (mut innermost, mut script) = (None, None);
    let mut lines = run.output.lines().peekable();
    while let Some(text) = lines.next() {
        if let Some([file, line, function]) = groups(byte_regex!(r#"^\s*File "(.*)", line (\d+), in (\S+)"#), text) {
            let is_raise = lines.peek().is_some_and(|code| code.trim_start().starts_with(b"raise"));
            let script = Path::new(script.get_or_insert_with(|| file.clone()));
            // Of a mere log, only what is beside the script is known to be the user's.
            let is_users = !file.contains("-packages/")
                && match case.files.is_empty() {
                    true => script.parent() == Path::new(&file).parent(),
                    false => case.files.iter().any(|own| Path::new(&file).ends_with(&own.path)),
                };
            innermost = Some(Frame { file, line, function, is_raise, is_users });
        } else if let Some(class) = exception(text)
            && let Some(frame) = innermost.take().filter(|frame| is_frameworks_fault(frame, class, text))
        {
            return Some(reading(&frame, text.to_str_lossy().trim(), run.output, case));
        }
    }
    None
}

fn is_frameworks_fault(frame: &Frame, class: &[u8], message: &[u8]) -> bool {
    let is_installed = frame.file.contains("-packages/");
    let is_standard = frame.file.contains("/lib/python3") || frame.file.starts_with('<');
    // Such as numpy's `assert_allclose`, which raises for the script.
    let is_comparison = frame.file.contains("/testing/");
    let is_one_of = |names: &[&str]| names.iter().any(|name| class.ends_with(name.as_bytes()));
    // Such a `raise` checks what the script passed.
    let is_deliberate = frame.is_raise && !is_one_of(&CONFESSIONS) && !message.contains_str("nternal");
    let is_rejection =
        byte_regex!(r"BUILD_PROGRAM_FAILURE|INVALID_[A-Z_]+|^Taichi|\.Taichi|HalideError").is_match(message);
    // A native function has no frame, and JAX hides its own. Then only the message can tell.
    let is_confessed =
        !frame.is_raise && byte_regex!(r"InternalError|^SystemError|Error: INTERNAL: ").is_match(message);
    (is_installed || is_confessed || !(frame.is_users || is_standard))
        && !is_comparison
        && !is_deliberate
        && !is_rejection
        && !is_one_of(&NEVER_CRASHES)
}

fn reading(frame: &Frame, message: &str, output: &[u8], case: &Case) -> Reading {
    let Frame { file, line, function, .. } = frame;
    let file = file.rsplit(['/', '\\']).next().unwrap_or(file);
    let mut reading = Reading::new(Kind::InternalError, message, general(message, case));
    if !frame.is_users {
        reading.title += &format!(" in {function} ({file}:{line})");
        reading.patterns.push(format!("{}\", line {line}, in {}", literal(file), literal(function)));
    }
    // Every failing MLIR pass ends in the same exception, and says what went wrong before it.
    let diagnostic = output.lines().filter(|line| exception(line).is_none()).find_map(error_message);
    reading.patterns.extend(diagnostic.map(|text| general(text.to_str_lossy().trim(), case)));
    reading
}
