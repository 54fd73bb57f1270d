//! Which of the paths in a command are the machine's, and not the project's.

use std::fs;
use std::io::Read;
use std::path::Path;

use bstr::ByteSlice;

use super::arguments::Purpose;
use super::mentions::Mention;

/// What is installed here stays where it is, unless the project itself is.
const INSTALLED_UNDER: [&str; 13] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib64", "/opt", "/etc", "/nix", "/snap", "/dev", "/proc", "/sys", "/cvmfs"];
const INSTALLED_IN: [&str; 4] = ["site-packages", "conda", ".conan", "spack"];

pub fn is_installed(path: &Path) -> bool {
    let text = path.as_os_str().as_encoded_bytes();
    INSTALLED_UNDER.iter().any(|folder| path.starts_with(folder))
        || INSTALLED_IN.iter().any(|name| text.contains_str(name))
}

/// `ccache ../bin/clang`, `--sysroot=../sdk` and the like, which are not gathered.
pub fn is_toolchain(mention: &Mention) -> bool {
    let path = mention.joined();
    mention.path.components().count() > 1 && is_program(&path) || mention.purpose == Purpose::Other && path.is_dir()
}

pub fn is_script(path: &Path) -> bool {
    starts_with(path, b"#!") && !starts_with(path, b"#![")
}

/// A compiler that a wrapper runs, or a script of a virtual environment. It finds its parts from where it is.
pub fn is_program(path: &Path) -> bool {
    let folder = path.parent().filter(|folder| folder.ends_with("bin"));
    folder.is_some_and(|folder| starts_with(path, b"\x7fELF") || folder.with_file_name("pyvenv.cfg").is_file())
}

fn starts_with<const N: usize>(path: &Path, magic: &[u8; N]) -> bool {
    let mut start = [0; N];
    path.is_file() && fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *magic
}
