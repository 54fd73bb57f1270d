//! Binary IR as text, which can be reduced. The command gains a first step that makes the binary again.

use std::path::PathBuf;

use crate::case::paths::relative;
use crate::case::{Case, File, Role};
use crate::command::invocation::Invocation;
use crate::command::shell::quote;
use crate::command::toolchain::built::BinaryIr;
use crate::engine::observe::Observer;
use crate::error::{Error, ErrorKind};

/// `None` if `case` has no binary IR to reduce.
pub fn as_text(observer: &Observer<'_>, case: &Case) -> Result<Option<Case>, Error> {
    let binaries = case.binary_ir();
    let Some((first, kind)) = binaries.first() else { return Ok(None) };
    let invocation = Invocation::of(&case.expanded_command());
    let Some(reader) = invocation.blamed() else { return Ok(None) };
    let find = |query: &str| observer.printed(query, "/".as_ref()).map(|path| quote(path.trim()));
    let tools = kind.tools(reader, &find);
    let bug = observer.bug_of(case)?;
    for is_checked in [true, false] {
        let (mut text, mut steps) = (case.clone(), String::new());
        for (binary, _) in binaries.iter().filter(|(_, other)| other == kind) {
            let path = free_path(&text, binary, *kind);
            let [from, to] = [&binary.path, &path].map(|path| word(case, path));
            let Some(bytes) = observer.product(&case.with_command(tools.disassemble(&from, &to)), &path)? else {
                continue;
            };
            steps += &(tools.assemble(&to, &from, &binary.bytes, is_checked) + " && ");
            text.files.retain(|file| file.path != binary.path);
            text.files.push(File { path, bytes: bytes.into(), role: Role::Reduce });
        }
        text.command.insert_str(0, &steps);
        if !steps.is_empty() && observer.bug_of(&text)? == bug {
            return Ok(Some(text));
        }
    }
    // What the command says of a broken file is the better explanation.
    if bug.is_none() {
        return Ok(None);
    }
    let cause = format!("{} is binary IR, and Pith could not make text of it that fails alike.", first.path.display());
    let remedy = format!(
        "Install the {} that goes with this tool. If the bug is in reading the binary form, report that file as it is.",
        kind.disassembler()
    );
    Err(Error::new(ErrorKind::NothingToReduce, cause, remedy))
}

fn free_path(case: &Case, binary: &File, kind: BinaryIr) -> PathBuf {
    let mut path = binary.path.with_extension(kind.extension());
    while case.file(&path).is_some() {
        path.add_extension(kind.extension());
    }
    path
}

fn word(case: &Case, path: &std::path::Path) -> String {
    let path = relative(&case.workdir, path).to_string_lossy().into_owned();
    quote(&if path.starts_with('-') { format!("./{path}") } else { path })
}
