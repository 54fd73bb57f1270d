//! What Pith expects of a flag before it has tried to do without it.

/// How the flags start that choose the language, the target or the optimizer. Each gets its own try.
#[rustfmt::skip]
pub const LIKELY_NEEDED: &[&str] = &[
    "-mtriple", "-passes", "--pass-pipeline", "-x", "-std", "--std", "-cl-std", "-O",
    "-target", "--target", "-triple", "-march", "-mcpu", "-arch", "-gencode", "--offload", "--cuda", "-nocuda",
    "-nogpu", "-fopenmp", "-fopenacc", "-fcuda-is", "-fsycl", "-emit-", "-mllvm", "-fsanitize=",
    "-fcoroutines", "-ptx",
];
