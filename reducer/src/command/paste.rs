//! Commands as people paste them from terminals, logs and crash reports.

use regex::regex;

use super::shell;
use super::toolchain::tool_name;
use crate::case::limits;
use crate::error::Error;

/// `text` as one bash line, without a prompt, a label, line continuations, a `bash -c` or a last `| tee FILE`.
pub fn clean(text: &str) -> Result<String, Error> {
    limits::check_command(text.len())?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    // Web pages turn spaces into no-break spaces. Between quotes, one may be meant.
    let text = if text.contains(['\'', '"']) { text } else { text.replace('\u{a0}', " ") };
    let mut text = text.trim();
    if let Some((label, rest)) = text.split_once("Program arguments: ")
        && label.chars().all(|c| c.is_ascii_digit() || c == '.' || c.is_whitespace())
    {
        text = rest;
    }
    let text = past_lead(text).0;
    let mut line = String::new();
    let mut is_continued = false;
    for part in text.lines() {
        let is_indented = is_continued && line.ends_with(' ');
        let part = if is_indented { part.strip_prefix("> ").unwrap_or(part).trim_start() } else { part };
        let head = part.trim_end().strip_suffix('\\').filter(|head| !head.ends_with('\\'));
        is_continued = head.is_some();
        line += head.unwrap_or(part);
        if !is_continued {
            line.push('\n');
        }
    }
    let line = line.trim();
    if line.contains('\0') {
        return Err(Error::bad_input("The command holds a NUL byte.", "Give the command as plain text."));
    }
    if shell::skim(line).is_empty() {
        return Err(Error::bad_input(
            "The command is empty.",
            "Give the command that crashes, such as: clang -O2 -c kernel.c",
        ));
    }
    if shell::has_open_quote(line) {
        return Err(Error::bad_input(
            "The command has a shell syntax error: a quote is never closed.",
            "Close the quote.",
        ));
    }
    let line = without_tee(line);
    Ok(without_shell(line).unwrap_or_else(|| line.into()))
}

/// `text` past a prompt, bash's trace or ninja's count, and whether that was a prompt.
pub fn past_lead(text: &str) -> (&str, bool) {
    let lead = regex!(r"^\s*(?:(?<prompt>(?:\(\S+\) )?(?:\S+@\S+[$#]|\[\S+@[^\]]+\][$#]|[$%])) |\++ |\[\d+/\d+\] )");
    lead.captures(text).map_or((text, false), |lead| (&text[lead[0].len()..], lead.name("prompt").is_some()))
}

/// What a `bash -c` runs, if that is all there is.
fn without_shell(line: &str) -> Option<String> {
    let [step] = &shell::parse(line)?[..] else { return None };
    let [program, flag, inner] = &step.words[..] else { return None };
    let is_shell = matches!(tool_name(&program.text), "bash" | "sh") && flag.text == "-c";
    let is_bare = step.assignments.is_empty() && step.redirections.is_empty();
    (is_shell && is_bare && !shell::skim(&inner.text).is_empty()).then(|| inner.text.trim().into())
}

/// The copy that it makes would be thrown away, and the pipe hides how the command ended.
fn without_tee(line: &str) -> &str {
    let is_tee = |step: &shell::Command| {
        step.span.end == line.len() && step.words.first().is_some_and(|word| word.text == "tee")
    };
    let Some(tee) = shell::skim(line).pop().filter(is_tee) else { return line };
    let before = line[..tee.span.start].trim_end();
    let piped =
        before.strip_suffix("|&").or(before.strip_suffix('|')).filter(|rest| !rest.is_empty() && !rest.ends_with('|'));
    piped.map_or(line, str::trim_end)
}

/// The bash line that runs `words`.
pub fn line_of(words: &[impl AsRef<str>]) -> String {
    words.iter().map(|word| shell::quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_forms_give_one_line() {
        for text in [
            "$ cc -c a.c",
            "(venv) me@box:~/p$ cc -c a.c",
            "[3/10] cc -c a.c",
            "/bin/sh -c 'cc -c a.c'",
            "cc -c a.c | tee -a 'my log'",
            "cc -c a.c |& tee log",
            "\u{feff}cc -c a.c\r\n",
            "$ cc \\\r\n    -c \\ \n> a.c\n",
            "0.\tProgram arguments: cc -c a.c",
            "cc\u{a0}-c a.\\\nc",
        ] {
            assert_eq!(clean(text).unwrap(), "cc -c a.c", "{text:?}");
        }
    }
}
