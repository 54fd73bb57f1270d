//! Failures that the sandbox causes. They are never the user's bug, however much they look like a crash.

use bstr::ByteSlice;

use super::session::Session;
use super::{Error, ErrorKind};
use crate::crash::{Kind, Signature};
use crate::run::{Outcome, gpu};

const NO_NETWORK: &str = "It has no network and no sockets there, and that cannot be granted. Fetch what it needs beforehand, or leave out that step.";
const NO_WRITING: &str = "It can write only under its own folder and $TMPDIR. Point its outputs and caches there.";
const NO_ACCESS: &str = "It has no network, sockets or devices there, and can write only under its own folder and $TMPDIR. \
    Grant a device with --allow-device PATH, and leave out a step that needs more.";

/// What programs say when the sandbox stops them, and what to do about it.
const DENIALS: [(&str, &str); 8] = [
    ("Read-only file system", NO_WRITING),
    ("Network is unreachable", NO_NETWORK),
    ("Could not resolve host", NO_NETWORK),
    ("Temporary failure in name resolution", NO_NETWORK),
    ("Address family not supported", NO_NETWORK),
    ("Permission denied", NO_ACCESS),
    ("Operation not permitted", NO_ACCESS),
    ("Bad system call", NO_ACCESS),
];

/// What CUDA, HIP, OpenCL, Vulkan and the frameworks on them say when they find no device.
#[rustfmt::skip]
const NO_GPU: [&str; 24] = [
    "no CUDA-capable device", "cudaErrorNoDevice", "CUDA_ERROR_NO_DEVICE", "CUDA driver version is insufficient",
    "cudaErrorInsufficientDriver", "cudaErrorOperatingSystem", "CUDA_ERROR_OPERATING_SYSTEM", "OS call failed",
    "Found no NVIDIA driver", "No CUDA GPUs are available", "libcuda.so.1: cannot open", "libcuda.so cannot found",
    "CudaSupportError", "0 active drivers", "Unable to initialize backend", "Unknown backend: 'gpu'",
    "Unknown backend cuda", "Only interpret mode is supported on CPU", "no ROCm-capable device", "hipErrorNoDevice",
    "No HIP GPUs are available", "DEVICE_NOT_FOUND", "PLATFORM_NOT_FOUND", "VK_ERROR_INCOMPATIBLE_DRIVER",
];

/// A program that gives up says why within this many lines of its end, frames aside.
const LAST_WORDS: usize = 4;

/// Why a command failed that showed no crash, if the sandbox is to blame.
pub fn missing_gpu(session: &Session<'_>, output: &[u8]) -> Option<Error> {
    let words = NO_GPU.iter().find(|words| output.contains_str(words))?;
    let remedy = match (session.options.no_gpu, gpu::installed().is_empty()) {
        (true, false) => "Leave out --no-gpu.",
        (_, true) => {
            "This machine has none that Pith can open. Run Pith on one that has, or give a command that only compiles."
        }
        _ => "Run `pith doctor`, which tries the GPU in the sandbox. Grant further devices with --allow-device PATH.",
    };
    let cause = format!("The command needs a GPU, and found none in Pith's sandbox (\"{words}\").");
    Some(Error::new(ErrorKind::NeedsGpu, cause, remedy))
}

pub fn denial(output: &[u8]) -> Option<Error> {
    let (words, remedy) = DENIALS.iter().find(|(words, _)| output.contains_str(words))?;
    let cause = format!("The command may work outside Pith's sandbox, but inside it failed with \"{words}\".");
    Some(Error::new(ErrorKind::Sandbox, cause, *remedy))
}

/// The refusal for a `crash` that is no more than the program giving up. An earlier warning, after which the
/// program went on, does not count.
pub fn as_cause_of(session: &Session<'_>, crash: &Signature, outcome: &Outcome) -> Option<Error> {
    let is_frame_or_remark = |line: &&[u8]| {
        regex::bytes::regex!(r"(?-u)^(?:\s|#\d|\d+\.?\s|0x|$)|^(?:Current )?[Tt]hread |^Extension modules|^Stack dump|^PLEASE submit|^Fatal Python|^-+$|^For simplicity|^bash: ")
            .is_match(line) && !line.contains_str("what():")
    };
    let said = outcome.output.rsplit_str("\n").filter(|line| !is_frame_or_remark(line)).take(LAST_WORDS);
    let last_words = bstr::join("\n", said.chain([crash.title.as_bytes()]));
    // The user's own pattern may be about just this, and a fault with a report has a cause of its own.
    let is_self_made = matches!(crash.kind, Kind::Match | Kind::Test | Kind::Hang) || crash.fault.is_some();
    let error = missing_gpu(session, &last_words).or_else(|| denial(&last_words)).filter(|_| !is_self_made)?;
    Some(error.with_output(&outcome.output))
}
