//! clang: its driver, and `clang -cc1`.

use bstr::ByteSlice;

use super::{
    CompilePhase, Compiler, FailedCheck, Family, FrontEnd, Parts, Project, SLOPPY_C, append, discard_output, driver,
    role_unless, tool_name,
};
use crate::command::invocation::StepRole;
use crate::command::shell::Word;

/// The first two are for C and C++.
pub(super) const NAMES: &[&str] = &["clang", "clang++", "amdclang", "amdclang++"];

/// The first argument with which clang compiles by itself, and is no driver.
pub const CC1: &str = "-cc1";
/// lit's substitutions, the longest first.
pub const IN_LIT: [(&str, &str); 3] = [("%clang_cc1", "clang -cc1"), ("%clangxx", "clang++"), ("%clang", "clang")];

pub const ACTIONS: &[&str] = &["-S", "-emit-obj", "-emit-llvm", "-emit-llvm-bc", "-fsyntax-only"];

/// Entries of the "Stack dump" that clang prints.
const IN_BACK_END: &[&str] = &["\tCode generation", "\tOptimizer", "\tRunning pass", "in backend"];
const IN_IR_GENERATION: &[&str] = &["LLVM IR generation", "Generating code for"];

pub fn is_clang(program: &str) -> bool {
    ClangDriver.claims(tool_name(program))
}

pub struct ClangDriver;

impl Family for ClangDriver {
    fn claims(&self, name: &str) -> bool {
        driver::is_one_of(NAMES, name)
    }

    fn role(&self, arguments: &[Word]) -> StepRole {
        role_unless(driver::STOPS_EARLY, arguments)
    }

    fn is_driver(&self) -> bool {
        true
    }

    fn has_accepted_source(&self, crash: &[u8]) -> bool {
        Clang.last_phase(crash).is_none()
    }

    fn unset_warnings(&self) -> &'static [&'static str] {
        &["uninitialized"]
    }

    fn instantiating_flag(&self) -> Option<&'static str> {
        Some("-fpch-instantiate-templates")
    }

    /// LLVM has `-debug-only` just where it has assertions.
    fn probe_for(&self, failed: FailedCheck<'_>) -> Option<&'static str> {
        failed.is_assertion.then_some("-mllvm -debug-only=none -fsyntax-only -x c /dev/null")
    }

    fn in_lit(&self, words: &[Word]) -> Option<(&'static str, usize)> {
        let length = 1 + usize::from(words.get(1).is_some_and(|mode| mode.text == CC1));
        let own = [tool_name(&words[0].text), CC1];
        let is_meant = |meaning: &str| {
            meaning.split(' ').eq(own[..length].iter().copied()) || (length, meaning) == (2, IN_LIT[0].1)
        };
        IN_LIT.iter().find(|(_, meaning)| is_meant(meaning)).map(|(name, _)| (*name, length))
    }

    fn project(&self, _: &str) -> Option<Project> {
        Some(Project::Llvm)
    }

    fn on_explorer(&self, name: &str, is_cxx: bool) -> Option<(&'static str, &'static str)> {
        NAMES[..2].contains(&name).then_some(if is_cxx { ("c++", "clang_trunk") } else { ("c", "cclang_trunk") })
    }

    fn archiver(&self) -> Option<&'static str> {
        Some("llvm-ar")
    }

    fn parts(&self) -> Parts {
        Parts::Asked(&["-print-resource-dir"])
    }
}

pub struct Clang;

impl Compiler for Clang {
    fn quieten(&self, arguments: &mut Vec<String>) {
        discard_output(arguments);
        append(arguments, &["-fno-caret-diagnostics", "-fno-spell-checking", "-disable-free"]);
        // Pith stops the run itself, once it has the errors that it wants.
        append(arguments, &["-ferror-limit", "0"]);
    }

    fn last_phase(&self, crash: &[u8]) -> Option<CompilePhase> {
        let mentions = |texts: &[&str]| texts.iter().any(|text| crash.contains_str(text));
        if mentions(IN_BACK_END) {
            None
        } else if mentions(IN_IR_GENERATION) {
            Some(CompilePhase::IrGeneration)
        } else {
            Some(CompilePhase::Parsing)
        }
    }

    fn stop_after(&self, phase: CompilePhase, arguments: &mut Vec<String>) {
        arguments.retain(|word| !ACTIONS.contains(&word.as_str()));
        match phase {
            CompilePhase::Parsing => append(arguments, &["-fsyntax-only"]),
            CompilePhase::IrGeneration => append(arguments, &["-emit-llvm-only", "-disable-llvm-passes"]),
        }
    }

    fn front_end(&self) -> Option<&dyn FrontEnd> {
        Some(self)
    }

    fn is_own_driver(&self) -> bool {
        true
    }
}

impl FrontEnd for Clang {
    /// The driver ends the line with `-x LANGUAGE FILE`; people put the file anywhere.
    fn input(&self, arguments: &[String]) -> Option<usize> {
        let is_ir = arguments.windows(2).any(|pair| pair == ["-x", "ir"]);
        let is_input = |&at: &usize| {
            let is_source = crate::command::is_source(arguments[at].as_ref())
                && !["-main-file-name", "-include"].contains(&arguments[at - 1].as_str());
            !arguments[at].starts_with('-') && (arguments[at - 2] == "-x" || is_source)
        };
        (2..arguments.len()).rev().find(is_input).filter(|_| !is_ir)
    }

    /// Clang accepts the warnings for C in every language.
    fn sloppiness(&self) -> &'static [&'static str] {
        SLOPPY_C
    }
}
