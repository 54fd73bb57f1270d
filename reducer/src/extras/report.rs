//! The bug report. It only puts into words what was run.

use std::path::Path;

use bstr::ByteSlice;
use regex::Regex;

use super::tool::Tool;
use super::{Extra, Extras, Repro, Variant, Version, versions};
use crate::command::shell::quote;
use crate::command::toolchain::tool_name;
use crate::crash::Kind;
use crate::engine::Validity;

const TITLE_CHARS: usize = 160;
/// A named frame below these says little about the bug.
const TELLING_FRAMES: usize = 5;

pub fn markdown(repro: &Repro, extras: &Extras) -> String {
    format!("# {}\n\n{}\n", without_homes(&title(repro, extras)), sections(repro, extras).join("\n\n"))
}

/// The summary, then each heading with its text.
pub fn sections(repro: &Repro, extras: &Extras) -> Vec<String> {
    let Extras { transcript, .. } = extras;
    let mut parts = vec![summary(repro, extras), "## Environment".into()];
    parts.push(transcript.environment.iter().map(|line| format!("- {}", code(line))).collect::<Vec<_>>().join("\n"));

    parts.push("## To reproduce".into());
    let is_small = repro.check_size().is_ok();
    parts.extend(repro.case.files.iter().map(|file| {
        let name = file.path.to_string_lossy();
        match file.bytes.to_str().ok().filter(|text| is_small && !text.contains('\0')) {
            Some(text) => listing(&name, text),
            None => format!("{} is attached.", code(&name)),
        }
    }));
    match &transcript.test_script {
        Some(script) => {
            parts.extend([listing(&script.name, &script.text), fenced("sh", &quote(&format!("./{}", script.name)))]);
        }
        None => parts.push(fenced("sh", &repro.typed_command())),
    }
    if let Some(comparison) = &repro.report.comparison {
        parts.extend([
            "The reference, which gives the expected answer:".into(),
            fenced("sh", &repro.typed(&comparison.reference)),
        ]);
        for (heading, output) in comparison.sides() {
            parts.push(format!("## {heading}"));
            let printed = super::transcript::excerpt(output.as_bytes());
            parts.push(if printed.is_empty() { "It prints nothing.".into() } else { fenced("text", &printed) });
        }
    }
    if let Ok(cause) = extras.cause.made() {
        parts.extend(["## Cause".into(), cause.sentences().join(" ")]);
    }
    if !transcript.output.is_empty() {
        parts.extend(["## Output".into(), fenced("text", &transcript.output)]);
    }
    if let Some(stack) = &transcript.stack {
        parts.extend(["## Stack".into(), fenced("text", stack)]);
    }
    if let Some(rows) = extras.versions.made().ok().filter(|rows| rows.len() > 1) {
        parts.extend(["## Versions".into(), table(rows).trim_end().into()]);
    }
    if let Some(Extra::Made(releases)) = &extras.releases {
        parts.extend(["## Releases".into(), releases.sentence(), table(&releases.tried).trim_end().into()]);
    }
    for (heading, variant) in
        [("## The same crash from IR", &extras.ir), ("## The same crash without Python", &extras.host)]
    {
        if let Ok(Variant { files, command, .. }) = variant.made() {
            parts.push(heading.into());
            parts.extend(files.iter().map(|file| listing(&file.name, &file.text)));
            parts.push(fenced("sh", command));
        }
    }
    parts.chunk_by(|_, next| !next.starts_with("## ")).map(|section| without_homes(&section.join("\n\n"))).collect()
}

/// The tool and its version, unless the crash is in a program that it built.
pub fn title(repro: &Repro, extras: &Extras) -> String {
    if repro.report.signature.kind == Kind::Test {
        let names: Vec<_> = repro.report.files.iter().map(|name| code(name)).collect();
        return format!("A test script finds a problem with {}", names.join(", "));
    }
    let full = &repro.report.signature.title;
    let crash = match full.char_indices().nth(TITLE_CHARS) {
        Some((end, _)) => code(&format!("{}…", full[..end].rsplit_once(' ').map_or(&full[..end], |(start, _)| start))),
        None => code(full),
    };
    let tool = Tool::of(&repro.case.command).filter(|tool| !tool.builds || repro.report.comparison.is_some());
    let Some((tool, version)) = tool.zip(extras.transcript.environment.first()) else { return crash };
    let name = match &extras.transcript.child {
        Some(child) => tool_name(child),
        None if tool.is_python() => version.split(' ').next().unwrap_or_default(),
        None => &tool.name,
    };
    let name = name.replace(|letter: char| !letter.is_alphanumeric() && !"+-.".contains(letter), " ");
    let is_vague = repro.report.signature.stack.is_some() && !full.contains(" in ") && !full.contains(['@', '`']);
    let hint = hint(&tool, extras.transcript.stack.as_deref()).filter(|_| is_vague).unwrap_or_default();
    format!("{}: {crash}{hint}", format!("{name} {}", versions::number(version)).trim())
}

