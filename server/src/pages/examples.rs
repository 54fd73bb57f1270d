//! Real crashes from the benchmark, to try with one click.

pub struct Example {
    pub label: &'static str,
    pub about: &'static str,
    pub path: &'static str,
    pub source: &'static str,
    /// Its `case.toml`.
    description: &'static str,
}

macro_rules! examples {
    ($($case:literal / $path:literal => $label:literal, $about:literal;)*) => {
        &[$(Example {
            label: $label,
            about: $about,
            path: $path,
            source: include_str!(concat!("../../../reducer/bench/", $case, "/files/", $path)),
            description: include_str!(concat!("../../../reducer/bench/", $case, "/case.toml")),
        },)*]
    };
}

const EXAMPLES: &[Example] = examples! {
    "hip-ntt" / "ntt.hip" => "HIP kernel", "clang 16";
    "c-omp-rdf" / "rdf.c" => "OpenMP loop", "gcc 12";
    "cxx-simd-fft" / "simd_fft.cpp" => "C++ SIMD templates", "g++ 12";
    "slippage-cuda-beamformer" / "beamformer.cu" => "CUDA kernel", "clang 16";
    "mlir-data-copy" / "solver.mlir" => "MLIR pipeline", "mlir-opt 16";
    "glsl-coopmat-gemm" / "gemm.comp" => "GLSL compute shader", "spirv-opt";
};

impl Example {
    pub fn command(&self) -> &'static str {
        let line = self.description.lines().find_map(|line| line.strip_prefix("command = "));
        line.unwrap_or_default().trim_matches('"')
    }
}

/// Those for which one worker has all the programs.
pub fn at_hand(workers: &[crate::store::LiveWorker]) -> Vec<&'static Example> {
    let can_run = |example: &&Example| {
        let needs = pith_reducer::command::programs(example.command());
        workers.iter().any(|worker| needs.iter().all(|need| worker.tools.iter().any(|tool| tool.name == *need)))
    };
    EXAMPLES.iter().filter(can_run).collect()
}

#[test]
fn each_example_has_a_plain_command_that_names_its_file() {
    for example in EXAMPLES {
        assert!(example.command().contains(example.path) && !example.command().contains(['\\', '"']));
    }
}
