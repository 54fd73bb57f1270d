//! gcc: its driver, and the compilers proper, `cc1` and `cc1plus`.

use bstr::ByteSlice;

use super::{
    CompilePhase, Compiler, FailedCheck, Family, FrontEnd, Parts, Project, SLOPPY_C, SLOPPY_CXX, append,
    discard_output, driver, role_unless, tool_name,
};
use crate::command::invocation::StepRole;
use crate::command::shell::Word;

/// The first two are for C and C++.
pub(super) const NAMES: &[&str] = &["gcc", "g++", "cc", "c++", "xgcc", "xg++"];
/// The values of `-x` for the two.
pub(super) const LANGUAGES: [&str; 4] = ["c", "c++", "cpp-output", "c++-cpp-output"];

/// `None` for a file that is neither C nor C++.
pub fn is_cxx(path: &str) -> Option<bool> {
    match path.rsplit_once('.')?.1 {
        "c" | "i" => Some(false),
        "cpp" | "cc" | "cxx" | "C" | "c++" | "ii" => Some(true),
        _ => None,
    }
}

pub fn is_gcc(program: &str) -> bool {
    GccDriver.claims(tool_name(program))
}

pub struct GccDriver;

impl Family for GccDriver {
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
        names_pass(crash)
    }

    fn unset_warnings(&self) -> &'static [&'static str] {
        &["uninitialized", "maybe-uninitialized"]
    }

    /// No garbage collection below 512 MB, and no search of every namespace for a spelling hint.
    fn quick_flags(&self) -> &'static [&'static str] {
        &["--param=ggc-min-heapsize=524288", "--param=cxx-max-namespaces-for-diagnostic-help=1"]
    }

    /// Releases check little unless they are configured to.
    fn probe_for(&self, failed: FailedCheck<'_>) -> Option<&'static str> {
        (failed.title.contains(" check: ") || failed.title.contains("verify_"))
            .then_some("-v 2>&1 | grep -E -e '--enable-checking(=[^ ]*(yes|all|tree|rtl)| )|experimental'")
    }

    fn project(&self, _: &str) -> Option<Project> {
        Some(Project::Gcc)
    }

    fn on_explorer(&self, name: &str, is_cxx: bool) -> Option<(&'static str, &'static str)> {
        NAMES[..2].contains(&name).then_some(if is_cxx { ("c++", "gsnapshot") } else { ("c", "cgsnapshot") })
    }

    fn archiver(&self) -> Option<&'static str> {
        Some("gcc-ar")
    }

    fn parts(&self) -> Parts {
        Parts::Asked(&["-print-prog-name=cc1", "-print-prog-name=cc1plus", "-print-libgcc-file-name"])
    }

    /// It hardly looks into a template until that is used.
    fn is_strict(&self) -> bool {
        false
    }
}

pub(super) fn names_pass(crash: &[u8]) -> bool {
    crash.lines().any(|line| line.starts_with(b"during "))
}

/// gcc's own handler cannot run once the stack has overflowed.
pub(super) fn remark_on_signal(driver: &str, program: &str, signal: i32) -> String {
    crate::outcome::signal_name(signal).map_or_else(String::new, |name| {
        format!("{driver}: internal compiler error: {name} signal terminated program {program}\n")
    })
}

pub struct Gcc {
    pub is_cxx: bool,
}

impl Compiler for Gcc {
    fn quieten(&self, arguments: &mut Vec<String>) {
        discard_output(arguments);
        append(arguments, &["-fno-diagnostics-show-caret", "-fmax-errors=0"]);
        append(arguments, GccDriver.quick_flags());
    }

    fn last_phase(&self, crash: &[u8]) -> Option<CompilePhase> {
        (!names_pass(crash) && !crash.contains_str("gimplify")).then_some(CompilePhase::Parsing)
    }

    fn stop_after(&self, _phase: CompilePhase, arguments: &mut Vec<String>) {
        append(arguments, &["-fsyntax-only"]);
    }

    fn drivers_remark(&self, signal: i32) -> String {
        remark_on_signal("gcc", if self.is_cxx { "cc1plus" } else { "cc1" }, signal)
    }

    fn front_end(&self) -> Option<&dyn FrontEnd> {
        Some(self)
    }
}

impl FrontEnd for Gcc {
    /// The driver's specs put the file last among the preprocessor's options, and `-dumpbase`
    /// near the start of the compiler's.
    fn input(&self, arguments: &[String]) -> Option<usize> {
        let end = arguments.iter().position(|word| word == "-dumpbase")?;
        (1..end).rev().find(|&at| !arguments[at].starts_with('-') && arguments[at - 1] != "-dumpdir")
    }

    fn sloppiness(&self) -> &'static [&'static str] {
        if self.is_cxx { SLOPPY_CXX } else { SLOPPY_C }
    }

    fn allow_includes(&self, arguments: &mut Vec<String>) {
        if let Some(flag) = arguments.iter().position(|word| word == "-fpreprocessed") {
            arguments.remove(flag);
            append(arguments, &["-undef", "-nostdinc"]);
        }
    }

    fn precompile_flags(&self) -> &'static [&'static str] {
        if self.is_cxx { &["--output-pch=", "--output-pch"] } else { &[] }
    }
}
