//! Steps that make from source what a command takes ready-made: precompiled headers, modules, and the objects and
//! archives of an LTO link. Those cannot be reduced, and some hold the paths of the machine that made them. The
//! command follows these steps as it is, so that a result is verified under it.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use object::read::archive::ArchiveFile;
use regex::regex;

use super::makers::{Journal, Maker, Makers};
use crate::case::limits::MAX_CASE_BYTES;
use crate::case::paths::{normalize, relative};
use crate::command::arguments::Purpose;
use crate::command::invocation::Invocation;
use crate::command::made::{Old, archiving, precompiled};
use crate::command::mentions::{Mention, edited, mentions, products};
use crate::command::toolchain::built::holds_unfinished_code;
use crate::command::{is_installed, line_of, shell};

/// What to try in place of `line`, the best first. It runs in `start`, has no response files, and has `read` these.
pub fn from_source(line: &str, start: &Path, read: &[PathBuf], journal: Option<&Journal>) -> Vec<String> {
    let makers = LazyCell::new(|| Makers::around(start, journal));
    let find = |name: &Path, bytes: &[u8]| {
        makers.find(name, bytes).or_else(|| Some((name.into(), precompiling(line, start, name, bytes)?)))
    };
    let headers = read.iter().filter(|path| precompiled(path).is_some());
    let headers = Vec::from_iter(headers.map(|path| normalize(&Path::new("/").join(path))));
    let with_archiver = |archiver: String| {
        let (made, steps, archives) = Default::default();
        let mut plan = Plan { start, find: &find, archiver, made, steps, archives };
        for path in &headers {
            read_own(path, start).and_then(|bytes| plan.make(path, &bytes));
        }
        let last = plan.with_inputs_made(line);
        Vec::from_iter(plan.steps.into_iter().chain(plan.archives).chain([last])).join(" && ")
    };
    let mut lines = Vec::from_iter(own_archiver(line).into_iter().chain(["ar".into()]).map(with_archiver));
    lines.dedup();
    lines.retain(|other| other != line);
    lines
}

/// It has the compiler's folder and version.
fn own_archiver(line: &str) -> Option<String> {
    let invocation = Invocation::of(line);
    let step = invocation.blamed()?;
    let (program, archiver) = (&step.program().text, step.family?.archiver()?);
    let name = regex!(r"([a-z+]+)[-.0-9]*$").captures(program)?.get(1)?;
    Some(edited(program, [(name.range(), archiver.into())]))
}

/// For a precompiled header of which there is no record. It must have the flags of the `line` that takes it.
fn precompiling(line: &str, start: &Path, path: &Path, bytes: &[u8]) -> Option<Maker> {
    let beside = precompiled(path)?.with_extension("");
    // clang's may have any name, and holds the header's before those of the files that it includes.
    let held = regex::bytes::regex!(r"(?-u)/[^\x00-\x1f]+?\.(?:hpp|hxx|hh|h)").find_iter(bytes);
    let mut headers = [beside].into_iter().chain(held.map(|it| it.as_bytes().to_path_lossy().into_owned()));
    let header = headers.find(|header| header.is_file())?;

    let invocation = Invocation::of(line);
    let step = invocation.working().find(|step| step.compiles())?;
    let sources = step.sources();
    let mut words = vec![&line[step.command.span.start..step.program().span.end]];
    for argument in step.arguments() {
        let is_of_source = matches!(argument.purpose, Purpose::Output | Purpose::ForcedInclude)
            || ["-c", "-S", "-x", "-include-pch"].contains(&argument.flag)
            || argument.flag.starts_with("-M")
            || sources.iter().any(|(path, _)| *path == argument.value);
        words.extend((!is_of_source).then(|| &line[argument.span]));
    }
    let is_c = !step.program().text.contains("++") && sources.first()?.0.ends_with(".c");
    let language = if is_c { "c-header" } else { "c++-header" };
    let rest = line_of(&["-x", language, relative(start, &header).to_str()?, "-o", path.to_str()?]);
    Some(Maker { line: format!("{} {rest}", words.join(" ")), folder: start.into() })
}

/// [`Makers::find`], which reads no database until it is called.
type Find<'a> = dyn Fn(&Path, &[u8]) -> Option<(PathBuf, Maker)> + 'a;

struct Plan<'a> {
    start: &'a Path,
    find: &'a Find<'a>,
    archiver: String,
    /// The lines of the makers that are among the steps, or about to be.
    made: BTreeSet<(PathBuf, String)>,
    steps: Vec<String>,
    /// The steps that make archives, which come after all the others.
    archives: Vec<String>,
}

