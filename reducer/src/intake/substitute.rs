//! Writes out what `$(pkg-config --cflags x)` and its like stand for, so that the paths in it are seen.

use std::path::Path;

use regex::regex;

use crate::command::is_inherited;
use crate::command::line_of;
use crate::command::mentions::edited;
use crate::command::shell;
use crate::command::toolchain::is_compiler;

/// `print` gives the output of a line in `start`. A substitution or variable stays unless it gives only flags,
/// compilers and existing paths: anything else may be a secret, or differ from run to run.
pub fn with_substitutions(line: &str, start: &Path, print: &dyn Fn(&str) -> Option<String>) -> String {
    let substitution = regex!(
        r#"'[^']*'|\\.|"|\$\((?<inner>(?:[^()'"]|'[^']*'|"[^"]*")*)\)|`(?<ticked>[^`]*)`|\$(?<name>\w+|\{\w+\})"#
    );
    let (mut edits, mut is_quoted) = (Vec::new(), false);
    for found in substitution.captures_iter(line) {
        is_quoted ^= &found[0] == "\"";
        let (whole, inner) = (found.get_match(), found.name("inner").or(found.name("ticked")));
        let name = found.name("name").map(|name| name.as_str().trim_matches(['{', '}']));
        let value = name.filter(|name| is_inherited(name, line)).map(|name| format!(r#"printf %s "${{{name}?}}""#));
        let Some(inner) = inner.map(|it| it.as_str()).or(value.as_deref()).filter(|_| !is_quoted) else { continue };
        // An earlier step may make what it reads, unless that only sets variables.
        let before =
            line[..whole.start()].rsplit_once(['&', ';', '\n']).map_or("", |(before, _)| before).trim_end_matches('&');
        let is_setting = |step: &shell::Command| step.words.first().is_none_or(|word| word.text == "export");
        let settings =
            shell::skim(before).into_iter().filter(is_setting).map(|step| format!("{}; ", &before[step.span]));
        let is_settled = name.is_some()
            || shell::skim(before).iter().all(is_setting)
            || regex!(r"^\S*(config|conf) ").is_match(inner);
        let is_assigned = regex!(r"(^|\s)\w+=\S*$").is_match(&line[..whole.start()]);
        let printed = (is_settled && !is_assigned).then(|| print(&(settings.collect::<String>() + inner))).flatten();
        let words = Vec::from_iter(printed.iter().flat_map(|text| text.split_whitespace()));
        let is_plain = |word: &&str| word.starts_with('-') || start.join(word).exists() || is_compiler(word);
        if printed.is_some() && words.iter().all(is_plain) {
            edits.push((whole.range(), line_of(&words)));
        }
    }
    edited(line, edits)
}

#[test]
fn only_flags_and_paths_are_written_out() {
    let print = |line: &str| Some(if line.contains("config") { "-Ia -DB=(1)\n" } else { "hunter2" }.into());
    let written = |line| with_substitutions(line, Path::new("/"), &print);
    assert_eq!(written("gen && cc $(pkg-config x) `x-config y` a.c"), "gen && cc -Ia '-DB=(1)' -Ia '-DB=(1)' a.c");
    for line in ["cc -DKEY=$(cat key) a.c", "cc '$(pkg-config x)' \"$(pkg-config x)\"", "A=$(pkg-config x) cc"] {
        assert_eq!(written(line), line);
    }
}
