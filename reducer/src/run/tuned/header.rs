//! Precompiles a header, with the templates that it uses itself already instantiated.

use std::io;
use std::path::Path;
use std::time::Duration;

use crate::case::Case;
use crate::run::program::{Program, SCRATCH, Start};
use crate::run::slot::{Route, Slot, Watch};
use crate::toolchain::tool_name;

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
        let (flag, ending) = match tool_name(&compiler.arguments[0]).contains("clang") {
            true => ("-fpch-instantiate-templates".into(), &b""[..]),
            false => (format!("-fplugin={SCRATCH}/{PLUGIN_PATH}"), INSTANTIATE),
        };
        eager.arguments.push(flag);
        // The sticky bit spares a file when a run's outputs are swept away.
        let arguments = vec!["chmod".into(), "+t".into(), format!("{SCRATCH}/{}.gch", self.path)];
        let keep = Program { arguments, ..compiler.clone() };
        // A compiler may lack the means, and a template may need what follows the header.
        for (compiler, ending) in [(&eager, ending), (compiler, b"")] {
            slot.write(Path::new(self.path), &[self.text, ending].concat());
            slot.load(Route::Tuned, case);
            let mut succeeds = |program| slot.execute(program, &Start::Fresh, timeout, watch).map(|run| run.status);
            let is_ready = succeeds(compiler)?.is_success() && succeeds(&keep)?.is_success();
            slot.load(Route::Tuned, case);
            if is_ready || watch(b"") {
                return Ok(is_ready);
            }
        }
        Ok(false)
    }
}
