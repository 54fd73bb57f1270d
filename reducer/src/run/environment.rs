//! The variables that a program gets in one slot.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::Sandbox;
use super::program::{Program, SCRATCH, Start};
use super::tree::bytes;
use crate::command::toolchain::python;

// Relative to scratch space. The shim never stops at a name that starts with `.pith-`.
pub const SHIM_PATH: &str = ".pith-shim.so";
pub const ARGUMENTS_PATH: &str = ".pith-arguments";
pub const TEMPORARY: &str = "tmp";
/// Where standard output goes when it is wanted by itself.
pub const STDOUT: &str = "tmp/.pith-stdout";
/// Set for a program that is its own fork server.
pub const SERVES_ITSELF: &str = "PITH_SERVES_ITSELF";

/// With the heap in one piece that never shrinks, a warm process reuses its pages in every run.
const MALLOC_TUNING: &str = "glibc.malloc.top_pad=0x4000000:glibc.malloc.hugetlb=1:\
    glibc.malloc.mmap_threshold=0x2000000:glibc.malloc.trim_threshold=0x40000000";

#[derive(Default)]
pub struct Environment {
    pub scratch: PathBuf,
    variables: BTreeMap<OsString, OsString>,
}

impl Environment {
    pub fn new(sandbox: &Sandbox, scratch: PathBuf) -> Self {
        let temporary = scratch.join(TEMPORARY).into_os_string();
        let mut variables: BTreeMap<_, _> = sandbox.view.environment().into_iter().collect();
        variables.retain(|name, _| !sandbox.withheld.contains(&*name.to_string_lossy()));
        variables.entry("HOME".into()).or_insert_with(|| temporary.clone());
        for name in ["TMPDIR", "XDG_CACHE_HOME"].into_iter().chain(python::CACHE_FOLDERS) {
            variables.insert(name.into(), temporary.clone());
        }
        for (name, value) in [
            ("LC_ALL", "C"),
            // A compiler cache cannot write here, and sccache cannot reach its server.
            ("CCACHE_DISABLE", "1"),
            ("BASH_FUNC_sccache%%", r#"() { "$@"; }"#),
        ] {
            variables.insert(name.into(), value.into());
        }
        variables.extend(python::SETTINGS.map(|(name, value)| (name.into(), value.into())));
        // Without a stack, one report of undefined behaviour looks like another. The user's options come later, and win.
        let own = variables.remove(OsStr::new("UBSAN_OPTIONS")).unwrap_or_default();
        variables
            .insert("UBSAN_OPTIONS".into(), OsString::from_iter(["print_stacktrace=1:".as_ref(), own.as_os_str()]));
        Self { scratch, variables }
    }

    /// Puts this slot's path in the place of [`SCRATCH`].
    pub fn localize(&self, text: &str) -> Vec<u8> {
        text.as_bytes().replace(SCRATCH, bytes(&self.scratch))
    }

    /// As `NAME=value`.
    pub fn for_program(&self, program: &Program, start: &Start, folder: &Path) -> Vec<Vec<u8>> {
        let mut variables = self.variables.clone();
        variables.insert("PWD".into(), folder.components().collect::<PathBuf>().into());
        for (name, value) in &program.variables {
            variables.insert(name.into(), OsString::from_vec(self.localize(value)));
        }
        let mut append = |name: &str, value: &OsStr| {
            let list = variables.entry(name.into()).or_default();
            if !list.is_empty() {
                list.push(":");
            }
            list.push(value);
        };
        if start.has_shim() {
            append("LD_PRELOAD", self.scratch.join(SHIM_PATH).as_ref());
        }
        if start.server().is_some() {
            append("GLIBC_TUNABLES", MALLOC_TUNING.as_ref());
            // Python binds its own modules at once. MKL loads libraries whose symbols only resolve later.
            if program.variables.iter().all(|(name, _)| name != SERVES_ITSELF) {
                append("LD_BIND_NOW", "1".as_ref());
            }
        }
        match start {
            Start::Warm(_) => append("PITH_WARM_IN", self.scratch.as_ref()),
            Start::AtMain(_) => append("PITH_ARGUMENTS", self.scratch.join(ARGUMENTS_PATH).as_ref()),
            Start::Fresh | Start::Traced { .. } | Start::Shimmed => {}
        }
        variables.iter().map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat()).collect()
    }
}
