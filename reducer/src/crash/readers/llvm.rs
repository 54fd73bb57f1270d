//! Crashes of clang and of other tools built on LLVM.

use bstr::ByteSlice;

use super::{Phrase, Reading, checks, groups, texts};
use crate::case::Case;
use crate::crash::pattern::{WORD_END, byte_regex, literal};
use crate::crash::{Kind, Observation};
use crate::outcome::signal_name;

/// Entries of the stack dump that say what clang was doing. The others follow the parser's position.
const ACTIVITIES: [&str; 3] =
    ["Generating code for declaration", "instantiating function definition", "instantiating class definition"];

/// People often paste a stack dump without its first lines.
const START: &str = "^(Stack dump|PLEASE submit a bug report|0\\.[[:space:]]+Program arguments: )";

/// Other projects put their own address in LLVM's request, and may print no "Stack dump".
const OTHER_START: &str = "include the crash backtrace|llvm::sys::PrintStackTrace";

pub fn starts_stack_dump(line: &[u8]) -> bool {
    byte_regex!(START).is_match(line) || line.contains_str("include the crash backtrace")
}

pub fn read(run: &Observation<'_>, case: &Case) -> Option<Reading> {
    let output = run.output;
    let mut reading = checks::read(output, case)
        .or_else(|| unreachable(output))
        .or_else(|| fatal_error(output, case))
        .or_else(|| stack_dump(run))?;
    // The printer also writes a module's globals, outside any pass and with the same errors.
    let is_telling = |pass: &String| reading.kind != Kind::FatalError || !pass.ends_with("Assembly Printer");
    if let Some(pass) = innermost_pass(output).filter(is_telling) {
        reading = reading.in_pass(&pass, "Running pass .{}[<'\"]");
        if reading.kind == Kind::Signal {
            reading = reading.remarking(&format!(" during '{pass}'"));
        }
    } else if reading.kind == Kind::Signal
        && let Some((_, activity)) = ACTIVITIES.iter().filter_map(|text| Some((output.rfind(text)?, text))).max()
    {
        reading = reading.with_detail(Phrase::exact(activity));
    }
    Some(reading)
}

fn unreachable(output: &[u8]) -> Option<Reading> {
    let form = byte_regex!(r"^(?:(.*)\n)?UNREACHABLE executed(?: at (?:.*/)?(.*):(\d+))?!");
    let [message, file, line] = groups(form, output)?;
    let reading = Reading::new(Kind::Unreachable, "llvm", Phrase::exact(&message)).with_stack();
    Some(match file.is_empty() {
        true => reading
            .generic(message.is_empty())
            .titled("UNREACHABLE executed: {message}")
            .with_line("UNREACHABLE executed.*!"),
        false => reading
            .at(&file, &line, "")
            .titled("UNREACHABLE executed at {file}:{line}: {message}")
            .with_line("UNREACHABLE executed.*{file}:{line}!"),
    })
}

fn fatal_error(output: &[u8], case: &Case) -> Option<Reading> {
    let found = byte_regex!(r"(?:^|^rustc-|error: )(error in backend|LLVM ERROR): (.*)").captures(output)?;
    let [prefix, message] = texts(&found);
    let node = message.strip_prefix("Cannot select: ").map(unselectable);
    // One node may be beyond several targets, and only the pass names the target.
    let is_generic = node.is_some();
    let phrase =
        node.or_else(|| generic_instruction(&message)).unwrap_or_else(|| Phrase::general(message.trim_end(), case));
    let form = format!("{prefix}: {{message}}");
    let reading = Reading::new(Kind::FatalError, "llvm", phrase).generic(is_generic).titled(&form).with_line(&form);
    Some(match cause(&message, &output[..found.get_match().start()]) {
        Some(cause) => reading.remarking(&format!(" {cause}")).with_detail(Phrase::up_to_values(&cause, case)),
        None => reading,
    })
}

