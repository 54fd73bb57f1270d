//! Which programs are compilers, and which of a command's is the one that crashes.

use super::driver::{self, is_driver};
use super::launcher::past_launchers;
use super::{llvm, python, tool_name};
use crate::command::shell::{Command, Word};

/// Besides the drivers in the style of gcc and the tools that read LLVM IR or MLIR.
#[rustfmt::skip]
const COMPILERS: [&str; 13] = [
    "nvcc", "ptxas", "hipcc", "icx", "icpx", "gfortran", "flang", "glslc", "glslang", "glslangValidator", "spirv-opt",
    "dxc", "naga",
];

/// These only set the scene for a tool, or pass its output on.
#[rustfmt::skip]
const BYSTANDERS: [&str; 20] = [
    "cd", "export", "set", "ulimit", "true", "test", "[", "exit", "echo", "cat", "tee", "head", "tail", "grep", "sed",
    "rm", "mkdir", "cp", "mv", "FileCheck",
];

/// Whether `program` is worth listing to users. A compiler's aliases, `cc` and those with a target, are not.
pub fn is_listed(program: &str) -> bool {
    let name = tool_name(program);
    let is_alias = is_driver(&[name.into()]) && (!driver::NAMES.contains(&name) || matches!(name, "cc" | "c++"));
    (is_compiler(name) && !is_alias) || name == "python3"
}

pub fn is_compiler(program: &str) -> bool {
    let name = tool_name(program);
    is_driver(&[name.into()]) || llvm::reads_ir(name) || COMPILERS.contains(&name)
}

/// The programs that do the work of `steps`, in order.
pub fn working(steps: &[Command]) -> impl DoubleEndedIterator<Item = &Word> {
    steps.iter().filter_map(|step| watched(past_launchers(&step.words))).filter(|it| !BYSTANDERS.contains(&&*it.text))
}

/// The last compiler or interpreter, or else the last program that is not the case's own. The steps before it
/// only make its input.
pub fn blamed(steps: &[Command]) -> Option<&Word> {
    let installed = || working(steps).filter(|word| is_installed(word));
    installed().rfind(|word| is_compiler(&word.text) || python::is_interpreter(&word.text)).or(installed().next_back())
}

pub fn is_installed(program: &Word) -> bool {
    !program.text.contains('/') || program.text.starts_with(['/', '~', '$'])
}

/// The program of `words`, or the one that Valgrind runs.
pub fn watched(words: &[Word]) -> Option<&Word> {
    match words.split_first()? {
        (first, rest) if tool_name(&first.text) == "valgrind" => rest.iter().find(|word| !word.text.starts_with('-')),
        (first, _) => Some(first),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_compiler_is_blamed() {
        for (line, expected) in [
            ("glslangValidator -V a.comp -o a.spv && spirv-opt -O a.spv | cat", "spirv-opt"),
            ("cd b && ccache /bin/arm-none-eabi-gcc-13 -c a.c && ld a.o", "/bin/arm-none-eabi-gcc-13"),
            ("gcc a.c && valgrind -q ./a.out", "gcc"),
            ("c++ -shared ext.cpp && valgrind python3.12 t.py", "python3.12"),
            ("m4 a.m4 > a.z && zc a.z; echo done", "zc"),
        ] {
            assert_eq!(blamed(&crate::command::shell::skim(line)).unwrap().text, expected);
        }
    }
}
