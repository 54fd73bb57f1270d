//! clang: its driver, and `clang -cc1`.

use bstr::ByteSlice;

use super::{Family, FrontEnd, Phase, SLOPPY_C, Tool, append, discard_output, driver, role_unless};
use crate::command::invocation::Role;
use crate::command::shell::Word;

/// The first two are for C and C++.
pub(super) const NAMES: &[&str] = &["clang", "clang++", "amdclang", "amdclang++"];

pub const ACTIONS: &[&str] = &["-S", "-emit-obj", "-emit-llvm", "-emit-llvm-bc", "-fsyntax-only"];

/// Entries of the "Stack dump" that clang prints.
const IN_BACK_END: &[&str] = &["\tCode generation", "\tOptimizer", "\tRunning pass", "in backend"];
const IN_IR_GENERATION: &[&str] = &["LLVM IR generation", "Generating code for"];

pub struct ClangDriver;

impl Family for ClangDriver {
    fn claims(&self, name: &str) -> bool {
        driver::is_one_of(NAMES, name)
    }

    fn role(&self, arguments: &[Word]) -> Role {
        role_unless(driver::STOPS_EARLY, arguments)
    }

    fn is_driver(&self) -> bool {
        true
    }

    fn has_accepted_source(&self, crash: &[u8]) -> bool {
        Clang.last_phase(crash).is_none()
    }
}

pub struct Clang;

impl Tool for Clang {
    fn quieten(&self, arguments: &mut Vec<String>) {
        discard_output(arguments);
        append(arguments, &["-fno-caret-diagnostics", "-fno-spell-checking", "-disable-free"]);
        // Pith stops the run itself, once it has the errors that it wants.
        append(arguments, &["-ferror-limit", "0"]);
    }

    fn last_phase(&self, crash: &[u8]) -> Option<Phase> {
        let mentions = |texts: &[&str]| texts.iter().any(|text| crash.contains_str(text));
        if mentions(IN_BACK_END) {
            None
        } else if mentions(IN_IR_GENERATION) {
            Some(Phase::IrGeneration)
        } else {
            Some(Phase::Parsing)
        }
    }

    fn stop_after(&self, phase: Phase, arguments: &mut Vec<String>) {
        arguments.retain(|word| !ACTIONS.contains(&word.as_str()));
        match phase {
            Phase::Parsing => append(arguments, &["-fsyntax-only"]),
            Phase::IrGeneration => append(arguments, &["-emit-llvm-only", "-disable-llvm-passes"]),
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
