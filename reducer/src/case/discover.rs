//! A case from a command and the folder that it runs in.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::arguments::Purpose;
use super::expand::spell_out_paths;
use super::gather::Gathered;
use super::mentions::{Mention, mentions, split_folder};
use super::paths::{common_ancestor, normalize};
use super::relocate::{Place, relocate};
use super::{Case, File, paste, response};
use crate::engine::Error;

/// What is installed here stays where it is, unless the project itself is.
const INSTALLED_UNDER: [&str; 13] = [
    "/usr", "/bin", "/sbin", "/lib", "/lib64", "/opt", "/etc", "/nix", "/snap", "/dev", "/proc",
    "/sys", "/cvmfs",
];
const INSTALLED_IN: [&str; 4] = ["site-packages", "conda", ".conan", "spack"];

/// A case, and where its files came from.
pub struct Located {
    pub case: Case,
    pub root: PathBuf,
    start: PathBuf,
}

impl Located {
    /// Another line for the same folder, with its paths rewritten as the command's are.
    pub fn relocate(&self, line: &str) -> Result<String, Error> {
        Ok(relocate(
            &spell_out_paths(&paste::clean(line)?, &self.start),
            &self.start,
            &self.case.workdir,
            &|mention| self.place(mention),
        )
        .0)
    }

    fn place(&self, mention: &Mention) -> Place {
        let path = resolve(mention);
        let inside = normalize(&path)
            .strip_prefix(&self.root)
            .map(Path::to_owned);
        let is_local = mention.path.is_relative();
        match inside {
            Ok(inside)
                if self
                    .case
                    .files
                    .iter()
                    .any(|file| file.path.starts_with(&inside)) =>
            {
                Place::Inside(inside)
            }
            Ok(inside)
                if is_local && matches!(mention.purpose, Purpose::Output | Purpose::Folder) =>
            {
                Place::Inside(inside)
            }
            Ok(_)
                if is_local
                    && !(mention.purpose == Purpose::Program || is_toolchain_folder(mention)) =>
            {
                Place::Unknown
            }
            _ if path.exists() => Place::Outside(normalize(&path)),
            _ => Place::Unknown,
        }
    }
}

/// The case of `line` run in `here`. It reduces `named`, or else the sources and their project headers.
pub fn discover(line: &str, here: &Path, named: &[PathBuf]) -> Result<Located, Error> {
    let line = paste::clean(line)?;
    let (folder, line) = split_folder(&line);
    let start = here.join(folder);
    let start = start.canonicalize().map_err(|error| {
        Error::bad_input(
            format!("Cannot enter {}: {error}.", start.display()),
            "Correct the command's `cd`.",
        )
    })?;
    let line = &spell_out_paths(line, &start);
    let mut response_files = Vec::new();
    let expanded = response::expand(line, &start, &mut |path| {
        response_files.push(path.to_owned());
        fs::read(path).ok()
    });
    let mut gathered = gather(&expanded, &start, here, named)?;
    let keeps_response_files = !mentions(line, &start)
        .iter()
        .any(|mention| mention.path.to_string_lossy().starts_with("@/"));
    if keeps_response_files {
        for path in response_files.iter().filter(|path| path.is_file()) {
            gathered.add(path, false)?;
        }
    }

    let is_project = |folder: &Path| {
        folder.parent().is_some() && gathered.files.keys().any(|path| path.starts_with(folder))
    };
    let is_relative = mentions(&expanded, &start)
        .iter()
        .any(|mention| mention.path.is_relative() && mention.joined().exists());
    // A folder that has nothing to do with the files would only lengthen their paths.
    let anchored = is_relative || is_project(&start);
    let anchors = [
        anchored.then_some(start.as_path()),
        is_project(here).then_some(here),
    ];
    let folders = gathered
        .files
        .keys()
        .filter_map(|path| path.parent())
        .chain(gathered.folders.iter().map(PathBuf::as_path));
    let root = folders
        .chain(anchors.into_iter().flatten())
        .map(Path::to_owned)
        .reduce(|a, b| common_ancestor(&a, &b));
    let root = root.unwrap_or_else(|| start.clone());
    let inside = |path: &Path| path.strip_prefix(&root).unwrap_or("".as_ref()).to_owned();
    let workdir = inside(&start);
    let files = gathered
        .files
        .into_values()
        .map(|file| File {
            path: inside(&file.path),
            ..file
        })
        .collect();
    let passed_folders: Vec<_> = gathered
        .folders
        .iter()
        .map(|folder| inside(folder))
        .collect();

    let mut located = Located {
        case: Case {
            command: line.into(),
            workdir,
            files,
        },
        root,
        start,
    };
    let (command, folders) = relocate(
        &expanded,
        &located.start,
        &located.case.workdir,
        &|mention| located.place(mention),
    );
    if command != expanded || !keeps_response_files {
        located.case.command = command;
    }
    located
        .case
        .keep_folders(folders.into_iter().chain(passed_folders));
    Ok(located)
}