/// The verifiers, flang and MLIR end with one message for many faults, and name the fault `before` it.
fn cause(message: &str, before: &[u8]) -> Option<String> {
    if message.starts_with("Broken ") || message.contains("machine code errors") {
        return groups(byte_regex!(r"^(\*\*\* Bad machine code: .*|[A-Z][^:\n]*!$)"), before).map(|[fault]| fault);
    }
    byte_regex!(r"^(?:aborting\s*$|Failed to infer result type|operation destroyed but)").find(message.as_bytes())?;
    let errors = byte_regex!(r"(?:^|: )error: (?:loc\(.*?\): )?(?:\S+:\d+: )?(.*\S)").captures_iter(before);
    errors.last().map(|found| texts(&found)).map(|[error]| error)
}

/// Nodes that differ in opcode, types or kind of memory access are different bugs.
fn unselectable(node: &str) -> Phrase {
    let Some([types, opcode, operands]) = groups(byte_regex!(r"^\w+: (\S+) = ([\w:]+)(.*)"), node.as_bytes()) else {
        let text = format!("Cannot select: {node}");
        return Phrase { pattern: literal(&text) + "$", ..Phrase::exact(&text) };
    };
    let details = byte_regex!(r"(ValueType:ch:\w+|(?:trunc to|\w*ext from) \w+|\(s\d+\)|addrspace \d+)");
    let details: Vec<_> = details.captures_iter(operands.as_bytes()).flat_map(|found| texts::<1>(&found)).collect();
    let mut text = format!("Cannot select: {types} = {opcode}");
    let mut pattern = format!("Cannot select: [^ ]+ {} = {}{WORD_END}", literal(&types), literal(&opcode));
    for detail in details {
        text += &format!(" {detail}");
        pattern += &format!(".*{}{WORD_END}", literal(&detail));
    }
    Phrase { pattern, ..Phrase::exact(&text) }
}

/// GlobalISel prints the whole instruction. Its operands and its function are free to change.
fn generic_instruction(message: &str) -> Option<Phrase> {
    let form = byte_regex!(
        r"^(cannot select|unable to \w+ instruction): (?:%[^(=]*(\([^)]*\)))?.*?\b(G_\w+)(?: intrinsic\((@[\w.]+))?"
    );
    let [what, result, opcode, intrinsic] = groups(form, message.as_bytes())?;
    let parts: Vec<_> = [result, opcode, intrinsic].into_iter().filter(|part| !part.is_empty()).collect();
    let pattern: String = parts.iter().map(|part| format!(".*{}", literal(part))).collect();
    Some(Phrase {
        pattern: format!("{what}: {pattern}{WORD_END}"),
        ..Phrase::exact(&format!("{what}: {}", parts.join(" ")))
    })
}

fn stack_dump(run: &Observation<'_>) -> Option<Reading> {
    let starts = [(START, byte_regex!(START)), (OTHER_START, byte_regex!(OTHER_START))];
    let (start, _) = starts.into_iter().find(|(_, regex)| regex.is_match(run.output))?;
    // Newer drivers exit with 1 or abort, and only say how the front end ended.
    let status = groups(byte_regex!(r"command failed with exit code (\d+)"), run.output);
    let told = status.and_then(|[status]| signal_name(status.parse::<i32>().ok()? - 128));
    let named = groups(byte_regex!(r"unable to execute command: ([A-Z][a-z ]*[a-z])"), run.output).map(|[name]| name);
    let signal = told.or(named.as_deref()).or(run.signal.and_then(signal_name)).unwrap_or("Crash");
    // Not every log tells the signal, so it is no fact.
    let message = Phrase { printed: signal.into(), ..Phrase::default() };
    Some(Reading::new(Kind::Signal, "llvm", message).with_line(start).generic(true).with_stack())
}

/// Without the parameters that the new pass manager prints, which depend on the flags.
pub fn innermost_pass(output: &[u8]) -> Option<String> {
    let passes = byte_regex!(r#"^\d+\.\s+Running pass ['"]([^'"<\n]+)"#).captures_iter(output);
    passes.last().map(|found| texts::<1>(&found)).map(|[pass]| pass)
}
