//! The files of an upload that only came along, as when a whole folder was packed.

use std::collections::HashMap;
use std::path::Path;

use crate::store::StoredFile;

/// Marks each file whose name is neither in `roots` nor in a file that they lead to. It is a guess:
/// the job keeps a stray that the crash needs.
pub fn mark<'a>(files: &mut [StoredFile], roots: impl Iterator<Item = &'a str>) {
    let mut unnamed = HashMap::<_, Vec<_>>::new();
    // An empty file tells nothing, and may be all that keeps its folder.
    for (index, file) in files.iter().enumerate().filter(|(_, file)| !file.bytes.is_empty()) {
        unnamed.entry(known_as(file.path())).or_default().push(index);
    }
    let mut unread: Vec<_> = roots.map(|text| (text.as_bytes(), true)).collect();
    while let Some((text, may_import)) = unread.pop().filter(|_| !unnamed.is_empty()) {
        for word in words(text) {
            let modules = may_import.then(|| word.split(|&byte| byte == b'.')).into_iter().flatten();
            let named = [word].into_iter().chain(modules).filter_map(|name| unnamed.remove(name)).flatten();
            unread.extend(named.map(|index| (&files[index].bytes[..], is_python(files[index].path()))));
        }
    }
    let strays: Vec<_> = unnamed.into_values().flatten().collect();
    strays.into_iter().for_each(|index| files[index].is_stray = true);
}

/// The last word of its name, or of its module's.
fn known_as(path: &Path) -> &[u8] {
    let name = match path.parent() {
        Some(package) if path.ends_with("__init__.py") => package.file_name(),
        _ if is_python(path) => path.file_stem(),
        _ => path.file_name(),
    };
    words(name.unwrap_or_default().as_encoded_bytes()).last().unwrap_or_default()
}

fn is_python(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "py")
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_gap = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && !b"_.".contains(byte);
    text.split(is_gap).filter(|word| !word.is_empty())
}

#[test]
fn names_are_followed_through_includes_and_imports() {
    let files = [
        ("src/my a.c", "#include <lib/x-y.h>"),
        ("lib/x-y.h", "int data;"),
        ("run.py", "from pkg.kernels import f"),
        ("pkg/__init__.py", "pass"),
        ("pkg/kernels.py", "open('table.csv')"),
        ("table.csv", "1"),
        ("README", "Put your key in keys.json"),
        ("keys.json", "{}"),
        ("data.c", "int b;"),
    ];
    let mut files = files.map(|(path, text)| StoredFile::new(path.as_ref(), text.into(), false));
    mark(&mut files, ["cc 'src/my a.c' && python run.py"].into_iter());
    let strays: Vec<_> = files.iter().filter(|file| file.is_stray).map(StoredFile::path).collect();
    assert_eq!(strays, ["README", "keys.json", "data.c"].map(Path::new));
}