/// What tells one bare "Segmentation fault" from the next: a function, a library, or the flags.
fn hint(tool: &Tool, stack: Option<&str>) -> Option<String> {
    let frames = stack.into_iter().flat_map(str::lines).take(TELLING_FRAMES);
    let frames: Vec<_> = frames.filter_map(|line| line.split_once(' ')?.1.split_once('(')).collect();
    let own = || frames.iter().filter(|(_, place)| !place.contains("libc.so"));
    if let Some((function, _)) = own().find(|(function, _)| !function.is_empty()) {
        return Some(format!(" under {}", code(function.trim())));
    }
    match own().next().and_then(|(_, place)| place.split_once('+')).filter(|(module, _)| module.contains(".so")) {
        Some((library, _)) => Some(format!(" in {}", code(library))),
        None => Some(tool.flags.join(" "))
            .filter(|flags| (1..TITLE_CHARS / 2).contains(&flags.len()))
            .map(|flags| format!(" with {}", code(&flags))),
    }
}

fn summary(repro: &Repro, extras: &Extras) -> String {
    let report = &repro.report;
    let mut text = match (report.signature.kind, report.hang_seconds) {
        (_, Some(seconds)) => format!("The command below hangs: it is still running after {seconds} s."),
        (Kind::Sanitizer | Kind::Valgrind, _) => "The program below has the fault that its output reports.".into(),
        (Kind::WrongResult, _) => "The command below gives another answer than its reference.".into(),
        (Kind::Test, _) => "The script below exits 0 as long as the problem shows.".into(),
        (Kind::Match, _) => "The command below shows the problem.".into(),
        _ if repro.is_invalid() => "The command below crashes after it has reported an error in the input.".into(),
        _ => "The command below crashes.".into(),
    };
    if let Some(rate) = report.rate.filter(|rate| rate.is_flaky()) {
        text += &format!(" It showed in {} of {} runs.", rate.crashes, rate.runs);
    }
    if let Some(row) = extras.fixed_in() {
        text += &format!(" Version {} is fine.", versions::number(&row.version));
    } else if let Some(row) = extras.versions.made().ok().and_then(|rows| versions::after_last_crash(rows).last())
        && versions::diagnoses(row)
    {
        text += &format!(" Version {} reports an error instead.", versions::number(&row.version));
    }
    if let Some(validity) = report.validity.as_ref().filter(|_| !repro.is_invalid()) {
        text += &match validity {
            Validity::Valid { accepted_by } => format!(" The code is valid: accepted by {}.", code(accepted_by)),
            Validity::InvalidFromTheStart => " The code was invalid from the start.".into(),
            Validity::NotChecked { remedy } if report.comparison.is_some() => {
                format!(" The code may have undefined behaviour: {remedy}.")
            }
            Validity::NotChecked { .. } => " Whether the code is valid was not checked.".to_owned(),
        };
    }
    text + " The input was reduced automatically from a larger one, with Pith."
}

pub fn table(rows: &[Version]) -> String {
    let rows = rows.iter().map(|Version { version, program, verdict, detail }| {
        // Two builds of one version differ only in where they are.
        let has_twin = rows.iter().filter(|row| row.version == *version).count() > 1;
        let place = if has_twin { format!(" at {}", cell(program)) } else { String::new() };
        let detail = detail.as_ref().map_or_else(String::new, |detail| format!(": {}", cell(detail)));
        format!("| {}{place} | {}{detail} |\n", cell(version), verdict.name())
    });
    without_homes(&format!("| Version | Result |\n|---|---|\n{}", rows.collect::<String>()))
}

pub fn listing(name: &str, text: &str) -> String {
    let language = match Path::new(name).extension().and_then(|ending| ending.to_str()).unwrap_or_default() {
        "c" | "i" | "h" => "c",
        "cl" => "opencl",
        "cu" | "hip" => "cuda",
        "py" => "python",
        "sh" => "sh",
        "ll" => "llvm",
        "mlir" | "ttir" | "ttgir" => "mlir",
        ending if crate::syntax::language::GLSL_EXTENSIONS.contains(&ending) => "glsl",
        "cc" | "cpp" | "cxx" | "ii" | "hpp" | "hh" | "cuh" => "cpp",
        "f90" | "F90" | "f" | "F" => "fortran",
        "rs" => "rust",
        ending @ ("wgsl" | "hlsl" | "metal") => ending,
        _ => "text",
    };
    format!("{}:\n\n{}", code(name), fenced(language, text))
}

/// More backticks than any run in `text` has.
fn backticks(text: &str, least: usize) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

pub fn fenced(language: &str, text: &str) -> String {
    format!("{0}{language}\n{1}\n{0}", backticks(text, 3), text.trim_end_matches('\n'))
}

pub fn code(text: &str) -> String {
    let space = if text.contains('`') { " " } else { "" };
    format!("{0}{space}{1}{space}{0}", backticks(text, 1), text.replace(char::is_control, " "))
}

/// [`code`] for a table.
pub fn cell(text: &str) -> String {
    code(text).replace('|', r"\|")
}

/// A path starts after a blank, punctuation, or a flag such as `-I`.
pub fn without_homes(text: &str) -> String {
    let own = std::env::var("HOME")
        .ok()
        .map(|home| regex::escape(home.trim_end_matches('/')))
        .filter(|home| !home.is_empty());
    let homes = own.into_iter().chain([r"/(?:home|Users)/[\w.@-]+|/root".into()]).collect::<Vec<_>>().join("|");
    let home = Regex::new(&format!(r"(^|[^\w./-]|\s-\w+)(?:{homes})(/|[^\w.-]|$)")).expect("the path is escaped");
    home.replace_all(text, "$1~$2").into()
}
