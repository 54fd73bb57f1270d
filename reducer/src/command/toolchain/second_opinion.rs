//! Commands that ask another installed compiler whether the sources of a command are valid code.

use std::cmp::Reverse;
use std::path::Path;

use super::{clang, family, gcc, gfortran, rustc, tool_name};
use crate::command::arguments::{Argument, Purpose};
use crate::command::invocation::{Invocation, Step};
use crate::command::language::Language;
use crate::command::made;
use crate::command::mentions::edited;
use crate::command::shell::quote;

/// How the flags start that change what a source means, and that both families spell alike.
#[rustfmt::skip]
const MEANINGFUL: &[&str] = &[
    "-D", "-U", "-x", "-std", "--std", "-ansi", "-O", "-m32", "-m64", "-march", "-mavx", "-msse", "-mfma", "-nostdinc",
    "--sysroot", "-isysroot", "-ffreestanding", "-fno-exceptions", "-fno-rtti", "-fms-extensions", "-fchar8_t", "-funsigned-char",
    "-fsigned-char", "-fno-access-control", "-pthread",
];
/// The same for those of clang alone.
#[rustfmt::skip]
const MEANINGFUL_TO_CLANG: &[&str] = &[
    "-target", "--target", "-mcpu", "--cuda", "--offload", "--hip", "--rocm", "-nocuda", "-nogpu", "-cl-", "-stdlib",
    "-fblocks", "-fenable-matrix", "-fopenmp-", "-fgpu-", "-fcuda-", "-fsycl", "-fdeclspec", "-fms-", "-Xclang",
];
/// The same for Fortran, where gfortran's own `-f` flags count too.
const MEANINGFUL_TO_FORTRAN: &[&str] =
    &["-D", "-U", "-x", "-cpp", "-nocpp", "-std=", "-fopenmp", "-fopenacc", "-ffixed-", "-ffree-", "-fdefault-"];

pub struct SecondOpinion {
    /// Shell words.
    pub program: String,
    /// The compiler that crashes is of the same family, and so has the same extensions.
    pub is_related: bool,
}

/// The best first. The compiler that crashes is among them, since its front end alone may get through.
pub fn installed(step: &Step) -> Vec<SecondOpinion> {
    if has_source_in(step, Language::Rust) {
        let own = SecondOpinion { program: quote(&step.program().text), is_related: true };
        // Toolchains differ in their unstable features, so one that rejects the original proves nothing.
        let others =
            rustc::other_toolchains(step).into_iter().map(|program| SecondOpinion { program, is_related: false });
        return [own].into_iter().chain(others).collect();
    }
    if has_source_in(step, Language::Fortran) {
        let mut found = on_path(step, &[gfortran::NAME]);
        // Another version may not read its modules.
        found.sort_by_key(|it| Path::new(&step.program().text).file_name() != Some(it.program.as_ref()));
        return found;
    }
    if !step.family.is_some_and(|family| family.is_driver()) {
        return Vec::new();
    }
    let is_cxx = step.program().text.contains("++");
    // The newest clang is strict, starts warm and reads every dialect.
    let wanted = [clang::NAMES, gcc::NAMES].map(|names| names[usize::from(is_cxx)]);
    let is_plain = step.sources().iter().all(|(path, _)| gcc::is_cxx(path).is_some())
        && step.arguments().iter().all(|it| it.flag != "-x" || gcc::LANGUAGES.contains(&it.value));
    on_path(step, &wanted[..1 + usize::from(is_plain)])
}

fn has_source_in(step: &Step, language: Language) -> bool {
    step.compiles() && step.sources().iter().any(|(_, it)| *it == language)
}

/// In the order of `wanted`, and the newest of each first.
fn on_path(step: &Step, wanted: &[&str]) -> Vec<SecondOpinion> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let mut found = Vec::new();
    for entry in std::env::split_paths(&folders).flat_map(std::fs::read_dir).flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let rank = wanted.iter().position(|wanted| *wanted == tool_name(&name));
        if let Some((rank, real)) = rank.and_then(|rank| Some((rank, entry.path().canonicalize().ok()?))) {
            found.push((rank, Reverse(version(name.as_ref()).max(version(&real))), real, Reverse(name)));
        }
    }
    found.retain(|(.., real, _)| !real.ends_with("ccache"));
    found.sort();
    found.dedup_by(|a, b| a.2 == b.2);
    let is_related = |name: &str| family(name).is_some_and(|other| other.claims(tool_name(&step.program().text)));
    found
        .into_iter()
        .map(|(.., Reverse(program))| SecondOpinion { is_related: is_related(&program), program })
        .collect()
}

