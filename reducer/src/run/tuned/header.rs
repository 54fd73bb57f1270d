//! Precompiles a header, with the templates that it uses itself already instantiated.

use std::io;
use std::path::Path;
use std::time::Duration;

use crate::case::Case;
use crate::command::toolchain::family;
use crate::run::program::{Program, SCRATCH, Start};
use crate::run::slot::{Folder, Slot, Watch};

const PLUGIN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/plugin"));
/// Relative to scratch space.
const PLUGIN_PATH: &str = ".pith-plugin.so";
/// The pragma of `native/plugin/instantiate.c`.
const INSTANTIATE: &[u8] = b"\n#pragma pith_instantiate\n";

pub struct Header<'a> {
    /// Relative to scratch space.
    pub path: &'a str,
    pub text: &'a [u8],
}

impl Header<'_> {
    /// Runs `compiler`, which turns the header into one with `.gch` after its name. Returns whether that worked.
    pub fn precompile(
        &self,
        slot: &mut Slot,
        case: &Case,
        compiler: &Program,
        timeout: Duration,
        watch: Watch<'_>,
    ) -> io::Result<bool> {
        slot.write(Path::new(PLUGIN_PATH), PLUGIN);
        let mut eager = compiler.clone();
        let (flag, ending) = match family(&compiler.arguments[0]).and_then(|family| family.instantiating_flag()) {
            Some(flag) => (flag.into(), &b""[..]),
            None => (format!("-fplugin={SCRATCH}/{PLUGIN_PATH}"), INSTANTIATE),
        };
        eager.arguments.push(flag);
        // The sticky bit spares a file when a run's outputs are swept away.
        let arguments = vec!["chmod".into(), "+t".into(), format!("{SCRATCH}/{}.gch", self.path)];
        let keep = Program { arguments, ..compiler.clone() };
        // A compiler may lack the means, and a template may need what follows the header.
        // A crash in the parser comes before the instantiations, which would then be wasted.
        let only_parses = compiler.arguments.iter().any(|word| word == "-fsyntax-only");
        for (compiler, ending) in [(&eager, ending), (compiler, b"")].into_iter().skip(only_parses.into()) {
            slot.write(Path::new(self.path), &[self.text, ending].concat());
            slot.load(Folder::Tuned, case);
            let mut succeeds = |program| slot.execute(program, &Start::Fresh, timeout, watch).map(|run| run.status);
            let is_ready = succeeds(compiler)?.is_success() && succeeds(&keep)?.is_success();
            slot.load(Folder::Tuned, case);
            if is_ready || watch(b"") {
                return Ok(is_ready);
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use bstr::ByteSlice;

    use super::*;
    use crate::run::{Pool, Sandbox, View};

    /// What `compiler` prints on `source` after the precompiled `text`.
    fn printed_after(compiler: &str, text: &str, source: &str) -> Vec<u8> {
        let case = Case::from_upload(&format!("{compiler} a.cpp"), vec![("a.cpp".into(), source.into())]).unwrap();
        let program =
            |line: String| Program { arguments: line.split(' ').map(String::from).collect(), ..Program::default() };
        let precompiling = program(format!("{compiler} -x c++-header {SCRATCH}/.pith-h -o {SCRATCH}/.pith-h.gch"));
        let compiling = program(format!("{compiler} -include {SCRATCH}/.pith-h -fsyntax-only a.cpp"));
        let (header, timeout) = (Header { path: ".pith-h", text: text.as_bytes() }, Duration::from_secs(600));
        let pool = Pool::start(&Sandbox::new(View::Machine).unwrap(), 1).unwrap();
        let run = pool.with_slot(0, |slot| {
            assert!(header.precompile(slot, &case, &precompiling, timeout, &mut |_| false)?);
            slot.execute(&compiling, &Start::Fresh, timeout, &mut |_| false)
        });
        run.unwrap().output
    }

    #[test]
    fn a_headers_templates_are_instantiated_once_where_they_can_be() {
        let uses = "template <class T> void use() { T::old(); }\ninline void f() { use<A>(); }\n";
        let class = "struct A { [[deprecated]] static void old(); };\n";
        for compiler in ["g++-12", "clang++-19"] {
            assert_eq!(printed_after(compiler, &format!("{class}{uses}"), "int a;").as_bstr(), "");
            assert!(printed_after(compiler, &format!("struct A;\n{uses}"), class).contains_str("deprecated"));
        }
    }
}
