//! A crash in an LTO link, as one module of LLVM IR for `llc` or `opt`.

use std::path::PathBuf;

use super::lab::Lab;
use super::llvm::{pipeline_choices, sibling};
use super::repro::source;
use super::{Made, Variant};
use crate::case::Case;
use crate::command::invocation::{Invocation, StepRole};
use crate::command::line_of;
use crate::command::shell::quote;
use crate::command::toolchain::llvm::{BACK_END, OPTIMIZER};

const MERGED: &str = "merged.ll";
/// lld and the plugin for the GNU linkers both take the second. ThinLTO saves its modules beside the objects, which
/// without the first are temporary files.
const SAVES_MODULES: &str = "-save-temps -Wl,-plugin-opt=save-temps";
/// How the saved modules' names end, the latest stage first, and the pipeline that goes on from there.
const STAGES: [(&str, Option<&str>); 3] =
    [("precodegen.bc", None), ("import.bc", Some("thinlto")), ("internalize.bc", Some("lto"))];
/// ThinLTO saves a module for each object.
const MOST_MODULES: usize = 16;

/// `None` unless the command ends in a link by clang with `-flto`.
pub fn reduce(lab: &Lab<'_>) -> Option<Made<Variant>> {
    let line = &lab.repro.case.command;
    let invocation = Invocation::of(line);
    let link = invocation.blamed().filter(|step| step.role == StepRole::Link && line.contains(" -flto"))?;
    let end = link.words().last()?.span.end;
    let level = link.words().iter().rev().find_map(|word| word.text.strip_prefix("-O")?.parse::<u8>().ok());
    let saving = format!("{} {SAVES_MODULES}", &line[..end]);
    merged(lab, &link.program().text, &saving, level.unwrap_or(2).min(3)).transpose()
}

/// `None` if the link saved nothing, and so the crash came before it.
fn merged(lab: &Lab<'_>, clang: &str, saving: &str, level: u8) -> Made<Option<Variant>> {
    let saved = lab.ask(&format!("{{ {saving}\n}} > /dev/null 2>&1; find . -name '*.bc'")).unwrap_or_default();
    let mut outcome = Ok(None);
    for (ending, pipeline) in STAGES {
        for module in saved.lines().filter(|path| path.ends_with(ending)).take(MOST_MODULES) {
            let printing =
                format!("{saving}; {} {} -o {MERGED}", sibling(lab, clang, clang, "llvm-dis")?, quote(module));
            let Some(ir) = lab.product(&lab.repro.case.with_command(printing), MERGED)? else { continue };
            let tool = sibling(lab, clang, clang, if pipeline.is_some() { OPTIMIZER } else { BACK_END })?;
            let choices = match pipeline {
                Some(name) => pipeline_choices(lab, &tool, format!("-passes={name}<O{level}>")),
                None => {
                    ["static", "pic"].map(|it| vec![format!("-O{level}"), format!("-relocation-model={it}")]).into()
                }
            };
            for flags in choices {
                let command = format!("{tool} {} {MERGED}", line_of(&flags));
                let repro =
                    lab.repro.with_case(Case { command, workdir: PathBuf::new(), files: vec![source(MERGED, &ir)] });
                let lab = lab.with(&repro)?;
                if lab.crash(&repro.case)?.is_ok() {
                    return lab.reduced(None).map(Some);
                }
            }
            outcome = Err("Neither llc nor opt shows the same crash on the IR that the linker merges.".into());
        }
    }
    outcome
}
