//! What the runtimes of CUDA and ROCm say after a kernel has faulted. They do not say which kernel.

use bstr::ByteSlice;

use super::{Phrase, Reading, groups};
use crate::case::Case;
use crate::crash::pattern::{byte_regex, compile, literal};
use crate::crash::{Kind, Observation};

/// The errors that a kernel causes: the runtime's description, its name in the runtime and in the driver,
/// and its number. Programs and frameworks print any of them, among words of their own.
const ERRORS: [(&str, &str, &str, u16); 8] = [
    ("an illegal memory access was encountered", "IllegalAddress", "ILLEGAL_ADDRESS", 700),
    ("device-side assert triggered", "Assert", "ASSERT", 710),
    ("hardware stack error", "HardwareStackError", "HARDWARE_STACK_ERROR", 714),
    ("an illegal instruction was encountered", "IllegalInstruction", "ILLEGAL_INSTRUCTION", 715),
    ("misaligned address", "MisalignedAddress", "MISALIGNED_ADDRESS", 716),
    ("operation not supported on global/shared address space", "InvalidAddressSpace", "INVALID_ADDRESS_SPACE", 717),
    ("invalid program counter", "InvalidPc", "INVALID_PC", 718),
    ("unspecified launch failure", "LaunchFailure", "LAUNCH_FAILED", 719),
];
/// Which of these a wild address gives depends on where it lands, and that changes from run to run.
const WILD_ADDRESS: [u16; 2] = [700, 717];

pub fn read(run: &Observation<'_>, _: &Case) -> Option<Reading> {
    memory_fault(run.output).or_else(|| queue_error(run.output)).or_else(|| api_error(run.output))
}

fn spellings((text, runtime, driver, number): (&str, &str, &str, u16)) -> String {
    // UBSan's "misaligned address" has the address after it.
    format!("{text}($|[^ ]| [^0])|(cuda|hip)Error{runtime}|CUDA_ERROR_{driver}|CudaAPIError: .{number}")
}

/// Matches any of them as the program prints it, and not as the sanitizer does.
pub fn reported_gpu_error() -> String {
    format!("^([^=[:cntrl:]].*)?({})", ERRORS.map(spellings).join("|"))
}

fn api_error(output: &[u8]) -> Option<Reading> {
    let is_quoted_source = |line: &[u8]| byte_regex!(r"^ *\d+ \| |: (?:warning|note): ").is_match(line);
    let any = byte_regex!(&ERRORS.map(spellings).join("|"));
    any.find(output)?;
    let line = output.lines().find(|line| any.is_match(line) && !is_quoted_source(line))?;
    let error = ERRORS.into_iter().find(|&error| compile(&spellings(error)).is_ok_and(|regex| regex.is_match(line)))?;
    let is_alike = |number: u16| number == error.3 || [number, error.3].iter().all(|it| WILD_ADDRESS.contains(it));
    let pattern = Vec::from_iter(ERRORS.into_iter().filter(|other| is_alike(other.3)).map(spellings)).join("|");
    Some(reading("cuda", Phrase { pattern, ..Phrase::exact(error.0) }).with_line("{message}"))
}

/// ROCm gives the page of the fault, so a null pointer can be told from other bad addresses.
fn memory_fault(output: &[u8]) -> Option<Reading> {
    let fault =
        byte_regex!(r"Memory access fault by GPU node-\d+ .*?on address (\(nil\)|0x[0-9a-f]+).*Reason: ([^.\n]*)");
    let [address, reason] = groups(fault, output)?;
    let (at, address) = match address.len() <= "0xffffff".len() {
        true => (" at a null pointer", r"(\(nil\)|0x[0-9a-f]{1,6})[.(]"),
        false => ("", "0x[0-9a-f]{7}"),
    };
    let pattern = format!("Memory access fault by GPU .*on address {address}.*Reason: {}", literal(&reason));
    let message = Phrase { pattern, ..Phrase::exact(&format!("memory access fault{at}: {reason}")) };
    Some(reading("rocm", message).with_line("{message}"))
}

/// HIP aborts when a queue reports an error. The others that it may report are about set-up and resources.
fn queue_error(output: &[u8]) -> Option<Reading> {
    let error = byte_regex!(
        r"aborting with error ?: (HSA_STATUS_ERROR_(?:MEMORY_APERTURE_VIOLATION|MEMORY_FAULT|ILLEGAL_INSTRUCTION|EXCEPTION))"
    );
    let [status] = groups(error, output)?;
    Some(reading("rocm", Phrase::exact(&status)).with_line("aborting with error ?: {message}"))
}

fn reading(tool: &str, message: Phrase) -> Reading {
    Reading::new(Kind::GpuError, tool, message).titled("GPU error: {message}")
}
