//! Finds what each kind of program needs beside it.

use std::collections::BTreeMap;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use bstr::ByteSlice;
use pith_reducer::command::toolchain::python::is_interpreter;
use pith_reducer::command::toolchain::{Parts, family};

use super::contents::Item;
use super::{BIN, Contents, MANIFEST, Manifest, libraries, mirrored, python};

/// `programs` are by the names that commands call them. `extras` are further files and folders,
/// and what the bundle has of the folders `headers` is searched for includes.
pub fn collect(programs: &BTreeMap<String, PathBuf>, extras: &[PathBuf], headers: &[PathBuf]) -> Result<Contents> {
    let mut contents = Contents::default();
    for (name, path) in programs {
        add_program(&mut contents, name, path)?;
    }
    for path in extras {
        contents.add(path, &|_| false)?;
    }
    let manifest = Manifest {
        architecture: env::consts::ARCH.into(),
        libraries: libraries::add(&mut contents)?,
        headers: headers.iter().map(|folder| mirrored(folder)).collect(),
    };
    contents.put(MANIFEST.into(), Item::Text { bytes: serde_json::to_vec(&manifest)?, executable: false });
    Ok(contents)
}

/// As the shell would in `folder`, but past a compiler cache that poses as the compiler.
pub fn find_program(word: &str, folder: &Path) -> Option<PathBuf> {
    let is_cache = |path: &Path| path.canonicalize().is_ok_and(|it| it.ends_with("ccache") || it.ends_with("sccache"));
    let written = word.contains('/').then(|| folder.join(word));
    if written.as_deref().is_some_and(|path| !is_cache(path)) {
        return written.filter(|path| is_executable(path));
    }
    let (name, search_path) = (Path::new(word).file_name()?, env::var_os("PATH")?);
    let mut candidates = env::split_paths(&search_path).map(|entry| folder.join(entry).join(name));
    candidates.find(|path| is_executable(path) && !is_cache(path))
}

pub(super) fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|it| it.is_file() && it.mode() & 0o111 != 0)
}

fn add_program(contents: &mut Contents, name: &str, path: &Path) -> Result<()> {
    let real = if is_interpreter(name) { python::add(contents, path)? } else { contents.add(path, &|_| false)? };
    contents.put(Path::new(BIN).join(name), Item::Link(mirrored(&real)));
    let real_name = real.file_name().unwrap_or_default().to_string_lossy();
    let parts = family(&real_name).or(family(name)).map(|family| family.parts());
    if let Some((interpreter, body)) = python_script(&real) {
        let name = interpreter.file_name().unwrap_or_default().to_string_lossy();
        add_program(contents, &name, &interpreter)?;
        let bytes = [format!("#!/usr/bin/env {name}\n").into_bytes(), body].concat();
        contents.put(mirrored(&real), Item::Text { bytes, executable: true });
    } else if script(&real).is_some() {
        start_by_real_path(contents, name, &real);
    } else if let Some(Parts::Asked(questions @ [_, ..])) = parts {
        add_compiler_parts(contents, path, questions)?;
    } else if let Some(Parts::Beside(folders)) = parts {
        start_by_real_path(contents, name, &real);
        let toolkit = real.ancestors().nth(2).unwrap_or(&real);
        for part in folders.iter().map(|part| toolkit.join(part)) {
            if part.exists() && toolkit != Path::new("/usr") {
                contents.add(&part, &|_| false)?;
            }
        }
    }
    Ok(())
}

/// For a program that looks for its parts beside the path that started it, even if that is a link.
fn start_by_real_path(contents: &mut Contents, name: &str, real: &Path) {
    let target = pith_reducer::command::shell::quote(&mirrored(real).to_string_lossy());
    let bytes = format!("#!/bin/sh\nexec \"${{0%/*}}\"/../{target} \"$@\"\n").into_bytes();
    contents.put(Path::new(BIN).join(name), Item::Text { bytes, executable: true });
}

/// Each of `questions` makes the driver name a folder of its own, or a file in one.
fn add_compiler_parts(contents: &mut Contents, driver: &Path, questions: &[&str]) -> Result<()> {
    let ask = |arguments: &[&str]| {
        let mut command = Command::new(driver);
        command.args(arguments).env("LC_ALL", "C").env_remove("CPATH").env_remove("CPLUS_INCLUDE_PATH");
        command.output().with_context(|| format!("cannot run {}", driver.display()))
    };
    let mut folders = Vec::new();
    for question in questions {
        let answer = ask(&[question])?.stdout.trim().to_path_lossy().into_owned();
        folders.extend(answer.ancestors().take(2).find(|path| path.is_absolute() && path.is_dir()).map(PathBuf::from));
    }
    // The C++ library's headers go with the compiler's version. The C library's go with the machine.
    let search = ask(&["-xc++", "-E", "-v", "/dev/null"])?.stderr;
    let listed = search.lines().filter_map(|line| line.strip_prefix(b" ")?.to_path().ok());
    folders.extend(listed.filter(|path| path.iter().any(|part| part == "c++") && path.is_dir()).map(PathBuf::from));
    // gcc's headers for writing plugins, and the compilers of other languages.
    let skip = |path: &Path| ["plugin", "f951", "gnat1", "go1", "d21"].iter().any(|name| path.ends_with(name));
    folders.iter().try_for_each(|folder| contents.add(folder, &skip).map(drop))
}

/// What follows its `#!`.
fn script(path: &Path) -> Option<Vec<u8>> {
    let (mut file, mut magic, mut text) = (fs::File::open(path).ok()?, [0; 2], Vec::new());
    (file.read_exact(&mut magic).is_ok() && magic == *b"#!" && file.read_to_end(&mut text).is_ok()).then_some(text)
}

/// The interpreter and the text of a script such as pip installs.
fn python_script(path: &Path) -> Option<(PathBuf, Vec<u8>)> {
    let text = script(path)?;
    let (first, body) = text.split_once_str("\n")?;
    let word = first.to_str().ok()?.split_whitespace().find(|word| !word.ends_with("/env"))?;
    let interpreter = find_program(word, Path::new("/"))?;
    is_interpreter(interpreter.file_name()?.to_str()?).then(|| (interpreter, body.into()))
}
