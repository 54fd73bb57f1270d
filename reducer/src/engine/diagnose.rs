//! Why a command that was meant to crash did not.

use std::path::Path;

use bstr::ByteSlice;

use super::session::Session;
use super::{Error, ErrorKind, suggest, withheld};
use crate::case::{Case, File};
use crate::command::arguments::Purpose;
use crate::command::mentions::mentions;
use crate::command::shell;
use crate::command::toolchain::{is_compiler, is_listed, tool_name};
use crate::crash;
use crate::run::{Limit, Outcome, Pool, RunOptions, Status};

pub fn diagnose(session: &Session<'_>, case: &Case, outcome: &Outcome) -> Error {
    let output = &outcome.output;
    let error = if outcome.status == Status::OverLimit(Limit::Time) {
        let cause = format!("The command was still running after {:.0} s.", outcome.elapsed.as_secs_f64());
        Error::new(ErrorKind::OverLimit, cause, "If that is the bug, reduce it with `--hang SECONDS`.")
    } else if let Some(error) = withheld::missing_gpu(session, output).filter(|_| !outcome.status.is_success()) {
        error
    } else if let Status::OverLimit(limit) = outcome.status {
        let cause = format!("The command ran past the sandbox's limit on {limit} without crashing.");
        Error::new(ErrorKind::OverLimit, cause, "Give only the step that crashes, and check that it ends by itself.")
    } else if let Some(error) = case.script_with_crlf().filter(|_| !outcome.status.is_success()) {
        error
    } else if has_syntax_error(output) {
        Error::bad_input("The command has a shell syntax error.", "Correct it, so that bash can run it.")
    } else if let Some(flag) = hiding_format(case, output) {
        Error::bad_input(format!("The compiler crashes, but {flag} hides its message."), "Leave out that flag.")
    } else if let Some(error) = case.wide_file(|file| output.contains_str(name_of(file))) {
        error
    } else if let Some(crash) = crash::sightings_of(output, case).first().filter(|_| !outcome.status.is_success()) {
        Error::new(
            ErrorKind::NoCrash,
            format!("The output tells of a crash, but in translation or through another program: {}", crash.title),
            "Give only the compiler's own command, and leave out any LC_ALL or LANGUAGE before it.",
        )
    } else if let Some(error) = case.typeset_mark().filter(|_| output.contains_str("such file")) {
        error
    } else if let Some(name) = case.unset_variable().filter(|_| missing_program(outcome).is_some()) {
        Error::bad_input(format!("The command uses ${name}, which is not set."), "Export it, or write its value there.")
    } else if let Some(program) = missing_program(outcome) {
        Error::new(
            ErrorKind::MissingCompiler,
            format!("{program} is not installed."),
            installed_compilers(&session.pool, case, &program),
        )
    } else if let Some(header) = crash::missing_header(output) {
        let remedy = format!(
            "{}. Add it there, or name its folder with -I. \
             Or preprocess the source with -E where it builds, and reduce that.",
            header_places(case, &header)
        );
        Error::new(ErrorKind::MissingHeader, format!("The header {header} is missing."), remedy)
    } else if let Some(module) = missing_module(output) {
        let remedy = "If it is yours, add its file. Otherwise install its package where the command runs.";
        Error::new(ErrorKind::MissingHeader, format!("The Python module {module} is missing."), remedy)
    } else if outcome.status.is_success()
        && case.command.contains("-fsanitize=")
        && shell::skim(&case.command).len() == 1
    {
        let remedy = "Run the program too, as in: --shell 'cc -g -fsanitize=address a.c && ./a.out'";
        Error::new(ErrorKind::NoCrash, "The command builds with a sanitizer, and runs nothing.", remedy)
    } else if outcome.status.is_success() && case.compiles_other_files() {
        case.not_read()
    } else if outcome.status.is_success() {
        Error::new(
            ErrorKind::NoCrash,
            "The command does not crash: it succeeded.",
            "Use the compiler version and the flags that crashed, and leave its error output unredirected.",
        )
    } else if let Some(error) = withheld::denial(output) {
        error
    } else if let Some(error) =
        case.absent_source().filter(|_| output.to_ascii_lowercase().contains_str("no such file"))
    {
        error
    } else if let Some(file) = case.reducible().find(|file| trips_over_mark(file, output)) {
        let cause = format!("{} starts with a byte order mark, which this tool does not accept.", file.path.display());
        Error::bad_input(cause, "Save it as UTF-8 without the mark.")
    } else if output.lines().any(|line| crash::error_message(line).is_some()) {
        Error::new(
            ErrorKind::CompileError,
            "The command reports an ordinary compile error, not a crash.",
            "Fix the error. If the error is the bug, keep its text with `pith reduce --match REGEX`.",
        )
        .with_match(suggest::match_for(output))
    } else if output.trim().is_empty() {
        Error::new(
            ErrorKind::NoCrash,
            "The command fails without printing anything.",
            "Leave its error output unredirected: Pith recognises the crash by it.",
        )
    } else {
        Error::new(
            ErrorKind::NoCrash,
            "The command fails, but not with a crash that Pith knows.",
            "If its output shows the bug, keep that text with `pith reduce --match REGEX`.",
        )
        .with_match(suggest::match_for(output))
    };
    error.with_output(output)
}