impl Plan<'_> {
    /// Adds the steps that make the inputs of `line`. Their paths in it become relative, so as to lead into a copy.
    fn with_inputs_made(&mut self, line: &str) -> String {
        let mut named = mentions(line, self.start);
        let own = products(&named);
        named.retain(|it| it.folder == self.start && !it.is_source());
        let mut edits = Vec::new();
        for mention in named.iter().filter(|it| matches!(it.purpose, Purpose::Operand | Purpose::Other)) {
            let path = normalize(&mention.joined());
            let Some(bytes) = read_own(&path, self.start).filter(|_| !own.contains(&path)) else { continue };
            let made = self.make(&path, &bytes).or_else(|| self.archive(&path, &bytes));
            edits.extend(made.map(|made| mention.replaced_by(&made)));
        }
        let mut folders = self.libraries(line, &named);
        folders.sort_by_key(|folder| folder.span.start);
        folders.dedup_by_key(|folder| folder.span.start);
        edits.extend(folders.iter().map(|it| it.replaced_by(&relative(self.start, &normalize(&it.joined())))));
        edited(line, edits)
    }

    /// Adds the steps for each `-lNAME` that leads to an archive of the project. Returns the folders that hold those.
    fn libraries<'m>(&mut self, line: &str, named: &'m [Mention]) -> Vec<&'m Mention> {
        let steps = shell::skim(line);
        let names = steps.iter().flat_map(|step| &step.words).filter_map(|word| word.text.strip_prefix("-l"));
        let remade = |name: &str| {
            let folders = named.iter().filter(|it| it.flag == "-L");
            let mut paths = folders.flat_map(|folder| {
                ["so", "a"]
                    .map(|extension| (folder, normalize(&folder.joined().join(format!("lib{name}.{extension}")))))
            });
            let (folder, path) = paths.find(|(_, path)| path.is_file())?;
            self.archive(&path, &read_own(&path, self.start)?).map(|_| folder)
        };
        names.filter_map(remade).collect()
    }

    /// Adds the steps that make an archive and its members, and gives the path that they write.
    fn archive(&mut self, path: &Path, bytes: &[u8]) -> Option<PathBuf> {
        let (archive, mut members, mut old) = (ArchiveFile::parse(bytes).ok()?, Vec::new(), Old::Removed);
        for member in archive.members().flatten() {
            let name = member.name().to_path_lossy();
            let content = match member.is_thin() {
                true => fs::read(path.with_file_name("").join(&name)).ok(),
                false => member.data(bytes).ok().map(Vec::from),
            };
            match content.and_then(|content| self.make(&name, &content)) {
                Some(made) => members.push(made.to_string_lossy().into_owned()),
                None => old = Old::Updated { is_thin: archive.is_thin() },
            }
        }
        members.first()?;
        let path = relative(self.start, path);
        let step = archiving(&self.archiver, path.to_str()?, &members, old);
        if !self.archives.contains(&step) {
            self.archives.push(step);
        }
        Some(path)
    }

    /// Adds the step that makes a file, and gives the path that it writes.
    fn make(&mut self, name: &Path, bytes: &[u8]) -> Option<PathBuf> {
        let (path, maker) = holds_unfinished_code(bytes).then(|| (self.find)(name, bytes))??;
        let path = relative(self.start, &path);
        if self.made.insert((maker.folder.clone(), maker.line.clone())) {
            let mut line = moved(&maker, self.start);
            if !Invocation::of(&line).working().any(|step| step.arguments().iter().any(|it| it.flag == "-o")) {
                line += &format!(" -o {}", shell::quote(path.to_str()?));
            }
            let line = self.with_inputs_made(&line);
            self.steps.push(line);
        }
        Some(path)
    }
}

/// A file of the project, unless it is too large for a case.
fn read_own(path: &Path, start: &Path) -> Option<Vec<u8>> {
    let file = path.metadata().ok().filter(|file| file.is_file() && is_installed(path) == is_installed(start))?;
    (file.len() <= MAX_CASE_BYTES as u64).then(|| fs::read(path).ok())?
}

/// The line of `maker`, to be run in `start`. Its outputs are relative, so that they keep their folders in a copy.
fn moved(maker: &Maker, start: &Path) -> String {
    let edits = mentions(&maker.line, &maker.folder).into_iter().filter_map(|mention| {
        let path = normalize(&mention.joined());
        let moves = mention.purpose == Purpose::Output || (mention.path.is_relative() && path.exists());
        (moves && !path.starts_with("/dev")).then(|| mention.replaced_by(&relative(start, &path)))
    });
    edited(&maker.line, edits)
}
