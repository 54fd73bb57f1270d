//! The headers that a source asks for. Conditions are not evaluated, so there may be too many.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

use crate::case::File;
use crate::case::paths::relative;
use crate::syntax::language::Language;

static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    let gap = r"(?:[ \t]|/\*[^\n]*?\*/|\\\r?\n)*";
    let directive = format!(r"(?:#{gap}(?:include(?:_next)?|import|embed)\b|__has_include(?:_next)?{gap}\()");
    Regex::new(&format!(r#"(?-u){directive}{gap}(?:"([^"\r\n]+)"|<([^>\r\n]+)>)"#)).expect("a valid constant")
});

pub fn includes(source: &[u8]) -> impl Iterator<Item = &Path> {
    let names = DIRECTIVE.captures_iter(source).filter_map(|found| found.get(1).or(found.get(2)));
    names.map(|name| Path::new(OsStr::from_bytes(name.as_bytes())))
}

/// Points each absolute include at the file of the case that `locate` finds for it.
pub fn make_relative(file: &mut File, locate: impl Fn(&Path) -> Option<PathBuf>) {
    // An include in a script is not looked up from the script's folder.
    if file.bytes.starts_with(b"#!")
        || file.bytes.contains(&0)
        || Language::named_by(&file.path) == Some(Language::Python)
    {
        return;
    }
    let folder = file.path.parent().unwrap_or(&file.path);
    let rewritten = |found: &Captures<'_>| {
        let name = found.get(1).or(found.get(2))?;
        let target =
            Some(Path::new(OsStr::from_bytes(name.as_bytes()))).filter(|path| path.is_absolute()).and_then(&locate)?;
        let directive = &file.bytes[found.get(0)?.start()..name.start() - 1];
        Some([directive, b"\"", relative(folder, &target).as_os_str().as_bytes(), b"\""].concat())
    };
    let bytes = DIRECTIVE
        .replace_all(&file.bytes, |found: &Captures<'_>| rewritten(found).unwrap_or_else(|| found[0].to_vec()));
    if *bytes != *file.bytes {
        file.bytes = bytes.into_owned().into();
    }
}
