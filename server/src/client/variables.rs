//! The environment variables that travel with a command. CI keeps its secrets among the others.

use std::collections::BTreeMap;
use std::env;

use anyhow::{Context, Result, ensure};

const COMPILERS: [&str; 12] = [
    "CCC_OVERRIDE_OPTIONS",
    "HIPCC_COMPILE_FLAGS_APPEND",
    "HIP_PLATFORM",
    "HL_JIT_TARGET",
    "HL_TARGET",
    "MALLOC_CHECK_",
    "MALLOC_PERTURB_",
    "NVCC_APPEND_FLAGS",
    "NVCC_PREPEND_FLAGS",
    "OMP_NUM_THREADS",
    "SOURCE_DATE_EPOCH",
    "XLA_FLAGS",
];
const SANITIZERS: [&str; 6] =
    ["ASAN_OPTIONS", "HWASAN_OPTIONS", "LSAN_OPTIONS", "MSAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"];
const PYTHON: [&str; 5] = ["PYTHONHASHSEED", "PYTHONOPTIMIZE", "TI_ARCH", "TRITON_OVERRIDE_ARCH", "POCL_DEVICES"];
/// Frameworks have too many settings to list. Only a switch is sure to be no secret.
const SWITCH_PREFIXES: [&str; 7] = ["DISABLE_LLVM_", "MLIR_", "NUMBA_", "POCL_", "TI_", "TORCHINDUCTOR_", "TRITON_"];

/// Those that are known to matter, and the `named` ones.
pub fn chosen(named: &[String]) -> Result<BTreeMap<String, String>> {
    let all = env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    let mut chosen: BTreeMap<_, _> =
        all.filter_map(|(name, value)| Some((name.clone(), portable(&name, value)?))).collect();
    for text in named {
        let (name, value) =
            text.split_once('=').map_or((&**text, env::var(text).ok()), |(name, it)| (name, Some(it.into())));
        ensure!(name != super::TOKEN, "{name} is never handed to a command.\nLeave out --env {name}.");
        chosen.insert(
            name.into(),
            value.with_context(|| format!("{name} is not set.\nSet it, or give --env {name}=VALUE."))?,
        );
    }
    Ok(chosen)
}

/// Whether a crash may depend on it.
pub fn matters(name: &str, value: &str) -> bool {
    portable(name, value.into()).is_some()
}

fn portable(name: &str, value: String) -> Option<String> {
    let is_switch = matches!(&*value.to_lowercase(), "true" | "false" | "on" | "off") || value.parse::<u8>().is_ok();
    let value = if SANITIZERS.contains(&name) {
        // A worker has no such file, and a report must not go to one.
        let names_file = |option: &str| ["/", "suppressions=", "_path="].iter().any(|sign| option.contains(sign));
        value
            .split([':', ' ', ','])
            .filter(|option| option.contains('=') && !names_file(option))
            .collect::<Vec<_>>()
            .join(":")
    } else {
        let is_known = COMPILERS.contains(&name) || PYTHON.contains(&name);
        (is_known || is_switch && SWITCH_PREFIXES.iter().any(|prefix| name.starts_with(prefix))).then_some(value)?
    };
    (!value.is_empty()).then_some(value)
}
