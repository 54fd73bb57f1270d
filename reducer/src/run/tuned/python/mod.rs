//! Starts Python once with the script's imports loaded, and forks it for each candidate.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use crate::case::Case;
use crate::run::environment::SERVES_ITSELF;
use crate::run::program::Program;
use crate::syntax::imports::imports;
use crate::syntax::language::Language;

const SERVER: &str = include_str!("serve.py");

/// The installed modules that the sources import. A local one changes, so each run loads it anew.
pub fn installed_imports(case: &Case) -> Vec<String> {
    let parts = case.files.iter().flat_map(|file| file.path.iter()).filter_map(|part| part.to_str());
    let local: BTreeSet<_> = parts.map(|part| part.trim_end_matches(".py")).chain([""]).collect();
    let sources = case.files.iter().filter(|file| Language::named_by(&file.path) == Some(Language::Python));
    let mut modules: Vec<_> = sources.flat_map(|file| imports(&file.bytes)).collect();
    modules.retain(|module| module.split('.').next().is_some_and(|package| !local.contains(package)));
    // PyTorch loads its compiler at the first call.
    let compiles = case.files.iter().any(|file| file.bytes.contains_str("torch.compile"));
    modules.extend(compiles.then(|| "torch._dynamo".into()));
    modules
}

/// Makes `program`, whose argument at `script` is a Python script, serve runs of it.
pub fn serve(program: &mut Program, script: usize, modules: &[String]) {
    program.arguments.splice(script..script, ["-c".into(), SERVER.into(), modules.join(",")]);
    // The name of `shim/trigger.c`.
    program.variables.push((SERVES_ITSELF.into(), "1".into()));
}
