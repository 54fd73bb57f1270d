//! Pith's folders in the user's home, by the XDG convention.

use std::env;
use std::path::PathBuf;

pub fn cache(name: &str) -> Option<PathBuf> {
    Some(own("XDG_CACHE_HOME", ".cache")?.join(name))
}

pub fn data() -> Option<PathBuf> {
    own("XDG_DATA_HOME", ".local/share")
}

fn own(variable: &str, in_home: &str) -> Option<PathBuf> {
    let given = env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    Some(given.or_else(|| Some(env::home_dir()?.join(in_home)))?.join("pith"))
}
