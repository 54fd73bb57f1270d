//! Crashes of clang and of other tools built on LLVM.

use bstr::ByteSlice;

use super::{Reading, checks, groups, texts};
use crate::case::Case;
use crate::crash::pattern::{WORD_END, byte_regex, general, literal};
use crate::crash::{Kind, Observation};
use crate::outcome::signal_name;

/// Entries of the stack dump that say what clang was doing. The others follow the parser's position.
const ACTIVITIES: [&str; 3] =
    ["Generating code for declaration", "instantiating function definition", "instantiating class definition"];

/// People often paste a stack dump without its first lines.
const START: &str = "^(Stack dump|PLEASE submit a bug report|0\\.[[:space:]]+Program arguments: )";

pub fn starts_stack_dump(line: &[u8]) -> bool {
    byte_regex!(START).is_match(line)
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
        reading.patterns.push(format!("Running pass .{}[<'\"]", literal(&pass)));
        if reading.kind == Kind::Signal {
            reading.title += &format!(" during '{pass}'");
        }
    } else if reading.kind == Kind::Signal {
        let innermost = ACTIVITIES.iter().filter_map(|text| Some((output.rfind(text)?, text))).max();
        reading.patterns.extend(innermost.map(|(_, text)| literal(text)));
    }
    Some(reading)
}

fn unreachable(output: &[u8]) -> Option<Reading> {
    let [message, place] = groups(byte_regex!(r"^(?:(.*)\n)?UNREACHABLE executed(?: at (?:.*/)?(.*))?!"), output)?;
    let title = match place.as_str() {
        "" => format!("UNREACHABLE executed: {message}"),
        place => format!("UNREACHABLE executed at {place}: {message}"),
    };
    let pattern = format!("UNREACHABLE executed.*{}!", literal(&place));
    Some(Reading::new(Kind::Unreachable, title.trim_end_matches([':', ' ']), pattern).with_stack())
}

fn fatal_error(output: &[u8], case: &Case) -> Option<Reading> {
    let [prefix, message] = groups(byte_regex!(r"(?:^|error: )(error in backend|LLVM ERROR): (.*)"), output)?;
    let (title, pattern) = match message.strip_prefix("Cannot select: ") {
        Some(node) => unselectable(node),
        None => generic_instruction(&message).unwrap_or_else(|| (message.clone(), general(message.trim_end(), case))),
    };
    let mut reading = Reading::new(Kind::FatalError, format!("{prefix}: {title}"), format!("{prefix}: {pattern}"));
    // The verifiers end with one message for every fault, and name the fault before it.
    if message.starts_with("Broken ") || message.contains("machine code errors") {
        let fault = byte_regex!(r"^(\*\*\* Bad machine code: .*|[A-Z][^:\n]*!$)");
        if let Some([fault]) = groups(fault, output) {
            reading.patterns.push(general(&fault, case));
            reading.title = format!("{} {fault}", reading.title);
        }
    }
    Some(reading)
}

/// Nodes that differ in opcode, types or kind of memory access are different bugs.
fn unselectable(node: &str) -> (String, String) {
    let Some([types, opcode, operands]) = groups(byte_regex!(r"^\w+: (\S+) = ([\w:]+)(.*)"), node.as_bytes()) else {
        return (format!("Cannot select: {node}"), format!("Cannot select: {}$", literal(node)));
    };
    let details = byte_regex!(r"(ValueType:ch:\w+|(?:trunc to|\w*ext from) \w+|\(s\d+\)|addrspace \d+)");
    let details: Vec<_> = details.captures_iter(operands.as_bytes()).flat_map(|found| texts::<1>(&found)).collect();
    let mut title = format!("Cannot select: {types} = {opcode}");
    let mut pattern = format!("Cannot select: [^ ]+ {} = {}{WORD_END}", literal(&types), literal(&opcode));
    for detail in details {
        title += &format!(" {detail}");
        pattern += &format!(".*{}{WORD_END}", literal(&detail));
    }
    (title, pattern)
}

/// GlobalISel prints the whole instruction. Its operands and its function are free to change.
fn generic_instruction(message: &str) -> Option<(String, String)> {
    let form = byte_regex!(
        r"^(cannot select|unable to \w+ instruction): (?:%[^(=]*(\([^)]*\)))?.*?\b(G_\w+)(?: intrinsic\((@[\w.]+))?"
    );
    let [what, result, opcode, intrinsic] = groups(form, message.as_bytes())?;
    let parts: Vec<_> = [result, opcode, intrinsic].into_iter().filter(|part| !part.is_empty()).collect();
    let pattern: String = parts.iter().map(|part| format!(".*{}", literal(part))).collect();
    Some((format!("{what}: {}", parts.join(" ")), format!("{what}: {pattern}{WORD_END}")))
}

fn stack_dump(run: &Observation<'_>) -> Option<Reading> {
    byte_regex!(START).find(run.output)?;
    // Newer drivers exit with 1, and only say how the front end ended.
    let status = groups(byte_regex!(r"command failed with exit code (\d+)"), run.output);
    let told = status.and_then(|[status]| Some(status.parse::<i32>().ok()? - 128));
    let named = groups(byte_regex!(r"unable to execute command: ([A-Z][a-z ]*[a-z])"), run.output).map(|[name]| name);
    let title = told.or(run.signal).and_then(signal_name).or(named.as_deref()).unwrap_or("Crash");
    Some(Reading::new(Kind::Signal, title, START.into()).with_stack())
}

/// Without the parameters that the new pass manager prints, which depend on the flags.
fn innermost_pass(output: &[u8]) -> Option<String> {
    let passes = byte_regex!(r#"^\d+\.\s+Running pass ['"]([^'"<\n]+)"#).captures_iter(output);
    passes.last().map(|found| texts::<1>(&found)).map(|[pass]| pass)
}
