//! nvcc's front ends and glslang spend most of a run on the start of a source: on headers, or on the built-in
//! functions of a version. So they get a fixed file with that start, which includes the rest, and wait there.

use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bstr::ByteSlice;
use rustc_hash::FxBuildHasher;

use super::builder::outside_headers;
use super::header::Header;
use super::plan::Plan;
use super::prefix::leading_includes;
use crate::case::{Case, File, Role, normalize};
use crate::command::toolchain::{nvcc, others};
use crate::run::program::{Program, SCRATCH, Start};
use crate::run::slot::{Folder, Slot, Watch};

/// Relative to scratch space. The shim never stops at a path with this in it.
const FOLDER: &str = ".pith-preamble";
/// Beside the source. The shim stops here.
const PREPROCESSED_REST: &str = "pith-rest.ii";
/// Takes a header, and a preprocessor's command. The sticky bit spares a file when a run's outputs are swept away.
const PREPROCESS: &str = r#""$@" "$0" -o "$0.ii" && "$@" "$0" -dM -o "$0.macros" && chmod +t "$0.ii" "$0.macros""#;

#[derive(Clone)]
pub struct Preamble {
    kind: Kind,
    /// The place among the steps of the one that reads the source, and of the source among its arguments.
    step: usize,
    argument: usize,
    /// Relative to the case's root.
    source: PathBuf,
}

#[derive(Clone, Copy)]
enum Kind {
    /// That step preprocesses, and the next one parses.
    Cuda,
    Glsl,
}

/// The fixed file: its `first` lines, and an include of the `rest`.
struct Wrapper<'a> {
    name: String,
    in_place_of: String,
    first: String,
    rest: &'a str,
}

impl Preamble {
    pub fn of(plan: &Plan, case: &Case) -> Option<Self> {
        let programs = Vec::from_iter(plan.steps().map(|step| &step.program));
        let parser = programs.iter().position(|program| nvcc::parses_cuda(&program.arguments));
        let (kind, step) = match parser {
            Some(parser) => (Kind::Cuda, parser.checked_sub(1)?),
            None => (Kind::Glsl, programs.iter().position(|it| others::compiles_glsl(&it.arguments[0]))?),
        };
        let Program { arguments, folder, .. } = programs[step];
        let paths = arguments.iter().map(|word| normalize(&folder.join(word))).enumerate();
        let mut sources = paths.filter(|(_, path)| case.reducible().any(|file| file.path == *path));
        let (argument, source) = sources.next().filter(|_| sources.next().is_none())?;
        Some(Self { kind, step, argument, source })
    }

    pub fn is_same_in(&self, case: &Case, other: &Case) -> bool {
        self.start(case).map(|(_, text)| text) == self.start(other).map(|(_, text)| text)
    }

    /// Its length in the source, and the lines of it that matter.
    fn start(&self, case: &Case) -> Option<(usize, Vec<u8>)> {
        let source = Some(&case.file(&self.source)?.bytes).filter(|source| !source.is_empty())?;
        match self.kind {
            Kind::Cuda => {
                // Macros do not carry `#pragma once` over, so a later include could repeat a header.
                let is_all =
                    |(_, text): &(_, Vec<u8>)| text.find_iter("include").count() >= outside_headers(case).count();
                Some(leading_includes(source, case).filter(is_all).unwrap_or_default())
            }
            Kind::Glsl => {
                let version = regex::bytes::regex!(r"(?-u)\A(?:\s|//.*|/\*(?s:.*?)\*/)*(#[ \t]*version[ \t\w]*)")
                    .captures(source)?;
                // The fixed file would allow includes that the source no longer does.
                (!source.contains_str("#include")).then(|| (version[0].len(), version[1].into()))
            }
        }
    }

