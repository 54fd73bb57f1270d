//! The case of an interestingness script, as C-Reduce and C-Vise take it.

use std::fs;
use std::path::{Path, PathBuf};

use rustix::fs::Access;

use super::Located;
use crate::case::{Case, File, Role, limits, paths};
use crate::command::shell;
use crate::error::Error;

/// The script stays where it is, and runs in a folder that holds nothing but `named`.
pub fn from_test_script(script: &Path, here: &Path, named: &[PathBuf]) -> Result<Located, Error> {
    if named.is_empty() {
        return Err(Error::bad_input(
            "No file to reduce was named.",
            "Name them, as in: pith reduce --test ./crashes.sh a.c",
        ));
    }
    let path = paths::normalize(&here.join(script));
    if !path.is_file() || rustix::fs::access(&path, Access::EXEC_OK).is_err() {
        let cause = format!("The test {} is not an executable file.", script.display());
        return Err(Error::bad_input(cause, "Check its path, and allow it to run with chmod +x."));
    }
    if fs::read(&path).is_ok_and(|text| regex::bytes::regex!(r"(?-u)^#![^\n]*\r\n").is_match(&text)) {
        let cause = format!("The test {} has CRLF line ends, with which Linux cannot run it.", script.display());
        return Err(Error::bad_input(cause, "Save it with LF line ends, as dos2unix does."));
    }
    let mut files: Vec<File> = Vec::new();
    let mut bytes = 0;
    for name in named {
        let unreadable =
            |error| Error::bad_input(format!("Cannot read {}: {error}.", name.display()), "Check its path.");
        bytes += fs::metadata(here.join(name)).map_err(unreadable)?.len() as usize;
        limits::check_files(named.len(), bytes)?;
        let path = Some(paths::normalize(name)).filter(|path| paths::is_below(path));
        let path = path.unwrap_or_else(|| name.file_name().unwrap_or_default().into());
        if files.iter().any(|file| file.path == path) {
            return Err(Error::bad_input(
                format!("Two files would be called {}.", path.display()),
                "Name each file once.",
            ));
        }
        files.push(File { path, bytes: fs::read(here.join(name)).map_err(unreadable)?.into(), role: Role::Reduce });
    }
    let case = Case { command: shell::quote(&path.to_string_lossy()), workdir: PathBuf::new(), files };
    Ok(Located { case, root: here.into(), start: here.into(), left_behind: Vec::new(), request: Default::default() })
}