/// For a command that crashed every time at first, and now does so on no state, not even on `case`.
pub fn vanished(pool: &Pool, case: &Case) -> Error {
    let remedy = "Check that its compiler was not replaced or removed, and that no disk is full. Then run it again.";
    let cause = "The command has stopped showing the crash, even on the files that it crashed on at first.";
    let output = pool.run(0, case, RunOptions::default()).map(|run| run.output).unwrap_or_default();
    Error::new(ErrorKind::Unstable, cause, remedy).with_output(&output)
}

/// A sentence on where the compiler looks, by the command's first few `-I` folders.
fn header_places(case: &Case, header: &str) -> String {
    let folders = mentions(&case.command, Path::new("")).into_iter().filter(|it| it.purpose == Purpose::Includes);
    let paths = Vec::from_iter(folders.take(3).map(|folder| folder.joined().join(header).display().to_string()));
    if paths.is_empty() {
        "With no -I, its path starts at the folder of the file that includes it".into()
    } else {
        format!("The command looks for it at {}", paths.join(" or "))
    }
}

fn missing_module(output: &[u8]) -> Option<String> {
    let name = output.lines().find_map(|line| line.split_once_str(": No module named "))?.1;
    Some(name.to_str_lossy().into())
}

fn name_of(file: &File) -> &[u8] {
    file.path.file_name().unwrap_or_default().as_encoded_bytes()
}

fn trips_over_mark(file: &File, output: &[u8]) -> bool {
    file.bytes.starts_with("\u{feff}".as_bytes()) && output.contains_str([name_of(file), b":1:1: error"].concat())
}

fn has_syntax_error(output: &[u8]) -> bool {
    let mut from_bash = output.lines().filter(|line| line.contains_str("bash: -c: line "));
    from_bash.any(|line| line.contains_str("syntax error") || line.contains_str("unexpected EOF"))
}

/// gcc holds JSON and SARIF diagnostics back until its end, which a crash may not reach.
fn hiding_format(case: &Case, output: &[u8]) -> Option<String> {
    let words = shell::skim(&case.expanded_command()).into_iter().flat_map(|step| step.words);
    let flag = words.map(|word| word.text).rfind(|word| word.starts_with("-fdiagnostics-format="))?;
    (!flag.ends_with("=text") && output.contains_str("Please submit a full bug report")).then_some(flag)
}

fn missing_program(outcome: &Outcome) -> Option<String> {
    let endings = [": command not found", ": not found", ": No such file or directory"];
    let known = if outcome.status == Status::Exited(127) { &endings[..] } else { &endings[..1] };
    let start =
        outcome.output.lines().find_map(|line| known.iter().find_map(|end| line.strip_suffix(end.as_bytes())))?;
    Some(start.rsplit_str(": ").next()?.to_str_lossy().into())
}

/// Other versions of the `missing` program, or else all compilers. Asks inside the sandbox, whose
/// `PATH` is the one that counts.
fn installed_compilers(pool: &Pool, case: &Case, missing: &str) -> String {
    let listing = pool.run(0, &case.with_command("compgen -c | sort -uV"), RunOptions::default()).map(|run| run.output);
    let listing = listing.unwrap_or_default().to_str_lossy().into_owned();
    let names = |is_wanted: &dyn Fn(&str) -> bool| {
        listing.lines().filter(|name| is_wanted(name)).collect::<Vec<_>>().join(", ")
    };
    let own = Some(names(&|name| tool_name(name) == tool_name(missing))).filter(|names| !names.is_empty());
    match own.unwrap_or_else(|| names(&|name| is_listed(name) && is_compiler(name))) {
        names if names.is_empty() => "Install it. No other compiler was found either.".into(),
        names => format!("Install it, or use one of these: {names}."),
    }
}