/// The case of the script that clang writes next to the preprocessed source when it crashes.
pub fn from_crash_script(script: &Path) -> Result<Located, Error> {
    let refuse = |cause: String| {
        Error::bad_input(
            cause,
            "Give the .sh file that clang named when it crashed, or the command itself after `--`.",
        )
    };
    let bytes = fs::read(script)
        .map_err(|error| refuse(format!("Cannot read {}: {error}.", script.display())))?;
    let text = bytes.to_str_lossy();
    let line = text
        .lines()
        .rfind(|line| line.contains("-cc1") && !line.trim_start().starts_with('#'));
    let line =
        line.ok_or_else(|| refuse(format!("{} holds no clang -cc1 command.", script.display())))?;
    discover(line, script.parent().unwrap_or(script), &[])
}

fn gather(line: &str, start: &Path, here: &Path, named: &[PathBuf]) -> Result<Gathered, Error> {
    let mut gathered = Gathered::default();
    for path in named {
        let path = if path.is_absolute() {
            with_real_folder(path)
        } else {
            here.join(path)
        };
        gathered.add(&path, true)?;
    }
    let reduce = named.is_empty();
    let mut found = mentions(line, start);
    found.extend(found.iter().flat_map(script_mentions).collect::<Vec<_>>());
    let outputs: Vec<_> = found
        .iter()
        .filter(|mention| mention.purpose == Purpose::Output)
        .map(resolve)
        .collect();
    // What one step writes for the next is no input.
    found.retain(|mention| !outputs.contains(&resolve(mention)));
    for source in found
        .iter()
        .filter(|mention| mention.is_source() && resolve(mention).is_file())
    {
        gathered.add(&resolve(source), reduce)?;
    }
    let homes: Vec<_> = gathered
        .files
        .keys()
        .filter_map(|path| path.parent())
        .chain([start])
        .map(Path::to_owned)
        .collect();
    found.retain(|mention| is_of_project(mention, &homes));
    let is_searched =
        |mention: &&Mention| matches!(mention.purpose, Purpose::Includes | Purpose::SystemIncludes);
    gathered.include_folders = found.iter().filter(is_searched).map(resolve).collect();
    for mention in &found {
        let path = resolve(mention);
        match mention.purpose {
            Purpose::ForcedInclude if path.is_file() => gathered.add(&path, reduce)?,
            Purpose::ForcedInclude => {
                gathered.add_header(&mention.path, &mention.folder, reduce)?
            }
            Purpose::Program if is_script(&path) => gathered.add(&path, false)?,
            Purpose::Operand | Purpose::Other if path.is_file() && !is_program(&path) => {
                gathered.add(&path, false)?
            }
            _ => {}
        }
    }
    gathered.follow_includes(line, reduce)?;
    Ok(gathered)
}

/// What a wrapper script of the project mentions. It runs in the same folder.
fn script_mentions(mention: &Mention) -> Vec<Mention> {
    let path = mention.joined();
    let is_run = match mention.purpose {
        Purpose::Program => is_script(&path),
        _ => path.extension().is_some_and(|extension| extension == "sh"),
    };
    let text = if is_run && mention.path.is_relative() {
        fs::read_to_string(path).unwrap_or_default()
    } else {
        String::new()
    };
    mentions(&text, &mention.folder)
        .into_iter()
        .filter(|inner| inner.path.is_relative())
        .collect()
}

/// `homes` are the folders of the command and of its sources.
fn is_of_project(mention: &Mention, homes: &[PathBuf]) -> bool {
    let path = normalize(&resolve(mention));
    let is_installed = |path: &Path| {
        let text = path.as_os_str().as_encoded_bytes();
        INSTALLED_UNDER
            .iter()
            .any(|folder| path.starts_with(folder))
            || INSTALLED_IN.iter().any(|name| text.contains_str(name))
    };
    let is_near = homes.iter().any(|home| {
        // Two things under /usr/local or in one home folder are not one project for that.
        let shared = common_ancestor(home, &path).components().count();
        (shared > 3 || (shared == 3 && !path.starts_with("/usr") && !path.starts_with("/home")))
            && is_installed(home) == is_installed(&path)
    });
    let is_own_kind = !matches!(mention.purpose, Purpose::SystemIncludes | Purpose::Program);
    mention.path.is_relative() || is_near || (is_own_kind && !is_installed(&path))
}

/// The current folder is known by its real path, so an absolute path has to be too.
fn resolve(mention: &Mention) -> PathBuf {
    match mention.path.is_absolute() {
        true if mention.path.is_dir() => mention
            .path
            .canonicalize()
            .unwrap_or_else(|_| mention.joined()),
        true => with_real_folder(&mention.path),
        false => mention.joined(),
    }
}

fn with_real_folder(path: &Path) -> PathBuf {
    let real = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    real().unwrap_or_else(|| path.into())
}

/// `--sysroot=../sdk` and the like, whose content is not gathered.
fn is_toolchain_folder(mention: &Mention) -> bool {
    let path = mention.joined();
    mention.path.components().count() > 1 && is_program(&path)
        || mention.purpose == Purpose::Other && path.is_dir()
}

fn is_script(path: &Path) -> bool {
    starts_with(path, b"#!")
}

/// A compiler that a wrapper such as `ccache` runs. It finds its parts from where it is.
fn is_program(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder.ends_with("bin")) && starts_with(path, b"\x7fELF")
}

fn starts_with<const N: usize>(path: &Path, magic: &[u8; N]) -> bool {
    let mut start = [0; N];
    path.is_file()
        && fs::File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok()
        && start == *magic
}
