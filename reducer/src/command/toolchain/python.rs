//! The Python interpreter, and the settings of the frameworks that run in it.

use super::Family;
use crate::command::invocation::StepRole;
use crate::command::shell::Word;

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

/// Where the script is in a command that runs one.
pub fn script(arguments: &[String]) -> Option<usize> {
    arguments.first().filter(|program| is_interpreter(program))?;
    let is_plain_flag = |word: &String| {
        word.strip_prefix('-')
            .is_some_and(|letters| !letters.is_empty() && letters.chars().all(|c| "bBOqsu".contains(c)))
    };
    let position = 1 + arguments[1..].iter().take_while(|word| is_plain_flag(word)).count();
    (!arguments.get(position)?.starts_with('-')).then_some(position)
}
