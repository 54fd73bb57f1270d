//! `repro.sh`: the crash and its check, for someone who does not have Pith.

use crate::crash::{Kind, Landmarks, Signature};
use crate::engine::Report;
use crate::shell::quote;

pub fn script(report: &Report) -> String {
    let comment = |text: &str| text.replace(char::is_control, " ");
    let toolchain = report.toolchain.as_deref().map(|name| format!("# Seen with {}\n", comment(name)));
    let workdir = format!("files/{}", report.workdir.display());
    format!(
        r#"#!/bin/sh
# {title}
{toolchain}#
# Runs the command on a copy of files/, and exits 0 only if it crashes in this way.
# With --original, runs the command as it was before its flags were reduced.

command={command}
if [ "${{1-}}" = --original ]; then
  command={original}
fi

here=$(dirname -- "$(readlink -f -- "$0")")
scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
if [ -d "$here/files" ]; then cp -R "$here/files" "$scratch/" || exit 2; fi
mkdir -p "$scratch"/{workdir} && cd "$scratch"/{workdir} || exit 2

export LC_ALL=C
ulimit -c 0
TMPDIR=$scratch bash -c "$command" </dev/null >"$scratch/raw" 2>&1
status=$?
cat "$scratch/raw"
sed "s/$(printf '\033')\[[0-9;]*[mK]//g" "$scratch/raw" >"$scratch/log"

shows() {{ grep -aq "$@" "$scratch/log"; }}
if {checks}
then
  echo "repro.sh: the same crash" >&2
else
  echo "repro.sh: NOT the same crash (exit status $status)" >&2
  exit 1
fi
"#,
        title = comment(&report.signature.title),
        toolchain = toolchain.unwrap_or_default(),
        command = quote(&report.command),
        original = quote(&report.original_command),
        workdir = quote(workdir.trim_end_matches('/')),
        checks = checks(&report.signature).join(" &&\n  "),
    )
}

fn checks(signature: &Signature) -> Vec<String> {
    // Of grep's syntaxes, Perl's is nearest to the one that --match takes.
    let syntax = if signature.kind == Kind::Match { "-P" } else { "-E" };
    let frames = signature.stack.iter().flat_map(Landmarks::patterns);
    let patterns = signature.patterns.iter().cloned().chain(frames);
    let mut checks: Vec<_> = patterns.map(|pattern| format!("shows {syntax} -e {}", quote(&pattern))).collect();
    checks.extend(signature.signal.map(|signal| format!("[ $status -eq {} ]", 128 + signal)));
    if signature.errors.is_empty() {
        checks.push("! shows -E '^[^ ]+:[0-9]+:[0-9]+: (fatal )?error: '".into());
    }
    checks
}
