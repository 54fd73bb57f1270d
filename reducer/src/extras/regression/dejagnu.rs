//! A test for gcc's own suite, whose `gcc-dg.exp` adds `dg-ice` and `dg-timeout` to DejaGnu.

use super::{Draft, Replay, Subject, with_final_newline};
use crate::command::arguments::{Purpose, arguments};
use crate::command::shell::{self, quote};
use crate::command::toolchain::gcc::is_gcc;
use crate::crash::Kind;
use crate::extras::Runner;
use crate::extras::tool::VARIABLE;

/// Unless a C++ test names a standard, the suite runs it under several, and not all need crash.
const STANDARDS: [&str; 3] = ["-std=gnu++17", "-std=gnu++20", "-std=gnu++14"];

pub fn drafts(subject: &Subject<'_>) -> Vec<Draft> {
    all(subject).unwrap_or_default()
}

fn all(subject: &Subject<'_>) -> Option<Vec<Draft>> {
    let repro = subject.lab.repro;
    let tool = &subject.lab.tool.as_ref()?.name;
    let (steps, texts) = (shell::parse(&repro.case.command)?, subject.texts()?);
    let ([step], [(path, text)]) = (&steps[..], &texts[..]) else { return None };
    let is_known = matches!(repro.report.signature.kind, Kind::InternalError | Kind::Hang);
    if !is_gcc(tool) || !is_known || !step.assignments.is_empty() || text.contains("dg-") {
        return None;
    }
    let mut flags = Vec::new();
    let mut is_cxx = tool.ends_with("++") || !(path.ends_with(".c") || path.ends_with(".i"));
    for one in arguments(&step.words[1..]) {
        match one.flag {
            "-x" => is_cxx = one.value.starts_with("c++"),
            "-c" | "-S" | "-w" => {}
            _ if one.purpose == Purpose::Output
                || (one.purpose == Purpose::Operand && path.ends_with(one.value.rsplit('/').next()?)) => {}
            _ => flags
                .extend(step.words.iter().filter(|word| one.span.contains(&word.span.start)).map(|word| &*word.text)),
        }
    }
    // Tcl would take a flag apart that the shell needs quotes for.
    if flags.iter().any(|flag| quote(flag) != *flag) {
        return None;
    }
    let needs_standard = is_cxx && !flags.iter().any(|flag| flag.starts_with("-std="));
    let standards = if needs_standard { &STANDARDS[..] } else { &[""] };
    let name = format!("{}.{}", repro.stem(), if is_cxx { "C" } else { "c" });
    // Any warning fails a test as an excess error, but the error that is expected may be made of one.
    let is_strict = flags.iter().any(|flag| flag.starts_with("-Werror") || *flag == "-pedantic-errors");
    let quiet = if is_strict { &[""][..] } else { &["-w", ""] };
    let choices = quiet.iter().flat_map(|quiet| standards.iter().map(move |standard| [*standard, *quiet]));
    let drafts = choices.map(|more| {
        let options: Vec<_> = flags.iter().copied().chain(more).filter(|flag| !flag.is_empty()).collect();
        draft(subject, &name, &options.join(" "), &with_final_newline(text))
    });
    Some(drafts.collect())
}

fn draft(subject: &Subject<'_>, name: &str, options: &str, body: &str) -> Draft {
    let report = &subject.lab.repro.report;
    let directive = |text: &str| format!("/* {{ {text} }} */\n");
    let mut head = directive("dg-do compile") + &directive(&format!("dg-options \"{options}\""));
    if let Some(seconds) = report.hang_seconds {
        head += &directive(&format!("dg-timeout {}", seconds.ceil()));
    }
    if subject.expects_error && options.contains("-Werror") {
        head += &directive("dg-prune-output \"warnings being treated as errors\"");
    }
    // The crash may come before the error. Line 0 stands for any line.
    let [tolerated, wanted] = ["dg-excess-errors \"the code is invalid\"", "dg-error \"\" \"\" { target *-*-* } 0"]
        .map(|text| if subject.expects_error { directive(text) } else { String::new() });
    let title = subject.title.replace("*/", "* /").replace("/*", "/ *").replace("dg-", "dg ");
    let confused =
        |selector| directive(&format!("dg-bogus \"confused by earlier errors\" \"\" {{ {selector} *-*-* }} 0"));
    // `dg-ice` excuses nothing that comes before the internal error's own line.
    let preamble = match subject.lab.repro.is_in_gcc_pass() {
        true if report.signature.errors.is_empty() => directive("dg-prune-output \"during .* pass\""),
        true => directive("dg-excess-errors \"part of the internal error\""),
        false => String::new(),
    };
    let (failing, passing) = match report.hang_seconds {
        Some(_) => (directive("dg-excess-errors \"does not finish\""), String::new()),
        None if title.starts_with("confused") => (confused("xfail"), confused("target")),
        None => (directive("dg-ice \"not fixed yet\"") + &preamble, String::new()),
    };
    Draft {
        runner: Runner::Dejagnu,
        name: name.into(),
        xfail: format!("/* Known bug: {title} */\n{head}{tolerated}{failing}\n{body}"),
        fixed: format!("/* Regression test for: {title} */\n{head}{wanted}{passing}\n{body}"),
        replay: Replay::Command(format!("\"${VARIABLE}\" {name} {options} -S -o /dev/null")),
    }
}
