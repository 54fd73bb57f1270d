//! The command in a pasted log, which may have prose and other commands around it.

use std::path::Path;

use serde::Serialize;

use crate::command::mentions::{Mention, mentions};
use crate::command::paste;
use crate::command::programs::program;
use crate::command::shell;
use crate::command::toolchain::clang::CC1;
use crate::command::toolchain::launcher::is_observer;
use crate::command::toolchain::{is_compiler, python};
use crate::crash;

const ARGUMENTS: &str = "Program arguments: ";

/// What a pasted text holds.
#[derive(Debug, Default, Serialize)]
pub struct Pasted {
    /// It is a log, and not a command by itself.
    pub is_log: bool,
    /// The title of the log's first crash.
    pub crash: Option<String>,
    pub command: Option<String>,
    /// The sources that the command names. An absolute path is cut to its file name.
    pub sources: Vec<String>,
}

pub fn pasted(text: &str) -> Pasted {
    let plain = crash::plain_log(text.as_bytes());
    let lines = logical_lines(&plain);
    let crash = crash::sightings(text.as_bytes()).into_iter().next().filter(|_| lines.len() > 1);
    let is_log = crash.is_some() || plain.contains(ARGUMENTS);
    let command = if is_log { crashing_command(&lines) } else { paste::clean(text).ok() };
    let sources = command.as_deref().map(sources).unwrap_or_default();
    Pasted { is_log, crash: crash.map(|crash| crash.title), command, sources }
}

/// A line that ends in a backslash goes on in the next.
fn logical_lines(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty()) {
        match lines.last_mut() {
            Some(last) if last.ends_with('\\') => last.extend(["\n", line]),
            _ => lines.push(line.into()),
        }
    }
    lines
}

fn crashing_command(lines: &[String]) -> Option<String> {
    let dumped = lines.iter().find_map(|line| paste::clean(line.split_once(ARGUMENTS)?.1).ok());
    // A driver's line is shorter than the `-cc1` line that it makes, and has fewer of the sender's paths.
    if dumped.as_ref().is_some_and(|line| !line.contains(&format!(" {CC1} "))) {
        return dumped;
    }
    let crash = lines.iter().position(|line| crash::announces_crash(line.as_bytes())).unwrap_or(lines.len());
    let (before, after) = lines.split_at(crash);
    // In a parallel build the nearest command may be another file's.
    let blame = dumped.as_ref().or(after.first()).map_or("", String::as_str);
    let is_blamed = |command: &String| sources(command).iter().any(|path| blame.contains(file_name(path)));
    let earlier = || before.iter().rev().filter_map(|line| typed(line));
    let later = || after.iter().find_map(|line| typed(line));
    earlier().find(is_blamed).or(dumped.clone()).or_else(|| earlier().next()).or_else(later)
}

/// The command on this line, if it reads as one.
fn typed(line: &str) -> Option<String> {
    let command = paste::clean(line).ok()?;
    let runs_something = shell::skim(&command).iter().any(|step| {
        let name = program(step).map_or("", |word| &word.text);
        let has = |is_wanted: fn(&str) -> bool| step.words.iter().any(|word| is_wanted(&word.text));
        let is_path = (name.starts_with('/') || name.starts_with("./")) && !name.contains(':');
        // A sentence may start with a compiler's name, but has no flag.
        ((is_path || is_compiler(name) || is_observer(name)) && has(|word| word.len() > 1 && word.starts_with('-')))
            || (python::is_interpreter(name) && has(|word| word.ends_with(".py")))
    });
    (paste::past_lead(line).1 || runs_something).then_some(command)
}

fn sources(command: &str) -> Vec<String> {
    let named = mentions(command, Path::new("")).into_iter().filter(Mention::is_source);
    let paths = named.map(|mention| crate::case::normalize(&mention.joined()).to_string_lossy().into_owned());
    paths.map(|path| if path.starts_with(['/', '.']) { file_name(&path).into() } else { path }).collect()
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::pasted;

    const ICE: &str = "b.c:3:1: internal compiler error: in fold, at fold.cc:12";
    const ASAN: &str = "==1==ERROR: AddressSanitizer: SEGV on unknown address 0x70 (pc 0x1 bp 0x2 sp 0x3 T0)\n    \
                        #0 0x4f in run /src/run.c:3\n";
    const DUMP: &str = "PLEASE submit a bug report\nStack dump:\n0.\tProgram arguments: ";

    #[test]
    fn a_log_gives_the_command_that_crashed() {
        for (log, expected) in [
            (format!("$ make\n{DUMP}clang -O2 -c b.c\r\n1.\t<eof> parser at end of file"), "clang -O2 -c b.c"),
            (format!("It dies:\n{DUMP}/llvm/clang -cc1 -x c /s/b.c\n1. x"), "/llvm/clang -cc1 -x c /s/b.c"),
            (format!("me@box:~/s$ clang b.c\n{DUMP}/llvm/clang -cc1 -x c /s/b.c"), "clang b.c"),
            (format!("gcc -c a.c\n[2/3] ccache gcc -c \\\n  b.c\ngcc -c c.c\n{ICE}"), "ccache gcc -c b.c"),
            (format!("2027-01-02T10:00:00.1Z + g++-12 -c b.c\n\x1b[1m{ICE}\x1b[0m"), "g++-12 -c b.c"),
            (format!("{ICE}\ngcc crashes on b.c with this:\n  gcc -O3 b.c"), "gcc -O3 b.c"),
            (format!("+   '-p', 'x',\nenv A=1 /home/me/gen -o out\n{ASAN}"), "env A=1 /home/me/gen -o out"),
            (format!("$ A=1 valgrind -q python t.py\n[SNIP]\n{ASAN}"), "A=1 valgrind -q python t.py"),
        ] {
            let found = pasted(&log);
            assert!(found.is_log, "{log}");
            assert_eq!(found.command.as_deref(), Some(expected), "{log}");
        }
    }

    #[test]
    fn a_log_may_have_no_command() {
        let found = pasted(&format!("gcc fails on b.c\n/usr/lib/libc.so: abort\n{ICE}"));
        assert!(found.is_log && found.command.is_none() && found.crash.unwrap().contains("in fold"));
    }

    #[test]
    fn a_command_is_no_log_and_names_its_sources() {
        let found = pasted("cc -c src/a.c /home/me/b.c -o a.o\n./check | grep 'x'");
        assert!(!found.is_log);
        assert_eq!(found.sources, ["src/a.c", "b.c"]);
    }
}
