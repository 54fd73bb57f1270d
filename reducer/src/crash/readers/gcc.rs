//! gcc's internal compiler errors.

use bstr::ByteSlice;

use super::{Reading, groups, texts};
use crate::case::Case;
use crate::crash::pattern::{WORD_END, byte_regex, general, literal};
use crate::crash::{Kind, Observation};

/// What a release build prints instead of an internal error that follows an ordinary one.
const CONFUSED: &str = "confused by earlier errors, bailing out";

/// What the C++ front end says that it was doing.
const ACTIVITIES: [&str; 3] = ["In instantiation of", "In substitution of", "constexpr.* expansion of"];

pub fn read(run: &Observation<'_>, case: &Case) -> Option<Reading> {
    let output = run.output;
    let found = groups(byte_regex!(r"^(?:\S.*?: )?internal compiler error: (.*)"), output);
    // Before version 8, gcc also took the blame for a process that was killed from outside.
    let Some([message]) =
        found.filter(|[message]| !message.starts_with("Killed") && !message.starts_with("Terminated"))
    else {
        let confused = || Reading::new(Kind::InternalError, CONFUSED, literal(CONFUSED)).with_stack();
        return output.contains_str(CONFUSED).then(confused);
    };
    let title = format!("internal compiler error: {message}");
    let mut reading = match groups(byte_regex!(r"(.*)(in \S+, at \S+:\d+)$"), message.as_bytes()) {
        Some([lead, place]) => {
            let pattern = format!("internal compiler error: {}{}$", general(&lead, case), literal(&place));
            Reading::new(Kind::InternalError, title, pattern)
        }
        None => {
            let pattern = format!("internal compiler error: {}", general(&message, case));
            let mut reading = Reading::new(Kind::InternalError, title, pattern).with_stack();
            // The signature drops those that this crash does not print.
            reading.patterns.extend(ACTIVITIES.map(String::from));
            reading
        }
    };
    if let Some([pass]) = groups(byte_regex!(r"^(during \w+ pass: .*)"), output) {
        reading.patterns.push(format!("{}$", literal(&pass)));
    }
    reading.patterns.extend(insn_operation(output));
    Some(reading)
}

/// One line of gcc reports every instruction that it cannot recognise. The operation tells them apart.
fn insn_operation(output: &[u8]) -> Option<String> {
    let insn = &output[byte_regex!(r"^\((?:jump_|call_)?insn").find(output)?.start()..];
    let insn = &insn[..insn.find("internal compiler error")?];
    let mut operations = byte_regex!(r"\((\w+)(?:/\w)*:(\w+)").captures_iter(insn).map(|found| texts(&found));
    let [code, mode] =
        operations.find(|[code, _]| !["reg", "subreg", "mem", "insn", "expr_list"].contains(&code.as_str()))?;
    Some(format!(r"\({code}[/a-z]*:{mode}{WORD_END}"))
}
