//! Commands that ask another installed compiler whether the sources of a command are valid code.

use std::cmp::Reverse;
use std::path::Path;

use super::{clang, family, gcc, tool_name};
use crate::command::arguments::{Argument, Purpose};
use crate::command::invocation::{Invocation, Step};
use crate::command::language::Language;
use crate::command::mentions::edited;
use crate::command::shell::quote;

/// How the flags start that change what a source means, and that both families spell alike.
#[rustfmt::skip]
const MEANINGFUL: &[&str] = &[
    "-D", "-U", "-x", "-std", "--std", "-ansi", "-O", "-m32", "-m64", "-march", "-mavx", "-msse", "-mfma", "-nostdinc",
    "--sysroot", "-ffreestanding", "-fno-exceptions", "-fno-rtti", "-fms-extensions", "-fchar8_t", "-funsigned-char",
    "-fsigned-char", "-fno-access-control", "-pthread",
];
/// The same for those of clang alone.
#[rustfmt::skip]
const MEANINGFUL_TO_CLANG: &[&str] = &[
    "-target", "--target", "-mcpu", "--cuda", "--offload", "--hip", "--rocm", "-nocuda", "-nogpu", "-cl-", "-stdlib",
    "-fblocks", "-fenable-matrix", "-fopenmp-", "-fgpu-", "-fcuda-", "-fsycl", "-fdeclspec", "-fms-", "-Xclang",
];

pub struct SecondOpinion {
    pub program: String,
    /// The compiler that crashes is of the same family, and so has the same extensions.
    pub is_related: bool,
}

/// The best first: the newest clang is strict, starts warm and reads every dialect. The compiler that crashes is
/// among them, since its front end alone may get through.
pub fn installed(step: &Step) -> Vec<SecondOpinion> {
    if !step.family.is_some_and(|family| family.is_driver()) {
        return Vec::new();
    }
    let is_cxx = step.program().text.contains("++");
    let wanted = [clang::NAMES, gcc::NAMES].map(|names| names[usize::from(is_cxx)]);
    let is_plain = step.sources().iter().all(|(path, _)| gcc::is_cxx(path).is_some())
        && step.arguments().iter().all(|it| it.flag != "-x" || gcc::LANGUAGES.contains(&it.value));
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let mut found = Vec::new();
    for entry in std::env::split_paths(&folders).flat_map(std::fs::read_dir).flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let rank = wanted.iter().position(|wanted| *wanted == tool_name(&name)).filter(|&rank| rank == 0 || is_plain);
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

    /// The same with flags that choose the `warnings`.
    pub fn line_with(&self, line: &str, warnings: &str) -> String {
        let invocation = Invocation::of(line);
        let compiles = |step: &&Step| step.compiles() && step.sources().iter().any(|(_, it)| *it == Language::C);
        let steps: Vec<_> = invocation.steps.iter().filter(compiles).collect();
        let end = steps.last().map_or(0, |step| step.command.span.end);
        let edit =
            |step: &&Step| (step.command.words[0].span.start..step.command.span.end, self.check(line, step, warnings));
        edited(&line[..end], steps.iter().map(edit))
    }

    fn check(&self, line: &str, step: &Step, warnings: &str) -> String {
        let is_clang = clang::is_clang(&self.program);
        let own = if is_clang && self.is_related { MEANINGFUL_TO_CLANG } else { &[] };
        let sources = step.sources();
        let matters = |argument: &&Argument<'_>| match argument.purpose {
            Purpose::Includes | Purpose::SystemIncludes | Purpose::ForcedInclude => !argument.flag.contains("internal"),
            Purpose::Operand => sources.iter().any(|(path, _)| *path == argument.value),
            _ if argument.flag == "-fopenmp" || argument.flag == "-fopenmp-simd" => true,
            _ => MEANINGFUL.iter().chain(own).any(|start| argument.flag.starts_with(start)),
        };
        let kept: String =
            step.arguments().iter().filter(matters).map(|it| format!(" {}", &line[it.span.clone()])).collect();
        format!(
            "{}{kept} -fsyntax-only {warnings}{}",
            quote(&self.program),
            if is_clang { " -ferror-limit=0" } else { "" }
        )
    }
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