fn version(program: &Path) -> Option<u32> {
    program.file_name()?.to_str()?.rsplit_once('-')?.1.split('.').next()?.parse().ok()
}

impl SecondOpinion {
    /// `line` up to its last compile, with a check in the place of each.
    pub fn line(&self, line: &str) -> String {
        self.line_with(line, "-w")
    }

    /// The same with flags that choose the `warnings` about C.
    pub fn line_with(&self, line: &str, warnings: &str) -> String {
        // A check writes nothing for a later step to take.
        let line = &made::direct(line);
        let (invocation, language) = (Invocation::of(line), self.language());
        let mut steps = Vec::from_iter(invocation.steps.iter().filter(|step| has_source_in(step, language)));
        if language == Language::Rust {
            // The last crate may need the code of the others.
            steps.drain(..steps.len().saturating_sub(1));
        }
        let end = steps.last().map_or(0, |step| step.command.span.end);
        let check = |step: &Step| match language {
            Language::Rust => rustc::check(&self.program, line, step),
            Language::Fortran => self.check_fortran(line, step),
            _ => self.check_c(line, step, warnings),
        };
        let edit = |step: &&Step| (step.command.words[0].span.start..step.command.span.end, check(step));
        edited(&line[..end], steps.iter().map(edit))
    }

    fn language(&self) -> Language {
        match tool_name(&self.program) {
            gfortran::NAME => Language::Fortran,
            _ if self.program.contains("rustc") => Language::Rust,
            _ => Language::C,
        }
    }

    fn check_fortran(&self, line: &str, step: &Step) -> String {
        let is_own = |flag: &str| self.is_related && flag.starts_with("-f") && flag != "-fmax-errors";
        let matters = |flag: &str| is_own(flag) || MEANINGFUL_TO_FORTRAN.iter().any(|start| flag.starts_with(start));
        format!("LC_ALL=C {}{} {}", self.program, kept(line, step, matters), gfortran::ONLY_CHECKS)
    }

    fn check_c(&self, line: &str, step: &Step, warnings: &str) -> String {
        let is_clang = clang::is_clang(&self.program);
        let own = if is_clang && self.is_related { MEANINGFUL_TO_CLANG } else { &[] };
        let matters = |flag: &str| {
            ["-fopenmp", "-fopenmp-simd"].contains(&flag) || MEANINGFUL.iter().chain(own).any(|it| flag.starts_with(it))
        };
        let limit = if is_clang { " -ferror-limit=0" } else { "" };
        format!("{}{} -fsyntax-only {warnings}{limit}", self.program, kept(line, step, matters))
    }
}

/// The sources of `step`, what leads to their includes, and each flag that `matters`. Each has a space before it.
fn kept(line: &str, step: &Step, matters: impl Fn(&str) -> bool) -> String {
    let sources = step.sources();
    let is_kept = |argument: &&Argument<'_>| match argument.purpose {
        Purpose::Includes | Purpose::SystemIncludes | Purpose::ForcedInclude => !argument.flag.contains("internal"),
        Purpose::Operand => sources.iter().any(|(path, _)| *path == argument.value),
        _ => matters(argument.flag),
    };
    step.arguments().iter().filter(is_kept).map(|it| format!(" {}", &line[it.span.clone()])).collect()
}

#[test]
fn a_check_keeps_what_the_source_means_and_drops_the_rest() {
    let line =
        "cd b && ccache g++-12 -std=c++20 -O2 -Wall -fno-tree-vrp -I../inc '-DA=b c' -c ../a.cpp -o a.o && ld a.o";
    let clang = SecondOpinion { program: "clang++-19".into(), is_related: false };
    assert_eq!(
        clang.line(line),
        "cd b && clang++-19 -std=c++20 -O2 -I../inc '-DA=b c' ../a.cpp -fsyntax-only -w -ferror-limit=0"
    );
}

#[test]
fn a_check_of_rust_writes_no_code() {
    let line = "A=1 rustc +nightly --edition 2021 --crate-type bin --emit=link --error-format json a.rs -o a && ./a";
    let stable = SecondOpinion { program: "rustup run stable rustc".into(), is_related: false };
    let expected = "A=1 rustup run stable rustc --edition 2021 a.rs --crate-type=lib --emit=metadata -Awarnings";
    assert_eq!(stable.line(line), expected);
}
