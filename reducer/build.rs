//! Builds the native helpers that the library embeds: the preloaded shim and a plug-in for gcc.

use std::path::{Path, PathBuf};
use std::{env, fs};

const SOURCES: &str = "src/run/native";

fn main() {
    println!("cargo::rerun-if-changed={SOURCES}");
    // Lazy binding would write to memory that the shim is in the middle of restoring.
    link("shim", &["-shared", "-Wl,-z,now", "-static-libgcc", "-ldl", "-lrt", "-pthread"]);
    link("plugin", &["-shared", "-ldl"]);
}

fn link(name: &str, flags: &[&str]) {
    let sources = fs::read_dir(Path::new(SOURCES).join(name))
        .expect("the helper's folder exists")
        .map(|entry| entry.expect("the helper's folder is readable").path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "c"));
    let output = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join(name);
    let status = cc::Build::new()
        .opt_level(2)
        .debug(false)
        .std("gnu11")
        .define("_GNU_SOURCE", None)
        .flag("-fvisibility=hidden")
        .get_compiler()
        .to_command()
        .args(sources)
        .args(flags)
        .arg("-o")
        .arg(output)
        .status()
        .expect("a C compiler is installed");
    assert!(status.success(), "could not build the {name}");
}
