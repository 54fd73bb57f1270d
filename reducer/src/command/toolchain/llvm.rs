//! LLVM's tools that read IR. They have no driver, and nothing to turn off.

use super::pipeline::Pipeline;
use super::{Compiler, FailedCheck, Family, Project, tool_name};
use crate::command::arguments::{Purpose, arguments};
use crate::command::language::Language;
use crate::command::mentions::{LineEdit, edited};
use crate::command::shell;

/// How the flags of `mlir-opt` start that name no pass.
const SETTINGS: &[&str] =
    &["allow-", "split-input", "verify-", "mlir-", "no-implicit", "load-", "irdl-", "emit-bytecode", "debug", "log-"];

pub const OPTIMIZER: &str = "opt";
pub const BACK_END: &str = "llc";
/// Those that write MLIR's crash reproducers, the usual one first.
pub const REPRODUCING: [&str; 2] = ["mlir-opt", "triton-opt"];

pub struct IrTool;

impl Compiler for IrTool {}

impl Family for IrTool {
    fn claims(&self, name: &str) -> bool {
        reads_ir(name)
    }

    fn probe_for(&self, failed: FailedCheck<'_>) -> Option<&'static str> {
        failed.is_assertion.then_some("-debug-only=none /dev/null -o /dev/null")
    }

    fn project(&self, name: &str) -> Option<Project> {
        ([BACK_END, OPTIMIZER].contains(&name) || name.starts_with("mlir-")).then_some(Project::Llvm)
    }

    fn on_explorer(&self, name: &str, _: bool) -> Option<(&'static str, &'static str)> {
        match name {
            BACK_END => Some(("llvm", "llctrunk")),
            OPTIMIZER => Some(("llvm", "opttrunk")),
            _ => None,
        }
    }

    fn language(&self, program: &str) -> Option<Language> {
        Some(if matches!(tool_name(program), "llc" | "opt") { Language::Llvm } else { Language::Mlir })
    }
}

/// Each MLIR project has an `-opt` of its own.
pub fn reads_ir(name: &str) -> bool {
    matches!(name, "llc" | "opt" | "mlir-translate")
        || (name.ends_with("-opt") && !matches!(name, "spirv-opt" | "wasm-opt"))
}

/// A line that prints `program` of the same build as `known`, by its short name if the `PATH` has it. A command spelled
/// `known` as `written`.
pub fn sibling_query(written: &str, known: &str, program: &str) -> String {
    let suffix = written.rsplit_once(tool_name(written)).map_or("", |(_, suffix)| suffix);
    format!(
        r#"own=$(dirname "$(readlink -f "$(command -v {known})")")/{program}
        if [ "$(command -v {short})" -ef "$own" ]; then echo {short}; else [ -x "$own" ] && echo "$own"; fi"#,
        known = shell::quote(known),
        short = shell::quote(&format!("{program}{suffix}")),
    )
}

/// A line cut in two before its last pass.
pub struct Halves {
    /// Writes the IR that the last pass gets to `between`.
    pub before: String,
    /// Runs that pass on `input`.
    pub last: String,
}

/// `None` unless an optimizer ends the line, and something runs before its last pass.
pub fn cut_before_last_pass(line: &str, between: &str, input: &str) -> Option<Halves> {
    let steps = shell::skim(line);
    let step = steps.last()?;
    let (program, words) = step.words.split_first()?;
    let tool = Some(tool_name(&program.text)).filter(|tool| reads_ir(tool) && tool.ends_with("opt"))?;
    let arguments = arguments(words);
    let dropping = |is_dropped: &dyn Fn(&_) -> bool| -> Vec<LineEdit> {
        arguments
            .iter()
            .filter(|one| is_dropped(one))
            .map(|one| (one.span.start - 1..one.span.end, String::new()))
            .collect()
    };
    let (without_last, only_last, count) = match Pipeline::of(step) {
        Some(pipeline) => {
            let passes = pipeline.passes();
            let (last, earlier) = passes.split_last()?;
            (vec![pipeline.without(&[*last])], vec![pipeline.without(earlier)], passes.len())
        }
        None if tool == "opt" => return None,
        None => {
            let is_pass =
                |flag: &str| flag.len() > 2 && !SETTINGS.iter().any(|it| flag.trim_matches('-').starts_with(it));
            let mut passes = dropping(&|one| one.purpose == Purpose::Other && is_pass(one.flag));
            let count = passes.len();
            (vec![passes.pop()?], passes, count)
        }
    };
    if count < 2 && steps.len() < 2 {
        return None;
    }
    let outputs = dropping(&|one| one.purpose == Purpose::Output || one.flag == "-disable-output");
    let before = edited(&line[..step.span.end], without_last.into_iter().chain(outputs));
    let inputs = dropping(&|one| {
        one.flag == "-" || one.purpose == Purpose::Operand && crate::command::is_source(one.value.as_ref())
    });
    let last = edited(&line[..words.last()?.span.end], only_last.into_iter().chain(inputs));
    Some(Halves {
        before: format!("{before}{} -o {between}", if tool == "opt" { " -S" } else { "" }),
        last: format!("{} {}", &last[step.span.start..], shell::quote(input)),
    })
}

/// Flags of `clang -cc1` whose value `llc` takes under another name.
const CODE_FLAGS: [(&str, &str); 5] = [
    ("-triple", "-mtriple"),
    ("-target-cpu", "-mcpu"),
    ("-target-feature", "-mattr"),
    ("-target-abi", "-target-abi"),
    ("-mrelocation-model", "-relocation-model"),
];

/// The flags with which `program` does what the `job` of clang did, and apart from them its `-O` level.
pub fn flags_like(job: &[String], program: &str) -> (Vec<String>, String) {
    let values = |flag: &'static str| job.windows(2).filter(move |pair| pair[0] == flag).map(|pair| &pair[1]);
    let level = job.iter().rev().find_map(|word| word.strip_prefix("-O")).unwrap_or("0");
    let level = match level {
        "fast" | "4" => "3",
        "" | "g" => "1",
        "s" | "z" if program == BACK_END => "2",
        level => level,
    };
    let renamed = CODE_FLAGS.iter().flat_map(|(own, theirs)| values(own).map(move |value| format!("{theirs}={value}")));
    (renamed.chain(values("-mllvm").cloned()).collect(), format!("-O{level}"))
}
