//! A step that builds what a later step runs, taken apart into compiles and a link.

use std::env;
use std::path::Path;

use crate::case::{Case, normalize};
use crate::command::arguments::{Argument, Purpose, arguments};
use crate::command::shell::Word;
use crate::command::toolchain::{self, driver, gcc::is_cxx};
use crate::run::program::Program;

/// With these, the step does not turn each source into an object by the source's name.
const OTHER_MODES: [&str; 6] = ["-x", "-E", "-S", "-fsyntax-only", "-save-temps", "-fsycl"];
const LINK_FLAGS: [&str; 7] = ["-l", "-L", "-Wl,", "-Xlinker", "-fuse-ld", "-rdynamic", "-static"];
const FULL_DEBUG_INFO: [&str; 5] = ["-g", "-g2", "-g3", "-ggdb", "-ggdb3"];
/// The fastest first.
const LINKERS: [&str; 3] = ["mold", "lld", "gold"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Build {
    /// Without a source and an output.
    pub compiler: Program,
    pub sources: Vec<String>,
    pub is_cxx: bool,
    /// Links, or copies the one object to where `-c` would put it. It names sources for their objects.
    finish: Program,
    /// The file that comes of that.
    pub product: String,
}

impl Build {
    pub fn of(step: &Program, case: &Case) -> Option<Self> {
        let (name, rest) = step.arguments.split_first().filter(|_| driver::is_driver(&step.arguments))?;
        let words: Vec<_> =
            rest.iter().enumerate().map(|(at, text)| Word { text: text.clone(), span: at..at + 1 }).collect();
        let all = arguments(&words);
        let is_source = |argument: &&Argument<'_>| {
            let is_known = || case.file(&normalize(&step.folder.join(argument.value))).is_some();
            argument.purpose == Purpose::Operand
                && is_cxx(argument.value).is_some()
                && !argument.value.ends_with('i')
                && is_known()
        };
        let sources: Vec<String> = all.iter().filter(is_source).map(|source| source.value.into()).collect();
        let language = |source: &String| name.contains("++") || is_cxx(source) == Some(true);
        let is_cxx = language(sources.first()?);
        if all.iter().any(|argument| OTHER_MODES.contains(&argument.flag) || argument.value.starts_with('@'))
            || sources.iter().any(|source| language(source) != is_cxx)
        {
            return None;
        }
        let mut compiler = Program { arguments: vec![name.clone(), "-c".into(), "-pipe".into()], ..step.clone() };
        compiler.arguments.extend(toolchain::family(name)?.quick_flags().iter().map(|&flag| flag.into()));
        for (at, argument) in all.iter().enumerate() {
            let is_value = at > 0 && all[at - 1].flag.starts_with('-') && !argument.value.contains('.');
            let is_input = argument.purpose == Purpose::Operand && !is_value;
            if FULL_DEBUG_INFO.contains(&argument.flag) {
                // Functions and lines are all that a stack needs.
                compiler.arguments.push("-g1".into());
            } else if !is_input
                && argument.flag != "-o"
                && !LINK_FLAGS.iter().any(|start| argument.flag.starts_with(start))
            {
                compiler.arguments.extend_from_slice(&rest[argument.span.clone()]);
            }
        }
        let (mut finish, mut product) = (step.clone(), "a.out".into());
        let named = all.iter().rfind(|argument| argument.flag == "-o").map(|output| output.value.to_owned());
        if all.iter().any(|argument| argument.flag == "-c") {
            let [source] = &sources[..] else { return None };
            product = format!("{}.o", Path::new(source).file_stem()?.to_string_lossy());
            finish.arguments = vec!["cp".into(), source.clone(), named.clone().unwrap_or(product.clone())];
        }
        Some(Self { compiler, sources, is_cxx, finish, product: named.unwrap_or(product) })
    }

    /// Returns whether that changes anything.
    pub fn link_faster(&mut self) -> bool {
        let is_installed = |linker: &&str| {
            env::split_paths(&env::var_os("PATH").unwrap_or_default())
                .any(|folder| folder.join(format!("ld.{linker}")).is_file())
        };
        let is_free = driver::is_driver(&self.finish.arguments)
            && !self.finish.arguments.iter().any(|word| word.starts_with("-fuse-ld"));
        let linker = LINKERS.into_iter().find(is_installed).filter(|_| is_free);
        self.finish.arguments.extend(linker.map(|linker| format!("-fuse-ld={linker}")));
        linker.is_some()
    }

    /// Forbids, and returns, the warnings about programs that mean nothing.
    pub fn forbid_all_but(&mut self, tolerated: &[&str]) -> Vec<&'static str> {
        let mut warnings = toolchain::meaningless(&self.compiler.arguments[0], self.is_cxx);
        warnings.retain(|warning| !tolerated.contains(warning));
        toolchain::forbid(&warnings, &mut self.compiler.arguments);
        warnings
    }

    /// `objects` are those of the sources, in order.
    pub fn finish(&self, objects: &[String]) -> Program {
        let object_of = |word: &String| self.sources.iter().position(|source| source == word).map(|at| &objects[at]);
        let arguments = self.finish.arguments.iter().map(|word| object_of(word).unwrap_or(word).clone()).collect();
        Program { arguments, ..self.finish.clone() }
    }
}
