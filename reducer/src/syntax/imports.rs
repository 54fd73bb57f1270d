//! The modules that a Python source imports.

use std::path::PathBuf;

use bstr::ByteSlice;
use regex::bytes::regex;

/// Dotted names, relative ones with their leading dots. `from a import b` gives `a` and `a.b`,
/// since `b` may be a module too.
pub fn imports(source: &[u8]) -> Vec<String> {
    let statement = regex!(
        r"(?m-u)(?:^|[;:]|\xEF\xBB\xBF)[ \t]*(?:from[ \t]+([\w.\x80-\xFF]+)[ \t]+)?import[ \t]*(\([^)]*|(?:[^\n#;\\]|\\\r?\n)*)"
    );
    let mut modules = Vec::new();
    for found in statement.captures_iter(source) {
        let package = found.get(1).map(|name| name.as_bytes().to_str_lossy().into_owned());
        let names = found[2].split_str(",").filter_map(|item| {
            let is_gap = |&byte: &u8| byte.is_ascii() && !crate::syntax::is_word_byte(byte) && byte != b'.';
            item.split(is_gap).find(|name| !name.is_empty())
        });
        let prefix = match &package {
            Some(package) if !package.ends_with('.') => format!("{package}."),
            dots => dots.clone().unwrap_or_default(),
        };
        modules.extend(package);
        modules.extend(names.map(|name| format!("{prefix}{}", name.as_bstr())));
    }
    modules
}

/// The files that importing `module` may run, relative to a folder that is searched.
pub fn module_files(module: &str) -> Vec<PathBuf> {
    let name = module.trim_start_matches('.');
    let mut path: PathBuf = std::iter::repeat_n("..", (module.len() - name.len()).saturating_sub(1)).collect();
    let mut files = Vec::new();
    for part in name.split('.').filter(|part| !part.is_empty()) {
        path.push(part);
        files.extend([path.with_extension("py"), path.join("__init__.py")]);
    }
    files
}
