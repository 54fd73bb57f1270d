//! Failed checks that name their place in the tool's source: assertions, panics and the like.

use std::sync::OnceLock;

use bstr::ByteSlice;
use regex::bytes::{Captures, Regex};

use super::Reading;
use crate::case::Case;
use crate::crash::Kind;
use crate::crash::pattern::{WORD_END, compile, general, in_any_layout, literal};

/// The words that a form always has, and its line. `<file>` and `<line>` stand for the place, and `<folder>` for
/// what may come before it. An assertion has a `condition`. Any other form has a `message`, or else the next line is that.
const FORMS: [(&str, &str); 10] = [
    // glibc and libstdc++; macOS, the BSDs and Windows; musl.
    ("Assertion ", r"<file>:<line>: .*Assertion .(?<condition>.*)' failed"),
    ("Assertion failed: ", r"failed: (?<condition>.*?), (?:function .*, )?file <folder><file>, line <line>"),
    ("Assertion failed: ", r"failed: (?<condition>.*) \(<folder><file>: \S+: <line>\)"),
    // glog and Abseil, as in XLA; TVM. The values that were compared follow.
    (
        "Check failed: ",
        r"<file>:<line>(?:\]|: InternalError:) Check failed: (?<condition>.*?)(?: \([^ ]* vs\. | is false|: |$)",
    ),
    // PyTorch.
    ("INTERNAL ASSERT FAILED", r#"Error: (?<condition>.*?) ?INTERNAL ASSERT FAILED at "<folder><file>":<line>"#),
    // flang.
    ("fatal internal error: ", r"error: CHECK\((?<condition>.*)\) failed at <folder><file>\(<line>\)"),
    ("fatal internal error: ", r"error: (?<message>.*) at <folder><file>\(<line>\)"),
    // Rust, as in naga.
    ("panicked at ", r"^thread .* panicked at (?:'(?<message>.*)', )?<folder><file>:<line>:\d"),
    // The GNU assembler and linker.
    (": Internal error in ", r"Internal error (?<message>in \w+) at <folder><file>:<line>"),
    ("internal error, aborting", r"aborting at <folder><file>:<line> ?(?<message>.*)"),
];

pub fn read(output: &[u8], case: &Case) -> Option<Reading> {
    static REGEXES: [OnceLock<Regex>; FORMS.len()] = [const { OnceLock::new() }; _];
    for ((words, form), regex) in FORMS.iter().zip(&REGEXES).filter(|((words, _), _)| output.contains_str(words)) {
        let regex = regex.get_or_init(|| {
            let form = form.replace("<folder>", r"(?:.*[/\\])?").replace("<file>", r"(?<file>[^/\\\s]+)");
            compile(&form.replace("<line>", r"(?<line>\d+)")).expect("a valid constant")
        });
        let mut lines = output.lines();
        if let Some((line, found)) = lines.find_map(|line| Some((line, regex.captures(line)?))) {
            return Some(reading(words, line, &found, lines.next().unwrap_or_default(), case));
        }
    }
    None
}

fn reading(words: &str, text: &[u8], found: &Captures<'_>, next: &[u8], case: &Case) -> Reading {
    let [file, line] = ["file", "line"].map(|name| found.name(name).expect("each form has a place"));
    let place = format!("{}:{}", file.as_bytes().as_bstr(), line.as_bytes().as_bstr());
    // A check of the user's own moves and is laid out anew as the source shrinks.
    let is_own = case.reducible().any(|own| own.path.ends_with(file.as_bytes().to_path_lossy()));
    let number = if is_own { "[0-9]+".into() } else { line.as_bytes().to_str_lossy() };
    let spelled = literal(&text[file.start()..line.start()].to_str_lossy()) + &number;
    let pattern = match text[..file.start()].contains_str(words) {
        true => format!("{}.*{spelled}{WORD_END}", literal(words)),
        false => format!("{spelled}[^0-9].*{}", literal(words)),
    };
    let Some(condition) = found.name("condition").map(|it| it.as_bytes().to_str_lossy()) else {
        let message = found.name("message").map_or(next, |it| it.as_bytes()).to_str_lossy();
        let mut reading = Reading::new(Kind::InternalError, format!("Internal error at {place}: {message}"), pattern);
        reading.patterns.push(general(&message, case));
        return reading;
    };
    let mut reading = Reading::new(Kind::Assertion, format!("Assertion `{condition}' failed at {place}"), pattern);
    // Abseil does not mark where the condition ends and a message about the input starts.
    if !words.starts_with("Check") {
        reading.patterns.push(if is_own { in_any_layout(&condition) } else { literal(&condition) });
    }
    reading.with_stack()
}