    /// The plan and the files with which `case` runs from a warm process. `None` if it cannot.
    pub fn set_up(
        &self,
        slot: &mut Slot,
        plan: &Plan,
        case: &Case,
        timeout: Duration,
        watch: Watch<'_>,
    ) -> io::Result<Option<(Plan, Case)>> {
        let Some((length, start)) = self.start(case) else { return Ok(None) };
        let (mut plan, mut rest) = (Plan { preamble: None, ..plan.clone() }, without_start(case, &self.source, length));
        let reader = &mut plan.step_mut(self.step).program;
        let name = format!("{:x}", FxBuildHasher.hash_one((&start, &reader)));
        let own = reader.arguments[self.argument].clone();
        let (step, wrapper) = match self.kind {
            Kind::Cuda => {
                let header = format!("{FOLDER}/{name}.h");
                let Some(output) = reader.arguments.iter().position(|word| word == "-o") else { return Ok(None) };
                if slot.preamble != header {
                    let mut preprocessor = reader.clone();
                    preprocessor.arguments.drain(output..);
                    preprocessor.arguments.remove(self.argument);
                    install(slot, case, &Header { path: &header, text: &start }, preprocessor, timeout, watch)?;
                }
                if slot.preamble != header {
                    return Ok(None);
                }
                let in_place_of = std::mem::replace(&mut reader.arguments[output + 1], PREPROCESSED_REST.into());
                reader.arguments.extend(["-w".into(), "-imacros".into(), format!("{SCRATCH}/{header}.macros")]);
                // Slots differ in the path of scratch space.
                let scratch = "../".repeat(reader.folder.components().count() + 1);
                let first = format!("#include \"{scratch}{header}.ii\"\n");
                (
                    self.step + 1,
                    Wrapper { name: format!(".pith-{name}.ii"), in_place_of, first, rest: PREPROCESSED_REST },
                )
            }
            Kind::Glsl => {
                // The end of the name tells the stage.
                let name = format!(".pith-{name}-{}", self.source.file_name().unwrap_or_default().display());
                let first = format!("{}\n#extension GL_GOOGLE_include_directive : require\n", start.as_bstr());
                (self.step, Wrapper { name, in_place_of: own.clone(), first, rest: &own })
            }
        };
        let step = plan.step_mut(step);
        rest.files.push(including(&step.program.folder.join(&wrapper.name), &wrapper.first, wrapper.rest));
        for word in step.program.arguments.iter_mut().filter(|word| **word == wrapper.in_place_of) {
            word.clone_from(&wrapper.name);
        }
        step.is_warm = true;
        Ok(Some((plan, rest)))
    }
}

/// Preprocesses `header` into its text and its macros, and notes in `slot` if that worked.
fn install(
    slot: &mut Slot,
    case: &Case,
    header: &Header<'_>,
    mut preprocessor: Program,
    timeout: Duration,
    watch: Watch<'_>,
) -> io::Result<()> {
    let script = ["sh", "-c", PREPROCESS, &format!("{SCRATCH}/{}", header.path)].map(String::from);
    preprocessor.arguments.splice(..0, script);
    slot.preamble.clear();
    slot.remove(Path::new(FOLDER));
    slot.write(Path::new(header.path), header.text);
    slot.load(Folder::Tuned, case);
    if slot.execute(&preprocessor, &Start::Fresh, timeout, &mut |_| watch(b""))?.status.is_success() {
        slot.preamble = header.path.into();
    }
    Ok(())
}

/// `case`, with only the line ends left of the first `length` bytes of `source`.
pub fn without_start(case: &Case, source: &Path, length: usize) -> Case {
    let mut case = case.clone();
    for file in case.files.iter_mut().filter(|file| file.path == source) {
        let (head, rest) = file.bytes.split_at(length);
        let lines = vec![b'\n'; memchr::memchr_iter(b'\n', head).count()];
        file.bytes = [&lines, rest].concat().into();
    }
    case
}

/// A file with the lines `first`, and then an include of `other`.
pub fn including(path: &Path, first: &str, other: &str) -> File {
    let bytes = format!("{first}#include \"{other}\"\n").into_bytes().into();
    File { path: normalize(path), bytes, role: Role::Support { executable: false } }
}
