//! A cross compiler's system headers, where they lie among a project's files.

use std::path::PathBuf;

use super::arguments::Purpose;
use super::mentions::{Mention, mentions};
use crate::case::{Case, Role, normalize};

const FLAGS: [&str; 3] = ["--sysroot", "-isysroot", "--gcc-toolchain"];
/// A folder of system headers with one of these is a C library's, where others may be a project's own.
const OF_C_LIBRARY: [&str; 4] = ["stdio.h", "stdlib.h", "features.h", "sys/cdefs.h"];

impl Case {
    /// They travel, since another machine may lack them, but they are no more reduced than installed ones.
    pub(crate) fn spare_sysroots(&mut self) {
        let named = mentions(&self.expanded_command(), &self.workdir);
        let path = |it: &Mention| normalize(&it.joined());
        let is_sysroot = |it: &&Mention| match it.purpose {
            Purpose::SystemIncludes => OF_C_LIBRARY.iter().any(|name| self.file(&path(it).join(name)).is_some()),
            _ => FLAGS.contains(&&*it.flag),
        };
        let holds_source = |folder: &PathBuf| named.iter().any(|it| it.is_source() && path(it).starts_with(folder));
        let folders = Vec::from_iter(named.iter().filter(is_sysroot).map(path).filter(|it| !holds_source(it)));
        for file in self.files.iter_mut().filter(|file| file.role == Role::Reduce) {
            if folders.iter().any(|folder| file.path.starts_with(folder)) {
                file.role = Role::Support { executable: false };
            }
        }
    }
}
