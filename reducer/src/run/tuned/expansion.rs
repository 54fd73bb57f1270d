//! Has bash expand a line's variables, substitutions and patterns once, so that its steps can run without a shell.

use std::io;
use std::time::Duration;

use bstr::ByteSlice;

use crate::case::Case;
use crate::command::mentions::edited;
use crate::command::shell::{self, Command, Word, quote};
use crate::run::program::{Program, Start};
use crate::run::slot::Slot;

const TIMEOUT: Duration = Duration::from_secs(20);
/// Come before and after the words of a step, which each end in a NUL.
const MARKS: [&str; 2] = ["\u{2}", "\u{3}"];

/// The command of `case`, which must be loaded, in plain words. `None` if it has more than simple commands.
pub fn plain_line(slot: &mut Slot, case: &Case) -> io::Result<Option<String>> {
    let mask = masked(&case.command);
    // What a substitution makes of a file changes with each candidate.
    let hides = |name: &str| mask.matches(name).count() < case.command.matches(name).count();
    let reads_file = case.files.iter().filter_map(|file| file.path.file_name()?.to_str()).any(hides);
    let Some(steps) = shell::parse(&mask).filter(|_| !reads_file) else { return Ok(None) };
    let script: String = steps.iter().map(|step| printing(&case.command, step)).collect();
    let outcome =
        slot.execute_verbatim(&Program::bash(&script, &case.workdir), &Start::Fresh, TIMEOUT, &mut |_| false)?;
    let printed = slot.make_portable(&outcome.output).to_str_lossy().into_owned();
    let all_words = printed.split(MARKS[0]).skip(1).filter_map(|rest| Some(rest.split_once(MARKS[1])?.0));
    let edits = Vec::from_iter(steps.iter().zip(all_words).filter_map(|(step, words)| {
        let written = |word: &str| match word.split_once('=') {
            Some((name, value)) => format!("{}={}", quote(name), quote(value)),
            None => quote(word),
        };
        let words = Vec::from_iter(words.split_terminator('\0').map(written)).join(" ");
        Some((span_of_words(step)?, if step.words.is_empty() { format!("export {words}") } else { words }))
    }));
    Ok((edits.len() == steps.len()).then(|| edited(&case.command, edits)))
}

/// `line` with plain letters in the place of what bash would expand, so that all else stays where it is.
fn masked(line: &str) -> String {
    let expansion = regex::regex!(r#"\$\((?:[^()'"]|'[^']*'|"[^"]*")*\)|`[^`]*`|\$\{[^}]*\}|[$*?~{]"#);
    expansion.replace_all(line, |found: &regex::Captures<'_>| "%".repeat(found[0].len())).into()
}

fn span_of_words(step: &Command) -> Option<std::ops::Range<usize>> {
    let words = || step.assignments.iter().chain(&step.words);
    Some(words().next()?.span.start..words().next_back()?.span.end)
}

/// Prints the words of `step` in place of running it, unless later steps may depend on what it sets.
fn printing(line: &str, step: &Command) -> String {
    let (own, written) = (&line[step.span.clone()], |word: &Word| line[word.span.clone()].to_owned());
    let assigned = |word: &Word| word.text.split_once('=').map(|(name, _)| format!("\"{name}=${name}\""));
    let (first, words) = match step.words.first().map(|word| &*word.text) {
        None => (own, Vec::from_iter(step.assignments.iter().filter_map(assigned))),
        Some(_) => ("", Vec::from_iter(step.assignments.iter().chain(&step.words).map(written))),
    };
    let last = step.words.first().filter(|word| ["cd", "export"].contains(&&*word.text)).map_or("", |_| own);
    format!("{first}\nprintf {}; printf '%s\\0' {}; printf {}\n{last}\n", MARKS[0], words.join(" "), MARKS[1])
}

#[test]
fn only_the_words_change() {
    use crate::run::slot::Folder;
    use crate::run::{Pool, Sandbox, View};
    let pool = Pool::start(&Sandbox::new(View::Machine).unwrap(), 1).unwrap();
    let plain = |line: &str| {
        let case =
            Case { command: line.into(), ..Case::from_upload("cc a.c", vec![("a.c".into(), "x".into())]).unwrap() };
        let expand = |slot: &mut Slot| {
            slot.load(Folder::Tuned, &case);
            plain_line(slot, &case)
        };
        pool.with_slot(0, expand).unwrap()
    };
    let line = r#"D=$(echo 'x y'); A=1 cc "-I$D" $D *.c '$D' 2>&1 && ./a.out"#;
    assert_eq!(plain(line).unwrap(), "export D='x y'; A=1 cc '-Ix y' x y a.c '$D' 2>&1 && ./a.out");
    assert_eq!([plain("cc $X a.c | cat"), plain("test $(wc -c < a.c) = 1")], [None, None]);
}
