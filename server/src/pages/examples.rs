//! Real crashes from the benchmark, to try with one click.

use std::path::Path;

pub struct Example {
    pub label: &'static str,
    pub command: &'static str,
    pub path: &'static str,
    pub source: &'static str,
}

const EXAMPLES: &[Example] = &[
    Example {
        label: "HIP kernel, clang 16",
        command: "clang++-16 -x hip --cuda-device-only -nogpulib -nogpuinc --offload-arch=gfx90a \
                  -std=c++17 -O3 -S ntt.hip -o /dev/null",
        path: "ntt.hip",
        source: include_str!("../../../reducer/bench/hip-ntt/files/ntt.hip"),
    },
    Example {
        label: "OpenMP loop, gcc 12",
        command: "gcc-12 -std=gnu11 -O2 -Wall -fopenmp -c rdf.c -o /dev/null",
        path: "rdf.c",
        source: include_str!("../../../reducer/bench/c-omp-rdf/files/rdf.c"),
    },
];

/// Those whose compiler is installed.
pub fn at_hand() -> Vec<&'static Example> {
    let is_installed = |example: &&Example| {
        let compiler = example.command.split(' ').next().unwrap_or_default();
        Path::new("/usr/bin").join(compiler).exists()
    };
    EXAMPLES.iter().filter(is_installed).collect()
}
