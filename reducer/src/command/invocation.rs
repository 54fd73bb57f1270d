//! A command line as its steps: which family of tools runs in each, in what role, and on which sources.

use super::arguments::{Argument, Purpose, arguments};
use super::language::Language;
use super::shell::{self, Command, Word};
use super::toolchain::launcher::{past_launchers, past_observer};
use super::toolchain::{self, Family};

/// These only set the scene for a tool, or pass its output on.
#[rustfmt::skip]
const BYSTANDERS: [&str; 20] = [
    "cd", "export", "set", "ulimit", "true", "test", "[", "exit", "echo", "cat", "tee", "head", "tail", "grep", "sed",
    "rm", "mkdir", "cp", "mv", "FileCheck",
];

pub struct Invocation {
    pub steps: Vec<Step>,
}

pub struct Step {
    pub command: Command,
    /// Where its program is among the command's words, past launchers and sanitizers.
    start: usize,
    pub family: Option<&'static dyn Family>,
    pub role: StepRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepRole {
    Compile,
    /// Also compiles the sources that it is given.
    Link,
    /// An interpreter, a program that an earlier step built, or one that Pith does not know.
    Run,
    Bystander,
}

impl Invocation {
    pub fn of(line: &str) -> Self {
        Self { steps: shell::skim(line).into_iter().map(Step::of).collect() }
    }

    /// The steps that do the work, in order.
    pub fn working(&self) -> impl DoubleEndedIterator<Item = &Step> {
        self.steps.iter().filter(|step| step.role != StepRole::Bystander)
    }

    /// The last of a known family, or else the last whose program is not the case's own. The steps before it only
    /// make its input.
    pub fn blamed(&self) -> Option<&Step> {
        let installed = || self.working().filter(|step| step.is_installed());
        installed().rfind(|step| step.family.is_some()).or(installed().next_back())
    }

    /// The step that runs a program which an earlier one linked.
    pub fn built_program(&self) -> Option<&Step> {
        let mut later = self.working().skip_while(|step| step.role != StepRole::Link);
        later.find(|step| step.role == StepRole::Run && step.words().iter().any(|word| word.text.contains('/')))
    }

    pub fn runs_built_program(&self) -> bool {
        self.built_program().is_some()
    }

    /// Whether it runs a Python script, or a program that was built from kernels.
    pub fn may_launch_kernels(&self) -> bool {
        let is_script = |step: &Step| step.role == StepRole::Run && step.family.is_some();
        let has_kernels =
            |step: &Step| step.sources().iter().any(|(path, _)| path.ends_with(".cu") || path.ends_with(".hip"));
        self.working().any(is_script) || (self.runs_built_program() && self.working().any(has_kernels))
    }
}

impl Step {
    fn of(command: Command) -> Self {
        let words = past_observer(past_launchers(&command.words));
        let name = words.first().map(|word| &*word.text);
        let family = name.and_then(toolchain::family);
        let role = match family {
            Some(family) => family.role(&words[1..]),
            None if name.is_none_or(|name| BYSTANDERS.contains(&name)) => StepRole::Bystander,
            None => StepRole::Run,
        };
        Self { start: command.words.len() - words.len(), command, family, role }
    }

    /// The program and its arguments.
    pub fn words(&self) -> &[Word] {
        &self.command.words[self.start..]
    }

    /// Only a bystander may have none.
    pub fn program(&self) -> &Word {
        &self.words()[0]
    }

    pub fn arguments(&self) -> Vec<Argument<'_>> {
        arguments(self.words().get(1..).unwrap_or_default())
    }

    pub fn is_installed(&self) -> bool {
        let name = &self.program().text;
        !name.contains('/') || name.starts_with(['/', '~', '$'])
    }

    pub fn compiles(&self) -> bool {
        matches!(self.role, StepRole::Compile | StepRole::Link)
    }

    /// The language of the sources whose names do not tell.
    pub fn language(&self) -> Option<Language> {
        let chosen = self.arguments().iter().rfind(|it| it.flag == "-x").map(|it| it.value == "ir");
        let chosen = chosen.map(|is_ir| if is_ir { Language::Llvm } else { Language::C });
        self.family.and_then(|family| family.language(&self.program().text)).or(chosen)
    }

    /// Each with its language.
    pub fn sources(&self) -> Vec<(&str, Language)> {
        let operands = self.arguments().into_iter().filter(|argument| argument.purpose == Purpose::Operand);
        let fallback = self.language();
        operands.filter_map(|it| Some((it.value, Language::named_by(it.value.as_ref()).or(fallback)?))).collect()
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
            ("compute-sanitizer --tool racecheck python t.py", "python"),
            ("m4 a.m4 > a.z && zc a.z; echo done", "zc"),
        ] {
            assert_eq!(Invocation::of(line).blamed().unwrap().program().text, expected);
        }
    }

    #[test]
    fn a_built_program_needs_a_link_before_it() {
        let runs = |line| Invocation::of(line).runs_built_program();
        assert!(
            ["nvcc a.cu && ./a.out", "hipcc a.hip -o b/a && compute-sanitizer b/a", "cc a.c; qemu-arm ./a.out"]
                .into_iter()
                .all(runs)
        );
        assert!(!["nvcc -cubin a.cu && ./check", "cc -c a.c && ./check", "cc a.c | tee ./log"].into_iter().any(runs));
    }
}
