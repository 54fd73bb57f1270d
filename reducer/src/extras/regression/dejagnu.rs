//! A test for gcc's own suite, whose `gcc-dg.exp` adds `dg-ice` and `dg-timeout` to DejaGnu.

use super::program::{Program, flags_of};
use super::{Rerun, Subject, Unchecked, with_final_newline};
use crate::command::shell;
use crate::command::toolchain::gcc::is_gcc;
use crate::crash::Kind;
use crate::extras::Runner;
use crate::extras::tool::VARIABLE;

/// Unless a C++ test names a standard, the suite runs it under several, and not all need crash.
const STANDARDS: [&str; 3] = ["-std=gnu++17", "-std=gnu++20", "-std=gnu++14"];

pub fn drafts(subject: &Subject<'_>) -> Vec<Unchecked> {
    let is_for_gcc = subject.lab.tool.as_ref().is_some_and(|tool| is_gcc(&tool.name));
    let write = if subject.lab.repro.report.comparison.is_some() { running } else { compiling };
    is_for_gcc.then(|| write(subject)).flatten().unwrap_or_default()
}

fn running(subject: &Subject<'_>) -> Option<Vec<Unchecked>> {
    let program = Program::of(subject).filter(|program| !program.text.contains("dg-"))?;
    let Program { text, flags, output, fails, .. } = &program;
    let name = format!("{}.{}", subject.lab.repro.stem(), if program.is_cxx { "C" } else { "c" });
    // Escapes keep Tcl and the comment out of it. A terminal may stand between, and add to each line's end.
    let pattern = String::from_iter(output.trim_end().chars().map(|letter| match letter {
        '\n' => r"\r*\n".into(),
        _ if letter.is_ascii_alphanumeric() || " =:,_".contains(letter) => letter.to_string(),
        _ => format!(r"\u{:04x}", u32::from(letter)),
    }));
    let prints = |selector| directive(&format!(r"dg-output {{^{pattern}\s*$}}{selector}"));
    let failing =
        if *fails { directive("dg-xfail-run-if \"not fixed yet\" { *-*-* }") } else { prints(" { xfail *-*-* }") };
    let (title, passing) = (&subject.title, prints(""));
    let drafts = standards(program.is_cxx, flags).iter().map(|standard| {
        let options = format!("{flags} {standard}");
        let head = directive("dg-do run") + &directive(&format!("dg-options \"{}\"", options.trim_end()));
        Unchecked {
            runner: Runner::Dejagnu,
            name: name.clone(),
            xfail: format!("/* Known bug: {title} */\n{head}{failing}\n{text}"),
            fixed: format!("/* Regression test for: {title} */\n{head}{passing}\n{text}"),
            replay: program.replay(&name, standard),
        }
    });
    output.is_ascii().then(|| drafts.collect())
}

fn standards(is_cxx: bool, flags: &str) -> &'static [&'static str] {
    if is_cxx && !flags.contains("-std=") { &STANDARDS } else { &[""] }
}

fn directive(text: &str) -> String {
    format!("/* {{ {text} }} */\n")
}

fn compiling(subject: &Subject<'_>) -> Option<Vec<Unchecked>> {
    let repro = subject.lab.repro;
    let tool = &subject.lab.tool.as_ref()?.name;
    let (steps, texts) = (shell::parse(&repro.case.command)?, subject.texts()?);
    let ([step], [(path, text)]) = (&steps[..], &texts[..]) else { return None };
    let is_known = matches!(repro.report.signature.kind, Kind::InternalError | Kind::Hang);
    if !is_known || !step.assignments.is_empty() || text.contains("dg-") {
        return None;
    }
    let (flags, is_cxx) = flags_of(step, path, tool)?;
    let standards = standards(is_cxx, &flags.join(" "));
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

fn draft(subject: &Subject<'_>, name: &str, options: &str, body: &str) -> Unchecked {
    let report = &subject.lab.repro.report;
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
    Unchecked {
        runner: Runner::Dejagnu,
        name: name.into(),
        xfail: format!("/* Known bug: {title} */\n{head}{tolerated}{failing}\n{body}"),
        fixed: format!("/* Regression test for: {title} */\n{head}{wanted}{passing}\n{body}"),
        replay: Rerun::Command(format!("\"${VARIABLE}\" {name} {options} -S -o /dev/null")),
    }
}
