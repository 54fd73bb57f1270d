//! gcc's internal compiler errors.

use bstr::ByteSlice;

use super::{Phrase, Reading, groups, texts};
use crate::case::Case;
use crate::crash::pattern::{WORD_END, byte_regex};
use crate::crash::{Kind, Observation};

/// What a release build prints instead of an internal error that follows an ordinary one.
const CONFUSED: &str = "confused by earlier errors, bailing out";

/// What the C++ front end says that it was doing.
const ACTIVITIES: [&str; 3] = ["In instantiation of", "In substitution of", "constexpr.* expansion of"];

pub fn read(run: &Observation<'_>, case: &Case) -> Option<Reading> {
    let output = run.output;
    let found = groups(byte_regex!(r"^(?:\S.*?: )?internal compiler error: (.*)"), output);
    // Before version 8, gcc also took the blame for a process that was killed from outside. rustc starts with a place.
    let is_own =
        |[message]: &[String; 1]| !byte_regex!(r"^(?:Killed|Terminated|\S+\.rs:\d)").is_match(message.as_bytes());
    let error = |message| Reading::new(Kind::InternalError, "gcc", message);
    let Some([message]) = found.filter(is_own) else {
        let confused = || error(Phrase::exact(CONFUSED)).with_line("{message}").generic(true).with_stack();
        return output.contains_str(CONFUSED).then(confused);
    };
    let mut reading = match groups(byte_regex!(r"(.*)in (\S+), at (\S+):(\d+)$"), message.as_bytes()) {
        Some([lead, function, file, line]) => error(Phrase::general(&lead, case))
            .at(&file, &line, &function)
            .titled("internal compiler error: {message}in {function}, at {file}:{line}")
            .with_line("internal compiler error: {message}in {function}, at {file}:{line}$"),
        None => {
            let form = "internal compiler error: {message}";
            let reading = error(Phrase::general(&message, case)).titled(form).with_line(form).generic(true);
            // The signature drops those that this crash does not print.
            let activities = ACTIVITIES.map(|text| Phrase { pattern: text.into(), ..Phrase::exact(text) });
            activities.into_iter().fold(reading.with_stack(), Reading::with_detail)
        }
    };
    if let Some([stage, pass]) = stage_and_pass(output) {
        reading = reading.in_pass(&pass, &format!("during {stage} pass: {{}}$"));
    }
    Some(insn_operation(output).into_iter().fold(reading, Reading::with_detail))
}

pub fn stage_and_pass(output: &[u8]) -> Option<[String; 2]> {
    groups(byte_regex!(r"^during (\w+) pass: (.*)"), output)
}

/// One line of gcc reports every instruction that it cannot recognise. The operation tells them apart.
fn insn_operation(output: &[u8]) -> Option<Phrase> {
    let insn = &output[byte_regex!(r"^\((?:jump_|call_)?insn").find(output)?.start()..];
    let insn = &insn[..insn.find("internal compiler error")?];
    let mut operations = byte_regex!(r"\((\w+)(?:/\w)*:(\w+)").captures_iter(insn).map(|found| texts(&found));
    let [code, mode] =
        operations.find(|[code, _]| !["reg", "subreg", "mem", "insn", "expr_list"].contains(&code.as_str()))?;
    Some(Phrase { pattern: format!(r"\({code}[/a-z]*:{mode}{WORD_END}"), ..Phrase::exact(&format!("{code}:{mode}")) })
}
