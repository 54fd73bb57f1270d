//! A script for `git bisect run`, which finds the commit that brought the bug or fixed it.

use regex::Regex;

use super::script::{is_healthy, unpacked};
use super::{Subject, Version};
use crate::case::Case;
use crate::command::shell::quote;
use crate::engine::Report;
use crate::export::script::{SCRATCH, attempts};
use crate::extras::lab::Lab;
use crate::extras::repro::source;
use crate::extras::tool::VARIABLE;
use crate::extras::{Extras, Made};
use crate::run::Status;

/// How the part that runs the repro ends. Its own troubles end in 2.
const SHOWS: u8 = 10;
const HEALTHY: u8 = 11;
const UNCLEAR: u8 = 12;

pub fn script(lab: &Lab<'_>, table: &[Version]) -> Made<String> {
    let tool = lab.repro.tool_at_fault()?;
    lab.repro.check_size()?;
    let subject = Subject::new(lab, table);
    let text = format!(
        r#"#!/bin/sh
# {title}
#
# In a checkout of the tool, after `git bisect start NEWER OLDER`:
#
#   git bisect run /path/to/{name} 'ninja -C build' build/bin/TOOL
#
# It finds the commit that brought the bug. With --fix before the build line, the one that fixed it.
# A commit that does not build, or that fails in another way, is skipped.

# git reads 0 as older, 1 as newer, 125 as "skip", and 128 or more as "stop".
on_bug=1 on_health=0
if [ "$1" = --fix ]; then on_bug=0 on_health=1; shift; fi
[ $# -eq 2 ] || {{ echo "usage: {name} [--fix] BUILD-LINE TOOL" >&2; exit 128; }}
bash -c "$1" || exit 125
case $2 in [!/]*/*) {VARIABLE}=$PWD/$2 ;; *) {VARIABLE}=$2 ;; esac
export {VARIABLE}
command -v "${VARIABLE}" >/dev/null || {{ echo "{name}: the build made no $2. Give the tool's path." >&2; exit 128; }}

(
command={command}
{SCRATCH}{files}{attempts}if {is_healthy}; then exit {HEALTHY}; fi
exit {UNCLEAR}
)
case $? in
  {SHOWS}) exit $on_bug ;;
  {HEALTHY}) exit $on_health ;;
  {UNCLEAR}) exit 125 ;;
  *) exit 128 ;;
esac
"#,
        title = subject.title,
        name = Extras::BISECT,
        command = quote(&subject.open_command()),
        files = unpacked(&lab.repro.case),
        attempts = attempts(&for_any_commit(&lab.repro.report), ("the bug shows", SHOWS)),
        is_healthy = is_healthy(&subject),
    );
    let command = format!("sh {} true {}", Extras::BISECT, tool.written);
    let case = Case { command, workdir: "".into(), files: vec![source(Extras::BISECT, &text)] };
    match lab.session.pool.run(0, &case, lab.options())?.status {
        Status::Exited(1) => Ok(text),
        _ => Err("The crash does not show once the repro is packed into one file.".into()),
    }
}

/// Line numbers in the tool's source, and what is inlined in its stack, change from commit to commit.
fn for_any_commit(report: &Report) -> Report {
    let mut report = report.clone();
    let signature = &mut report.signature;
    signature.stack = None;
    if let Some(place) =
        signature.facts.as_ref().and_then(|facts| facts.place.as_ref()).filter(|it| !it.line.is_empty())
    {
        let line = Regex::new(&format!(r"\b{}\b", regex::escape(&place.line))).expect("it is escaped");
        for pattern in &mut signature.patterns {
            // gcc changed its files from .c to .cc.
            *pattern = line.replace_all(pattern, "[0-9]+").replace(r"\.cc:", r"\.c:").replace(r"\.c:", r"\.cc?:");
        }
    }
    report
}
