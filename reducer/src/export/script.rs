//! `repro.sh`: the crash and its check, for someone who does not have Pith.

use crate::command::shell::quote;
use crate::command::toolchain::python;
use crate::crash::Rate;
use crate::engine::Report;

/// A crash that Pith saw in every run may still miss one now and then.
const LEAST_TRIES: u32 = 5;
const STUCK_SECONDS: f64 = 120.0;

pub const SCRATCH: &str = r#"scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
"#;

pub fn script(report: &Report) -> String {
    let comment = |text: &str| text.replace(char::is_control, " ");
    let toolchain = report.toolchain.as_deref().map(|name| format!("# Seen with {}\n", comment(name)));
    let is_captured = report.signature.stack.as_ref().is_some_and(|stack| stack.captured);
    let noun = report.signature.noun();
    let caveat =
        if is_captured { "# The command prints no stack, so this cannot check where it crashes.\n" } else { "" };
    format!(
        r#"#!/bin/sh
# {title}
{toolchain}#
# Runs the command on a copy of files/, and exits 0 only if it shows this {noun}.
{caveat}# With --original, runs the command as it was before its flags were reduced.

command={command}
case $* in
  '') ;;
  --original) command={original} ;;
  *) echo "usage: repro.sh [--original]" >&2; exit 2 ;;
esac

here=$(dirname -- "$(readlink -f -- "$0")")
{SCRATCH}if [ -d "$here/files" ]; then cp -R "$here/files" "$scratch/" || exit 2; fi
{attempts}echo "repro.sh: NOT the same {noun} (exit status $status)" >&2
exit 1
"#,
        title = comment(&report.signature.title),
        toolchain = toolchain.unwrap_or_default(),
        command = quote(&report.command),
        original = quote(&report.original_command),
        attempts = attempts(report, (&format!("repro.sh: the same {noun}"), 0)),
    )
}

/// Runs `$command` among the files in `$scratch/files`. On the same crash it says `verdict` and exits with
/// `exit`. Otherwise it leaves the last run's `$status`.
pub fn attempts(report: &Report, (verdict, exit): (&str, u8)) -> String {
    let workdir = quote(format!("files/{}", report.workdir.display()).trim_end_matches('/'));
    // `make` would take what one command has built for the other.
    let afresh = report.signature.reference.as_ref().map(|_| {
        format!(
            r#"cp -R "$scratch/files" "$scratch/clean" || exit 2
afresh() {{ cd / && rm -rf "$scratch/files" && cp -R "$scratch/clean" "$scratch/files" && cd "$scratch"/{workdir} || exit 2; }}
"#
        )
    });
    format!(
        r#"mkdir -p "$scratch"/{workdir}{folders} && cd "$scratch"/{workdir} || exit 2
{afresh}
export LC_ALL=C
{python}ulimit -c 0
log=$scratch/log

for _ in $(seq {tries}); do
  TMPDIR=$scratch {launcher}bash -c "$command" </dev/null >"$scratch/raw" 2>&1
  status=$?
  sed "s/$(printf '\033')\[[0-9;]*[mK]//g" "$scratch/raw" >"$log"
  if {checks}
  then
    cat "$scratch/raw"
    echo "{verdict}" >&2
    exit {exit}
  fi
done
cat "$scratch/raw"
"#,
        afresh = afresh.unwrap_or_default(),
        checks = checks(report),
        folders = String::from_iter(
            report.folders.iter().map(|it| format!(r#" "$scratch"/files/{}"#, quote(&it.to_string_lossy())))
        ),
        tries = report.rate.map_or(LEAST_TRIES, Rate::tries),
        python = python_settings(report),
        launcher = launcher(report),
    )
}

fn checks(report: &Report) -> String {
    let of = |signature| report.goal().script_checks(signature).join(" &&\n    ");
    let (short, original) = (of(&report.signature), quote(&report.original_command));
    match report.original_signature.as_ref().map(of) {
        Some(own) => format!("if [ \"$command\" = {original} ]; then\n    {own}\n  else\n    {short}\n  fi"),
        None => short,
    }
}

/// A framework's disk cache could hide the crash.
fn python_settings(report: &Report) -> String {
    if !report.files.iter().any(|file| file.ends_with(".py")) {
        return String::new();
    }
    let caches = python::CACHE_FOLDERS
        .iter()
        .chain(&["XDG_CACHE_HOME"])
        .map(|name| format!("export {name}=\"$scratch/cache\"\n"));
    python::SETTINGS.iter().map(|(name, value)| format!("export {name}={}\n", quote(value))).chain(caches).collect()
}

/// What goes before the command.
fn launcher(report: &Report) -> String {
    let is_undefined = report.signature.title.starts_with("UndefinedBehaviorSanitizer");
    let stack = if is_undefined { "UBSAN_OPTIONS=print_stacktrace=1:${UBSAN_OPTIONS-} " } else { "" };
    // A race may end in a deadlock too.
    let limit = report.hang_seconds.or(report.rate.map(|_| STUCK_SECONDS));
    stack.to_owned() + &limit.map_or_else(String::new, |seconds| format!("timeout -k 1 {seconds} "))
}
