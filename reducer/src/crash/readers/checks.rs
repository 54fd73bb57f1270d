//! Failed checks that name their place in the tool's source: assertions, panics and the like.

use std::sync::OnceLock;

use bstr::ByteSlice;
use regex::bytes::{Captures, Regex};

use super::{Phrase, Reading};
use crate::case::Case;
use crate::crash::Kind;
use crate::crash::pattern::{byte_regex, compile, in_any_layout, literal};

/// The words that a form always has, and the form. `<file>` and `<line>` stand for the place, and `<folder>` for
/// what may come before it. An assertion has a `condition`, or a `stream`: a condition and a message with
/// nothing between them. Any other form has a `message`, or else the next line is that.
const FORMS: &[(&str, &str)] = &[
    // glibc and libstdc++; macOS, the BSDs and Windows; musl.
    ("Assertion ", r"<file>:<line>: .*Assertion .(?<condition>.*)' failed"),
    ("Assertion failed: ", r"failed: (?<condition>.*?), (?:function .*, )?file <folder><file>, line <line>"),
    ("Assertion failed: ", r"failed: (?<condition>.*) \(<folder><file>: \S+: <line>\)"),
    // ispc.
    ("Assertion failed: ", r#"<file>:<line>: Assertion failed: "(?<condition>.*)""#),
    ("Assertion failed (", r#"failed \(<folder><file>:<line>\): "(?<condition>.*)""#),
    // "Unhandled signal" is a signal, whose place is that of the handler.
    ("FATAL ERROR: ", r"<file>\(<line>\): FATAL ERROR: (?<message>(?:[^U\n]|U[^n]|Un[^h]|Unhandled [^s]).*)"),
    // dxc.
    ("File:\n", r"^Error:[ \t]+(?:assert\((?<condition>.*)\)|(?<message>.*))\nFile:\n<folder><file>\(<line>\)"),
    // glog and Abseil, as in XLA; TVM.
    ("Check failed: ", r"<file>:<line>(?:\]|: InternalError:) Check failed: (?<stream>.*)"),
    ("Non-OK-status: ", r"<file>:<line>\] Non-OK-status: (?<stream>.*)"),
    ("RET_CHECK failure", r"RET_CHECK failure \((?:\S*/)?<file>:<line>\) (?<stream>.*)"),
    ("] ", r"(?:^F\d{4} [\d:.]+ +\d+|^[\d :.-]+: F) (?:\S*/)?<file>:<line>\] (?<fatal>.*)"),
    // PyTorch.
    ("INTERNAL ASSERT FAILED", r#"Error: (?<condition>.*?) ?INTERNAL ASSERT FAILED at "<folder><file>":<line>"#),
    // flang.
    ("fatal internal error: ", r"error: CHECK\((?<condition>.*)\) failed at <folder><file>\(<line>\)"),
    ("fatal internal error: ", r"error: (?<message>.*) at <folder><file>\(<line>\)"),
    // rustc, and any program in Rust, such as naga.
    ("internal compiler error: ", r"^error: internal compiler error: (?:\S*/)?<file>:<line>:\d+: (?<message>.*)"),
    ("panicked at ", r"^thread .* panicked at (?:'(?<message>.*)', )?<folder><file>:<line>:\d"),
    // The GNU assembler and linker.
    (": Internal error in ", r"Internal error (?<message>in \w+) at <folder><file>:<line>"),
    ("internal error, aborting", r"aborting at <folder><file>:<line> ?(?<message>.*)"),
];

/// These checks end in an exception rather than a signal, so there is no stack to capture.
const RAISING: [&str; 2] = ["RET_CHECK failure", "INTERNAL ASSERT FAILED"];

pub fn read(output: &[u8], case: &Case) -> Option<Reading> {
    static REGEXES: [OnceLock<Regex>; FORMS.len()] = [const { OnceLock::new() }; _];
    let mut likely = FORMS.iter().zip(&REGEXES).filter(|((words, _), _)| output.contains_str(words));
    likely.find_map(|((words, form), regex)| {
        let regex = regex.get_or_init(|| {
            let form = form.replace("<folder>", r"(?:.*[/\\])?").replace("<file>", r"(?<file>[^/\\\s]+)");
            compile(&form.replace("<line>", r"(?<line>\d+)")).expect("a valid constant")
        });
        reading(words, output, &regex.captures(output)?, case)
    })
}

fn reading(words: &str, output: &[u8], found: &Captures<'_>, case: &Case) -> Option<Reading> {
    let text = |name| Some(found.name(name)?.as_bytes().trim_end().to_str_lossy());
    let (file, line) = (found.name("file")?, found.name("line")?);
    // A check of the user's own moves and is laid out anew as the source shrinks.
    let is_own = case.reducible().any(|own| own.path.ends_with(file.as_bytes().to_path_lossy()));
    let between = literal(&output[file.end()..line.start()].to_str_lossy());
    let place = format!("{{file}}{between}{}", if is_own { "[0-9]+" } else { "{line}" });
    let has_words = |part: Option<&[u8]>| part.is_some_and(|part| part.contains_str(words));
    let mut after = output[line.end()..].lines();
    let with_words = match (has_words(output[..file.start()].rsplit_str("\n").next()), has_words(after.next())) {
        (true, _) => format!("{}.*{place}{{end}}", literal(words)),
        (_, true) if text("fatal").is_none() => format!("{place}[^0-9].*{}", literal(words)),
        _ => format!("{place}{{end}}"),
    };
    let (file, line) = (text("file")?, text("line")?);
    let assertion = |condition| {
        let reading = assertion(condition, &file, &line).with_line(&with_words);
        if RAISING.contains(&words) { reading } else { reading.with_stack() }
    };
    if let Some(condition) = text("condition") {
        let pattern = if is_own { in_any_layout(&condition) } else { literal(&condition) };
        return Some(assertion(Phrase { pattern, ..Phrase::exact(&condition) }).with_line("{message}"));
    }
    if let Some(stream) = text("stream") {
        let (condition, rest) = split_condition(&stream);
        let reading = assertion(Phrase::exact(condition));
        let says_nothing = matches!(condition, "false" | "0" | "(false)" | "(0)");
        return Some(if says_nothing { reading.with_detail(Phrase::general(&prose(rest), case)) } else { reading });
    }
    if let Some(message) = text("fatal") {
        let message = Phrase { printed: message.clone().into(), ..Phrase::general(&prose(&message), case) };
        return Some(assertion(message).titled("Fatal error at {file}:{line}: {message}"));
    }
    let message = text("message").unwrap_or_else(|| after.next().unwrap_or_default().to_str_lossy());
    // rustc has said what is wrong by then, and only unwinds with this.
    (message != "Box<dyn Any>").then(|| {
        let reading = Reading::new(Kind::InternalError, "", Phrase::up_to_values(&message, case)).at(&file, &line, "");
        reading.titled("Internal error at {file}:{line}: {message}").with_line(&with_words).with_line("{message}")
    })
}

/// The caller adds the lines that show it.
pub fn assertion(condition: Phrase, file: &str, line: &str) -> Reading {
    // A check in a header, such as that of `cast<>`, fails for all who misuse it.
    let is_in_header = [".h", ".hpp", ".inc", ".def"].iter().any(|ending| file.ends_with(ending));
    let reading = Reading::new(Kind::Assertion, "", condition).at(file, line, "").generic(is_in_header);
    reading.titled("Assertion `{message}' failed at {file}:{line}")
}

/// An expression ends where one operand follows another, or at a colon.
pub fn split_condition(stream: &str) -> (&str, &str) {
    let (bytes, mut depth) = (stream.as_bytes(), 0_usize);
    for token in byte_regex!(r#""(?:[^"\\]|\\.)*"|[()]|: |:$| [\w("'`]"#).find_iter(bytes) {
        let (before, last) = (&bytes[..token.start()], token.as_bytes()[token.len() - 1]);
        let follows_operand = before.last().is_some_and(|byte| byte.is_ascii_alphanumeric() || b"_)]\"".contains(byte));
        match token.as_bytes()[0] {
            b' ' | b':' if depth == 0 && follows_operand => return stream.split_at(token.start()),
            _ if last == b'(' => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    (stream, "")
}

/// The first words of a streamed message, up to the end of a sentence or anything that may be a value.
fn prose(message: &str) -> String {
    let message = message.trim_start_matches(" is false").trim_start_matches([':', ' ']);
    let sentence = regex::regex!(r"[.:](?: |$)").split(message).next().unwrap_or_default();
    let is_word = |word: &&str| word.chars().all(|c| c.is_ascii_alphabetic() || "_-,:".contains(c));
    sentence.split(' ').take_while(is_word).collect::<Vec<_>>().join(" ")
}
