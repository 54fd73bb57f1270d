//! Exceptions from inside a Python framework, told apart from mistakes in the script.

use std::path::Path;

use bstr::ByteSlice;

use super::{Phrase, Reading, checks, groups};
use crate::case::Case;
use crate::crash::diagnostics::{error_message, exception};
use crate::crash::pattern::byte_regex;
use crate::crash::{Kind, Observation};

/// What a framework raises on purpose when it is at fault itself, or the code that it generated is.
const OWN_FAULTS: &str = concat!(
    r"^\S*(?:Assertion|Lowering|Compiler|System|Inductor|CppCompile|TVM|PTXAS|MLIR|Verification|Mosaic)Error\b",
    r"|^\S*(?:LoweringException|BackendCompilerFailed)\b|nternal|INTERNAL: |LLVM IR parsing error"
);
/// These are about the script or the machine wherever they come from, also when a framework wraps them.
const NEVER_CRASHES: &str = concat!(
    r"(?:Import|ModuleNotFound|FileNotFound|Permission|OS|Memory)Error(?::|$)|InvalidCxxCompiler|TritonMissing|OutOfResources",
    r"|BUILD_PROGRAM_FAILURE|INVALID_[A-Z_]+|^Taichi|\.Taichi|HalideError"
);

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
    // PyTorch puts each process's rank before its traceback.
    let rank = byte_regex!(r"^\[rank\d+\]: ");
    let lines: Vec<_> = run.output.lines().map(|line| &line[rank.find(line).map_or(0, |it| it.end())..]).collect();
    for (at, text) in lines.iter().enumerate() {
        let below = &lines[at + 1..];
        if let Some([file, line, function]) =
            groups(byte_regex!(r#"^\s*File "(.*)", line (\d+)(?:, in (\S+)|$)"#), text)
        {
            // TVM adds the C++ frames that threw, and last those of its logging.
            let is_native = [".cc", ".cpp", ".h"].iter().any(|ending| file.ends_with(ending));
            if file.ends_with("/logging.h") || (function.is_empty() && !is_native) {
                continue;
            }
            let is_raise = is_native || below.first().is_some_and(|code| code.trim_start().starts_with(b"raise"));
            let script = Path::new(script.get_or_insert_with(|| file.clone()));
            // Of a mere log, only what is beside the script is known to be the user's.
            let is_users = !file.contains("-packages/")
                && match case.files.is_empty() {
                    true => !is_native && script.parent() == Path::new(&file).parent(),
                    false => case.files.iter().any(|own| Path::new(&file).ends_with(&own.path)),
                };
            let function = if is_native { String::new() } else { function };
            innermost = Some(Frame { file, line, function, is_raise, is_users });
        } else if exception(text).is_some() && !text.ends_with(b"(most recent call last):") {
            // An exception that wraps another may announce it, and print it on the next line.
            let wrapped = below.first().filter(|_| text.ends_with(b" raised:")).map(|line| line.trim());
            if let Some(frame) = innermost.take().filter(|frame| is_frameworks_fault(frame, text, wrapped)) {
                return Some(reading(&frame, &wrapped.unwrap_or(text.trim()).to_str_lossy(), &lines, case));
            }
        }
    }
    None
}

fn is_frameworks_fault(frame: &Frame, message: &[u8], wrapped: Option<&[u8]>) -> bool {
    let is_installed = frame.file.contains("-packages/");
    let is_standard = frame.file.contains("/lib/python3") || frame.file.starts_with('<');
    // Such as numpy's `assert_allclose`, which raises for the script.
    let is_comparison = frame.file.contains("/testing/");
    // Any other `raise` checks what the script passed.
    let is_deliberate = frame.is_raise && !byte_regex!(OWN_FAULTS).is_match(message);
    // A native function has no frame, and JAX hides its own. Then only the message can tell.
    let says_internal =
        !frame.is_raise && byte_regex!(r"InternalError|^SystemError|Error: INTERNAL: ").is_match(message);
    (is_installed || says_internal || !(frame.is_users || is_standard))
        && !is_comparison
        && !is_deliberate
        && !byte_regex!(NEVER_CRASHES).is_match(wrapped.unwrap_or(message))
}

fn reading(frame: &Frame, message: &str, lines: &[&[u8]], case: &Case) -> Reading {
    let Frame { file, line, function, .. } = frame;
    let file = file.rsplit(['/', '\\']).next().unwrap_or(file);
    if let Some((_, stream)) = message.split_once("Check failed: ").filter(|_| function.is_empty()) {
        let reading = checks::assertion(Phrase::exact(checks::split_condition(stream).0), file, line);
        return reading.with_line("Check failed: {message}").with_line("{file}\", line {line}{end}");
    }
    // Every failing MLIR pass ends in the same exception, and so does every error in generated code.
    // What went wrong is on another line.
    let diagnostic = lines.iter().filter(|line| exception(line).is_none()).find_map(|line| error_message(line));
    let diagnostic = diagnostic.map(|text| Phrase::up_to_values(text.to_str_lossy().trim(), case));
    let find = |regex| lines.iter().find_map(|line| groups(regex, line)).map(|[text]| text);
    let pass = find(byte_regex!(r"note: Pipeline failed while executing \[?(?:.*, )?`([^`]+)`"));
    let mut phrase = Phrase::up_to_values(message, case);
    if let Some(cause) = diagnostic.as_ref().filter(|it| !it.printed.starts_with("Failures have been detected")) {
        phrase.printed = format!("{}: {}", message.split(':').next().unwrap_or(message), cause.printed);
    }
    let mut reading = Reading::new(Kind::InternalError, "python", phrase).with_line("{message}");
    if !frame.is_users {
        let (title, pattern) = match function.is_empty() {
            true => ("{message} ({file}:{line})", "{file}\", line {line}{end}"),
            false => ("{message} in {function} ({file}:{line})", "{file}\", line {line}, in {function}"),
        };
        reading = reading.at(file, line, function).titled(title).with_line(pattern);
    }
    if let Some(pass) = pass {
        reading = reading.in_pass(&pass, "Pipeline failed while executing .*{}. on").generic(true);
        reading = reading.remarking(&format!(" during '{pass}'"));
    }
    // The operator that Inductor was lowering.
    let target = find(byte_regex!(r"^\s*(target: \w+\.\w+)")).map(|target| Phrase::exact(&target));
    target.into_iter().chain(diagnostic).fold(reading, Reading::with_detail)
}
