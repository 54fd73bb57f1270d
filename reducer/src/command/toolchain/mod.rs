//! What is known about each family of tools: their jobs, their flags, and how to run them cheaply.

pub mod built;
pub mod clang;
pub mod driver;
pub mod flags;
pub mod gcc;
mod gfortran;
pub mod guards;
pub mod hipcc;
pub mod launcher;
pub mod llvm;
pub mod nvcc;
pub mod others;
pub mod pipeline;
pub mod python;
mod rustc;
pub mod second_opinion;
mod stand_in;
pub mod valgrind;

use std::path::Path;

use bstr::ByteSlice;

use super::invocation::StepRole;
use super::language::Language;
use super::shell::Word;
use driver::Listing;

const FAMILIES: &[&dyn Family] = &[
    &clang::ClangDriver,
    &gcc::GccDriver,
    &gfortran::Gfortran,
    &nvcc::Nvcc,
    &hipcc::Hipcc,
    &llvm::IrTool,
    &python::Python,
    &others::Others,
];

pub const BUILD_TOOLS: [&str; 7] = ["make", "gmake", "ninja", "ninja-build", "cmake", "meson", "scons"];

const SLOPPY_CXX: &[&str] = &["return-type"];
const SLOPPY_C: &[&str] =
    &["return-type", "implicit-int", "implicit-function-declaration", "int-conversion", "incompatible-pointer-types"];

/// Programs that users start, and that take the same flags.
pub trait Family: Sync {
    /// `name` has no folder and no version.
    fn claims(&self, name: &str) -> bool;

    fn role(&self, _arguments: &[Word]) -> StepRole {
        StepRole::Compile
    }

    /// Whether it takes gcc's flags, and lists the jobs that it would run.
    fn is_driver(&self) -> bool {
        false
    }

    fn lists_jobs(&self) -> bool {
        self.is_driver()
    }

    /// The flag with which it does.
    fn listing_flag(&self) -> &'static str {
        driver::LIST_JOBS
    }

    /// `None` if it found fault with its arguments.
    fn read_listing(&self, printed: &[u8]) -> Option<Listing> {
        Some(Listing { jobs: driver::jobs(printed)?, variables: Vec::new() })
    }

    /// The program among its jobs that the output of a crash blames.
    fn failing_tool(&self, _crash: &[u8]) -> Option<&'static str> {
        None
    }

    /// The places of the jobs that have to run before the one at `last`.
    fn jobs_before(&self, _jobs: &[Vec<String>], last: usize) -> Vec<usize> {
        (0..last).collect()
    }

    /// What `program` reads, whatever a file is called.
    fn language(&self, _program: &str) -> Option<Language> {
        None
    }

    /// Whether the output of a crash shows that the front end had got through all of the source.
    fn has_accepted_source(&self, _crash: &[u8]) -> bool {
        false
    }

    /// Its warnings about the use of a variable that has no value.
    fn unset_warnings(&self) -> &'static [&'static str] {
        &[]
    }

    /// Flags that make a build quicker, and its program no different.
    fn quick_flags(&self) -> &'static [&'static str] {
        &[]
    }

    /// The flag with which a precompiled header also holds the templates that it instantiates.
    fn instantiating_flag(&self) -> Option<&'static str> {
        None
    }

    /// Arguments with which a build succeeds only if it has the checks that `failed`. `None` if all builds do.
    fn probe_for(&self, _failed: FailedCheck<'_>) -> Option<&'static str> {
        None
    }

    /// How a lit test spells the start of `words`, and how many of them that stands for.
    fn in_lit(&self, _words: &[Word]) -> Option<(&'static str, usize)> {
        None
    }

    /// Where the bugs of the program of this `name` are filed.
    fn project(&self, _name: &str) -> Option<Project> {
        None
    }

    /// Compiler Explorer's words for the language, and for the newest build of the program of this `name`.
    fn on_explorer(&self, _name: &str, _is_cxx: bool) -> Option<(&'static str, &'static str)> {
        None
    }

    /// The one that comes with it, and so can list the symbols of its objects.
    fn archiver(&self) -> Option<&'static str> {
        None
    }

    fn parts(&self) -> Parts {
        Parts::Asked(&[])
    }

    /// Whether other compilers accept nearly all that its front end does.
    fn is_strict(&self) -> bool {
        true
    }
}

pub enum Project {
    Llvm,
    Gcc,
}

#[derive(Clone, Copy)]
pub struct FailedCheck<'a> {
    pub is_assertion: bool,
    pub title: &'a str,
}

/// What a program needs besides its libraries, for those who take it to another machine.
pub enum Parts {
    /// Each of these flags makes it name a folder of its own, or a file in one.
    Asked(&'static [&'static str]),
    /// These folders of its toolkit, which it finds from the path that it was started by.
    Beside(&'static [&'static str]),
}

pub fn family(program: &str) -> Option<&'static dyn Family> {
    FAMILIES.iter().copied().find(|family| family.claims(tool_name(program)))
}

pub fn is_compiler(program: &str) -> bool {
    family(program).is_some_and(|family| family.role(&[]) != StepRole::Run)
}

/// Whether `program` is worth listing to users. A compiler's aliases, `cc` and those with a target, are not.
pub fn is_listed(program: &str) -> bool {
    let name = tool_name(program);
    let is_alias = family(name).is_some_and(Family::lists_jobs) && (name.contains('-') || matches!(name, "cc" | "c++"));
    (is_compiler(name) && !is_alias) || name == "python3"
}

