//! The Python interpreter, and the settings of the frameworks that run in it.

use super::Family;
use crate::command::invocation::StepRole;
use crate::command::mentions::edited;
use crate::command::shell::{self, Command, Word};

/// Variables that name a framework's disk cache. A cached kernel is not compiled, which would hide
/// a crash, so each points at a folder that is emptied after every run.
pub const CACHE_FOLDERS: [&str; 8] = [
    "TRITON_HOME",
    "TRITON_CACHE_DIR",
    "TI_OFFLINE_CACHE_FILE_PATH",
    "POCL_CACHE_DIR",
    "NUMBA_CACHE_DIR",
    "CUPY_CACHE_DIR",
    "CUDA_CACHE_PATH",
    "TORCHINDUCTOR_CACHE_DIR",
];

pub const SETTINGS: [(&str, &str); 8] = [
    // JAX and TensorFlow would each take most of a GPU's memory at their start.
    ("XLA_PYTHON_CLIENT_PREALLOCATE", "false"),
    ("TF_FORCE_GPU_ALLOW_GROWTH", "true"),
    // Taichi asks its makers' server for the latest version, and sends an id.
    ("TI_SKIP_VERSION_CHECK", "ON"),
    ("HF_HUB_OFFLINE", "1"),
    ("DO_NOT_TRACK", "1"),
    ("PYOPENCL_NO_CACHE", "1"),
    // A module's bytecode is trusted if its size and its time in seconds are the same.
    ("PYTHONDONTWRITEBYTECODE", "1"),
    // A signal then tells which lines of the script were running.
    ("PYTHONFAULTHANDLER", "1"),
];

/// A framework hands out pieces of large blocks, which hides an overrun from a sanitizer.
pub const UNPOOLED_MEMORY: &str = "PYTORCH_NO_CUDA_MEMORY_CACHING=1 XLA_PYTHON_CLIENT_ALLOCATOR=platform ";

pub struct Python;

impl Family for Python {
    fn claims(&self, name: &str) -> bool {
        is_interpreter(name)
    }

    fn role(&self, _arguments: &[Word]) -> StepRole {
        StepRole::Run
    }
}

/// What a virtual environment or a system calls it, the plainest first.
pub const NAMES: [&str; 2] = ["python", "python3"];

pub fn is_in(line: &str) -> bool {
    line.contains(NAMES[0]) || line.contains("pytest")
}

pub fn is_interpreter(program: &str) -> bool {
    let version = super::tool_name(program).strip_prefix("python");
    version.is_some_and(|version| version.chars().all(|c| c.is_ascii_digit() || c == '.'))
}

/// Where the script is in a command that runs one, perhaps under the GPU's sanitizer.
pub fn script(arguments: &[String]) -> Option<usize> {
    let interpreter = arguments.iter().position(|word| is_interpreter(word));
    let after = 1 + interpreter.filter(|&at| at == 0 || super::nvcc::is_sanitizer(arguments))?;
    let is_plain_flag = |word: &String| {
        word.strip_prefix('-')
            .is_some_and(|letters| !letters.is_empty() && letters.chars().all(|c| "bBOqsu".contains(c)))
    };
    let position = after + arguments[after..].iter().take_while(|word| is_plain_flag(word)).count();
    (!arguments.get(position)?.starts_with('-')).then_some(position)
}

/// The step of `line` that runs a script, and the word that names the script.
pub fn script_step(line: &str) -> Option<(Command, Word)> {
    shell::skim(line).into_iter().find_map(|step| {
        let words = Vec::from_iter(step.words.iter().map(|word| word.text.clone()));
        let script = step.words[script(&words)?].clone();
        Some((step, script))
    })
}

/// `line`, with `code` run ahead of its `script`.
pub fn after_code(line: &str, script: &Word, code: &str) -> String {
    const THEN_THE_SCRIPT: &str = "
import os, runpy, sys
del sys.argv[0]
sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
runpy.run_path(sys.argv[0], run_name='__main__')";
    let start = script.span.start;
    edited(line, [(start..start, format!("-c {} ", shell::quote(&format!("{code}{THEN_THE_SCRIPT}"))))])
}
