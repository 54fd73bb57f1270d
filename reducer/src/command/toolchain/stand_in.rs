//! Changes how `make` or a script compiles, by putting stand-ins for its compilers first on the `PATH`.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use super::clang::is_clang;
use super::gcc::{is_cxx, is_gcc};
use crate::case::{Case, Role};
use crate::command::shell::quote;

/// What `make` and CMake take when they are told no other.
const DEFAULTS: [&str; 4] = ["cc", "c++", "gcc", "g++"];

/// The compilers that a command may start without naming them.
pub struct HiddenCompilers(BTreeSet<String>);

impl HiddenCompilers {
    /// `None` unless `case` has sources in C or C++.
    pub fn of(case: &Case) -> Option<Self> {
        case.reducible().find_map(|file| is_cxx(file.path.to_str()?))?;
        let scripts = case.files.iter().filter(|file| file.role != Role::Reduce).map(|file| &*file.bytes);
        let words = scripts.chain([case.command.as_bytes()]).flat_map(|text| {
            regex::bytes::regex!(r"(?-u)\w[\w+.-]*").find_iter(text).map(|word| word.as_bytes().to_str_lossy())
        });
        let named = words.filter(|word| is_gcc(word) || is_clang(word)).map(String::from);
        Some(Self(named.chain(DEFAULTS.map(String::from)).collect()))
    }

    /// A line with which they could compile.
    pub fn example(&self) -> &'static str {
        if self.0.iter().any(|name| is_clang(name)) { "clang a.c" } else { "gcc a.c" }
    }

    /// `line`, in which each gets `flags`, and is `other` or its twin for C++. It fails if none of them has run.
    pub fn changed(&self, line: &str, other: Option<&str>, flags: &str) -> String {
        let own = r#""${0##*/}""#;
        let twin = |name: &str| quote(&name.replacen("clang", "clang++", 1).replacen("gcc", "g++", 1));
        let (c, cxx) = other.map_or((own.into(), own.into()), |name| (quote(name), twin(name)));
        let script = format!(
            r#"#!/bin/sh
            : >"${{0%/*}}/used"; PATH=$PITH_PATH
            case ${{0##*/}} in *++*) exec {cxx} "$@" {flags} ;; *) exec {c} "$@" {flags} ;; esac"#
        );
        let (script, names) = (quote(&script), Vec::from_iter(self.0.iter().map(|name| quote(name))).join(" "));
        format!(
            r#"export PITH_PATH=$PATH; own=$(mktemp -d); echo {script} >"$own/.script"; chmod +x "$own/.script"
            for name in {names}; do ln -s .script "$own/$name"; done
            PATH=$own:$PATH bash -c {}; status=$?
            [ -e "$own/used" ] || status=127; exit $status"#,
            quote(line)
        )
    }
}