/// A compiler links unless it gets one of these flags.
fn role_unless(stops_early: &[&str], arguments: &[Word]) -> StepRole {
    if arguments.iter().any(|word| stops_early.contains(&&*word.text)) { StepRole::Compile } else { StepRole::Link }
}

/// A program that does the work itself, as opposed to a driver. Methods take its whole command.
pub trait Compiler: Sync {
    /// Turns off whatever only serves a human reader, and discards the output.
    fn quieten(&self, _arguments: &mut Vec<String>) {}

    /// The phase that seems to come last, judging by the output of a crash.
    fn last_phase(&self, _crash: &[u8]) -> Option<CompilePhase> {
        None
    }

    fn stop_after(&self, _phase: CompilePhase, _arguments: &mut Vec<String>) {}

    /// `None` for a tool that does not read C or its relatives.
    fn front_end(&self) -> Option<&dyn FrontEnd> {
        None
    }

    /// What the driver would add if the tool died of `signal`, where the tool says nothing itself.
    fn drivers_remark(&self, _signal: i32) -> String {
        String::new()
    }

    /// Whether the tool's executable is also its driver, and slow to start.
    fn is_own_driver(&self) -> bool {
        false
    }
}

pub trait FrontEnd {
    /// Where the source file is among the arguments.
    fn input(&self, arguments: &[String]) -> Option<usize>;

    /// Warnings about code that people would not write.
    fn sloppiness(&self) -> &'static [&'static str];

    /// Makes `#include` work, even if the source is preprocessed.
    fn allow_includes(&self, _arguments: &mut Vec<String>) {}

    /// For a compiler that reads all its input before it parses any: the flags, one for each
    /// range of versions, that make it write a precompiled header to a given path.
    fn precompile_flags(&self) -> &'static [&'static str] {
        &[]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CompilePhase {
    Parsing,
    IrGeneration,
}

pub fn identify(arguments: &[String]) -> Option<&'static dyn Compiler> {
    match tool_name(arguments.first()?) {
        _ if arguments.get(1).is_some_and(|mode| mode == clang::CC1) => Some(&clang::Clang),
        "cc1" => Some(&gcc::Gcc { is_cxx: false }),
        "cc1plus" => Some(&gcc::Gcc { is_cxx: true }),
        "f951" => Some(&gfortran::F951),
        name if llvm::reads_ir(name) => Some(&llvm::IrTool),
        name => nvcc::tool(name),
    }
}

/// `clang++` for `/usr/bin/clang++-19`.
pub fn tool_name(program: &str) -> &str {
    let name = Path::new(program).file_name().and_then(|name| name.to_str()).unwrap_or(program);
    let is_version = |text: &str| text.chars().all(|letter| letter.is_ascii_digit() || letter == '.');
    name.rsplit_once('-').filter(|(_, last)| is_version(last)).map_or(name, |(stem, _)| stem)
}

/// The words of a response file, or of a job that a driver lists. Unlike in a shell, a backslash escapes
/// any character even between quotes, and nothing else is special.
pub fn split_arguments(text: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        if quote.is_none() && letter.is_ascii_whitespace() {
            words.extend(word.take());
            continue;
        }
        let word = word.get_or_insert_default();
        match letter {
            '\\' => word.extend(letters.next()),
            _ if quote == Some(letter) => quote = None,
            '\'' | '"' if quote.is_none() => quote = Some(letter),
            _ => word.push(letter),
        }
    }
    words.extend(word);
    words
}

fn append(arguments: &mut Vec<String>, flags: &[&str]) {
    arguments.extend(flags.iter().map(|&flag| flag.into()));
}

fn discard_output(arguments: &mut Vec<String>) {
    if let Some(flag) = arguments.iter().rposition(|word| word == "-o") {
        arguments.drain(flag..arguments.len().min(flag + 2));
    }
    append(arguments, &["-o", "/dev/null"]);
}

/// Warnings about a program whose behaviour is left to chance.
pub fn meaningless(driver: &str, is_cxx: bool) -> Vec<&'static str> {
    let unset = family(driver).map_or(&[][..], Family::unset_warnings);
    [if is_cxx { SLOPPY_CXX } else { SLOPPY_C }, unset].concat()
}

/// Turns `warnings` into errors. gcc and clang agree on how.
pub fn forbid(warnings: &[&str], arguments: &mut Vec<String>) {
    if !warnings.is_empty() {
        arguments.retain(|word| word != "-w");
    }
    arguments.extend(warnings.iter().map(|warning| format!("-Werror={warning}")));
}

/// Whether `output` has an error that [`forbid`] made of `warning`.
pub fn reports(output: &[u8], warning: &str) -> bool {
    // Clang names the subgroup, such as `incompatible-function-pointer-types`.
    let is_about = |flag: &[u8]| warning.split('-').all(|part| flag.contains_str(part));
    output.lines().filter_map(|line| line.rsplit_once_str("[-Werror")).any(|(_, flag)| is_about(flag))
}

/// Whether a warning that only a main file gets would be an error.
pub fn needs_main_file(arguments: &[String]) -> bool {
    arguments.iter().any(|word| word == "-Werror" || word.starts_with("-Werror=unused"))
}
