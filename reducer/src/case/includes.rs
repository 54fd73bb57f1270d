//! The headers that a source asks for. Conditions are not evaluated, so there may be too many.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::LazyLock;

use regex::bytes::Regex;

pub enum Include<'a> {
    Named(&'a Path),
    /// `#include MACRO`
    Computed,
}

static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    let directive = r"(?:#[ \t]*(?:include(?:_next)?|import|embed)\b|__has_include(?:_next)?[ \t]*\()";
    Regex::new(&format!(r#"(?-u){directive}[ \t]*(?:"([^"\r\n]+)"|<([^>\r\n]+)>|[A-Z_])"#)).expect("a valid constant")
});

pub fn includes(source: &[u8]) -> impl Iterator<Item = Include<'_>> {
    DIRECTIVE.captures_iter(source).map(|found| match found.get(1).or(found.get(2)) {
        Some(name) => Include::Named(Path::new(OsStr::from_bytes(name.as_bytes()))),
        None => Include::Computed,
    })
}
