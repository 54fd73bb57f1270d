//! Ordinary compile errors, told apart from the lines that report a crash.

use bstr::ByteSlice;

use super::pattern::byte_regex;

/// Lines with "error:" that announce a crash or sum up earlier errors.
const NOT_ERRORS: [&str; 6] = [
    "error in backend:",
    "command failed",
    "unable to execute command",
    "too many errors emitted",
    "returned 1 exit status",
    "Internal Compiler Error",
];

/// The message of `line`, if it reports an ordinary error.
pub fn error_message(line: &[u8]) -> Option<&[u8]> {
    if let Some(class) = exception(line) {
        // The rest may quote the script, and a crash's own exception has to stay the same kind.
        return Some(class);
    }
    if let Some(place) = line.starts_with(b"ERROR: ").then(|| byte_regex!(r"^ERROR: \S+:\d+: ").find(line)).flatten() {
        // glslang's form.
        return Some(&line[place.end()..]);
    }
    line.find("error")?;
    // `a.c:1:2: `, nvcc's `a.cu(1): `, a tool's name, `ptxas a.ptx, line 1; `, MLIR's `loc(...): `, or nothing.
    let start = byte_regex!(
        r#"^(?:[^\s"][^"|]*?(?::\d+|\(\d+\)): |[^\s"]+: |loc\(.*?\): |At end of source: |ptxas .*; |ptxas )?(?:fatal |catastrophic )?error(?: #[\w-]+)? *: "#
    );
    let message = &line[start.find(line)?.end()..];
    let is_context = || byte_regex!(r"^\d+\.\t|: (?:warning|note): ").is_match(&line[..line.len() - message.len()]);
    (!NOT_ERRORS.iter().any(|text| message.contains_str(text)) && !is_context()).then_some(message)
}

/// The class of the Python exception that `line` reports. Halide's `Error: ` is none.
pub fn exception(line: &[u8]) -> Option<&[u8]> {
    let found = byte_regex!(
        r"^([\w.]*\w(?:Error|Exception)|(?:\w+\.)+(?:Error|error|\w+Fail(?:ed|ure))|Exception|StopIteration)(?::|\r?$)"
    )
    .captures(line)?;
    Some(found.get(1)?.as_bytes())
}

pub(super) fn error_messages(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.lines().filter_map(error_message)
}

/// What stays of an error's message when names, types and numbers change.
pub(super) fn error_kind(message: &[u8]) -> String {
    let incidental = byte_regex!(
        r#"'[^']*'|\xE2\x80\x98.*?\xE2\x80\x99|"[^"]*"| \(aka .*|; did you mean.*| \[-[^ ]*\]$|in function [^:]*|\w*\d\w*"#
    );
    incidental.replace_all(message, &b""[..]).to_str_lossy().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The first header that the compiler could not find.
pub fn missing_header(output: &[u8]) -> Option<String> {
    let missing =
        byte_regex!(r#"^(?:'(.+)' file not found|(.+): No such file or directory|cannot open source file "(.+?)")"#);
    let from_source = output.lines().filter(|line| byte_regex!(r"(?::\d+|\(\d+\)|<command-line>): ").is_match(line));
    let found = from_source.filter_map(error_message).find_map(|message| missing.captures(message))?;
    Some(found.iter().skip(1).flatten().next()?.as_bytes().to_str_lossy().into())
}
