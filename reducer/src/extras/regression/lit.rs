//! A lit test, for clang, LLVM and MLIR.

use std::path::Path;

use super::program::Program;
use super::{Rerun, Subject, Unchecked, with_final_newline};
use crate::case::paths::normalize;
use crate::command::arguments::{Purpose, arguments};
use crate::command::mentions::{LineEdit, edited, mentions};
use crate::command::shell::{self, Command, quote};
use crate::command::toolchain::clang::is_clang;
use crate::command::toolchain::llvm::reads_ir;
use crate::command::toolchain::{family, tool_name};
use crate::crash::Kind;
use crate::extras::Runner;
use crate::extras::repro::comment_mark;
use crate::extras::tool::VARIABLE;

/// Stands for the `%` of a substitution while the command's own are doubled.
const PERCENT: char = '\u{1}';
/// lit acts on these wherever they are in the file.
const KEYWORDS: [&str; 6] = ["RUN:", "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "DEFINE:", "ALLOW_RETRIES:"];

pub fn drafts(subject: &Subject<'_>) -> Vec<Unchecked> {
    match subject.lab.repro.report.comparison {
        Some(_) => running(subject).into_iter().collect(),
        None => [in_place(subject), split(subject)].into_iter().flatten().collect(),
    }
}

/// Builds a program, runs it, and checks all that it prints.
fn running(subject: &Subject<'_>) -> Option<Unchecked> {
    const CHECK: &str = "FileCheck %s --allow-empty --match-full-lines --implicit-check-not='{{.}}'";
    let tool = subject.lab.tool.as_ref().filter(|tool| is_clang(&tool.name))?;
    let program = Program::of(subject).filter(|it| !has_keyword(&it.text) && !has_keyword(&it.output))?;
    // FileCheck sees no difference in white space.
    let actual = &subject.lab.repro.report.comparison.as_ref()?.actual.output;
    let is_seen = program.fails || !actual.split_whitespace().eq(program.output.split_whitespace());
    // A backslash would carry the comment on into the next line.
    if !is_seen || program.output.contains(['\\', '\r', '\0']) {
        return None;
    }
    let name = format!("{}.{}", subject.lab.repro.stem(), if program.is_cxx { "cpp" } else { "c" });
    let clang = if tool.name.ends_with("++") { "%clangxx" } else { "%clang" };
    let lines = [format!("{clang} %s {} -o %t", program.flags.replace('%', "%%")), format!("%t | {CHECK}")];
    let printed = program.output.lines().filter(|line| !line.trim().is_empty());
    let checks = String::from_iter(printed.map(|line| format!("// CHECK{{LITERAL}}: {line}\n")));
    let draft = draft(subject, name.clone(), &lines, &program.text, program.replay(&name, ""))?;
    Some(Unchecked { xfail: draft.xfail + &checks, fixed: draft.fixed + &checks, ..draft })
}

fn has_keyword(text: &str) -> bool {
    KEYWORDS.iter().chain(&["CHECK"]).any(|word| text.contains(word))
}

/// One source and one step: the test is the source.
fn in_place(subject: &Subject<'_>) -> Option<Unchecked> {
    let case = &subject.lab.repro.case;
    let (steps, texts) = (shell::parse(&case.command)?, subject.texts()?);
    let ([step], [(path, text)]) = (&steps[..], &texts[..]) else { return None };
    let input =
        mentions(&case.command, &case.workdir).into_iter().find(|one| normalize(&one.joined()) == Path::new(path))?;
    let name = name(subject, path);
    let has_output = arguments(&step.words[1..]).iter().any(|one| one.flag == "-o" && one.purpose == Purpose::Output);
    let is_quiet = step.words.iter().any(|word| matches!(&*word.text, "-fsyntax-only" | "-disable-output"));
    let output = if has_output || is_quiet { "" } else { " -o /dev/null" };
    let line = run_line(subject, &steps, vec![(input.span.clone(), format!("{PERCENT}s"))], output)?;
    let open = [(step.words[0].span.clone(), format!("\"${VARIABLE}\"")), (input.span, name.clone())];
    let replay = Rerun::Command(edited(&case.command[..step.span.end], open) + output);
    draft(subject, name, &[line], &with_final_newline(text), replay)
}

/// Anything else is unpacked by `split-file`.
fn split(subject: &Subject<'_>) -> Option<Unchecked> {
    let case = &subject.lab.repro.case;
    let texts = subject.texts().filter(|texts| !texts.iter().any(|(_, text)| text.contains("--- ")))?;
    let name = name(subject, texts.first()?.0);
    let folder = match case.workdir.to_str()? {
        "" => "cd %t".into(),
        folder => format!("mkdir -p %t/{0} && cd %t/{0}", quote(folder).replace('%', "%%")),
    };
    let lines = [
        format!("rm -rf %t && split-file %s %t && {folder}"),
        run_line(subject, &shell::parse(&case.command)?, Vec::new(), "")?,
    ];
    let parts = texts
        .iter()
        .map(|(path, text)| format!("{}--- {path}\n{}", comment_mark(name.as_ref()), with_final_newline(text)));
    let body: String = parts.collect();
    draft(subject, name, &lines, &body, Rerun::Unpacked)
}

/// The command as lit spells it. `None` if it has a program that LLVM's suites do not.
fn run_line(subject: &Subject<'_>, steps: &[Command], mut edits: Vec<LineEdit>, output: &str) -> Option<String> {
    let repro = subject.lab.repro;
    let mut marks = String::new();
    if let Some(seconds) = repro.report.hang_seconds {
        marks += &format!("timeout {seconds} ");
    }
    if subject.expects_error {
        marks.insert_str(0, "not ");
    }
    for (position, step) in steps.iter().enumerate() {
        let program = step.words.first()?;
        let substitution = family(&program.text).and_then(|family| family.in_lit(&step.words));
        let (spelling, end) = match (tool_name(&program.text), substitution) {
            (_, Some((name, words))) => (name.replace('%', &PERCENT.to_string()), step.words[words - 1].span.end),
            (name, _) if reads_ir(name) || name.starts_with("llvm-") => (name.into(), program.span.end),
            _ => return None,
        };
        let assignments = &repro.case.command[step.span.start..program.span.start];
        let env = if assignments.is_empty() { "" } else { "env " };
        let marks = if position + 1 == steps.len() { &marks } else { "" };
        edits.push((step.span.start..end, format!("{env}{assignments}{marks}{spelling}")));
    }
    let line = edited(&repro.case.command[..steps.last()?.span.end], edits) + output;
    let check = if subject.expects_error { " 2>&1 | FileCheck %s" } else { "" };
    (!line.contains('\n')).then(|| line.replace('%', "%%").replace(PERCENT, "%") + check)
}

fn draft(subject: &Subject<'_>, name: String, lines: &[String], body: &str, replay: Rerun) -> Option<Unchecked> {
    let (mark, signature) = (comment_mark(name.as_ref()), &subject.lab.repro.report.signature);
    let is_printed_crash = !matches!(signature.kind, Kind::Match | Kind::Test);
    if !is_printed_crash || subject.lab.repro.report.rate.is_some() || has_keyword(body) {
        return None;
    }
    let runs: String = lines.iter().map(|line| format!("{mark} RUN: {line}\n")).collect();
    // After a crash too, clang's driver ends as it does after an error.
    let no_crash = format!("{mark} CHECK-NOT: PLEASE submit a bug report\n");
    let checks =
        if subject.expects_error { format!("{no_crash}{mark} CHECK: error:\n{no_crash}") } else { String::new() };
    let title = if has_keyword(&subject.title) { "see the bug report" } else { &subject.title };
    let asserts = if signature.kind == Kind::Assertion { format!("{mark} REQUIRES: asserts\n") } else { String::new() };
    Some(Unchecked {
        runner: Runner::Lit,
        xfail: format!("{runs}{asserts}{mark} XFAIL: *\n{checks}\n{mark} Known bug: {title}\n\n{body}"),
        fixed: format!("{runs}{checks}\n{mark} Regression test for: {title}\n\n{body}"),
        name,
        replay,
    })
}

/// With an ending that LLVM's suites look for.
fn name(subject: &Subject<'_>, path: &str) -> String {
    let ending = match Path::new(path).extension().and_then(|ending| ending.to_str()).unwrap_or_default() {
        "cc" | "cxx" | "c++" | "ii" | "C" => "cpp",
        "cui" => "cu",
        "hipi" => "hip",
        "ttir" | "ttgir" => "mlir",
        known @ ("c" | "i" | "cpp" | "cppm" | "cu" | "hip" | "cl" | "clcpp" | "hlsl" | "ll" | "mir" | "mlir") => known,
        _ => "test",
    };
    format!("{}.{ending}", subject.lab.repro.stem())
}
