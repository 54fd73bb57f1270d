//! A crash in one of Triton's passes, as MLIR. Its wheels have no `triton-opt`, so its bindings run the pass.

use std::path::PathBuf;

use serde::Deserialize;

use super::lab::Lab;
use super::recorder::{Recording, record};
use super::repro::source;
use super::{Made, Variant};
use crate::case::{Case, File, Role};
use crate::crash::Kind;

const RECORDER: &str = include_str!("python/record_triton.py");
const DRIVER: &str = "run_pass.py";

#[derive(Deserialize)]
struct Pass {
    /// Python that adds the pass to `manager`.
    call: String,
    ir: String,
    /// Further arguments that this version's `run` takes.
    run: String,
}

pub fn reduce(lab: &Lab<'_>) -> Made<Variant> {
    let Recording { record: Pass { call, ir, run }, assignments, interpreter } =
        record(lab, RECORDER)?.ok_or("The crash is not in one of Triton's MLIR passes.")?;
    let driver = format!(
        "import sys\n\nfrom triton._C import libtriton\n\n\
         context = libtriton.ir.context()\n\
         for part in (\"ir\", \"nvidia\", \"amd\"):\n    getattr(libtriton, part).load_dialects(context)\n\
         module = libtriton.ir.parse_mlir_module(sys.argv[1], context)\n\
         manager = libtriton.ir.pass_manager(context)\n{call}\nmanager.run(module{run})\n"
    );
    let name = format!("{}.mlir", lab.repro.stem());
    let mut repro = lab.repro.with_case(Case {
        command: format!("{assignments}{interpreter} {DRIVER} {name}"),
        workdir: PathBuf::new(),
        files: vec![source(&name, ir), File { role: Role::Support { executable: false }, ..source(DRIVER, driver) }],
    });
    // An exception now comes up through the driver, where it would pass for a mistake in a script.
    let signature = &mut repro.report.signature;
    signature.patterns.retain(|pattern| !pattern.contains("\", line "));
    let is_exception = signature.kind == Kind::InternalError;
    let match_regex = is_exception.then(|| signature.patterns.last().cloned()).flatten();
    let lab = lab.with(&repro)?;
    lab.crash(&repro.case)?.map_err(|_| format!("`{call}` does not crash on the printed MLIR that it gets."))?;
    lab.reduced(match_regex)
}
