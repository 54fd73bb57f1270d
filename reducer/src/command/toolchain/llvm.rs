//! LLVM's tools that read IR. They have no driver, and nothing to turn off.

use super::pipeline::Pipeline;
use super::{Family, Tool, tool_name};
use crate::command::arguments::{Purpose, arguments};
use crate::command::language::Language;
use crate::command::mentions::{Edit, edited};
use crate::command::shell;

/// How the flags of `mlir-opt` start that name no pass.
const SETTINGS: &[&str] =
    &["allow-", "split-input", "verify-", "mlir-", "no-implicit", "load-", "irdl-", "emit-bytecode", "debug", "log-"];

pub struct IrTool;

impl Tool for IrTool {}

impl Family for IrTool {
    fn claims(&self, name: &str) -> bool {
        reads_ir(name)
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
    let dropping = |is_dropped: &dyn Fn(&_) -> bool| -> Vec<Edit> {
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
