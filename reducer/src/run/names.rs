//! Names the frames of programs that the command built, whose addresses change with every
//! candidate. `addr2line` does that far sooner than a sanitizer, which reads every library too.

use std::collections::BTreeMap;
use std::io;
use std::sync::LazyLock;
use std::time::Duration;

use bstr::ByteSlice;
use regex::bytes::{Captures, Regex};

use super::Outcome;
use super::program::{Program, Start};
use super::slot::Slot;
use crate::case::Case;

/// Makes all sanitizers print their frames alike, with the module's whole path.
pub const UNNAMED_FRAMES: &str = r#"symbolize=0:stack_trace_format="    #%n %p (%m+%o)""#;
const TIMEOUT: Duration = Duration::from_secs(20);
/// A line holds only so many arguments.
const MOST_FRAMES: usize = 2000;

/// A sanitizer's frame or the shim's, in a module under the case's root.
static FRAME: LazyLock<Regex> = LazyLock::new(|| {
    let frame = r"(?m-u)^(?:    #\d+ 0x\w+ \(([^/\n<].*)\+0x(\w+)\)|([^/?\n].*)\(\+0x(\w+)\)\[0x\w+\])\n";
    Regex::new(frame).expect("the pattern is valid")
});

/// By module and offset, the lines that replace a frame.
type Names = BTreeMap<Vec<u8>, BTreeMap<u64, Vec<u8>>>;

/// The run's outputs must still be there.
pub fn name_frames(slot: &mut Slot, case: &Case, text: &mut Vec<u8>) -> io::Result<()> {
    if text.is_empty() {
        return Ok(());
    }
    let mut names = Names::new();
    for (module, offset) in FRAME.captures_iter(text).filter_map(|frame| place(&frame)).take(MOST_FRAMES) {
        if !module.starts_with(b"linux-") && module.to_path().is_ok_and(|path| case.file(path).is_none()) {
            names.entry(module.into()).or_default().entry(offset).or_default();
        }
    }
    if names.is_empty() {
        return Ok(());
    }
    for (module, lines) in &mut names {
        let mut arguments: Vec<String> = ["addr2line", "-afiCe", &module.to_str_lossy()].map(String::from).into();
        arguments.extend(lines.keys().map(|offset| format!("{offset:#x}")));
        let program = Program { arguments, ..Program::default() };
        read_names(&slot.execute(&program, &Start::Fresh, TIMEOUT, &mut |_| false)?, module, lines);
    }
    let named = FRAME.replace_all(text, |frame: &Captures<'_>| {
        let lines = place(frame).and_then(|(module, offset)| names.get(module)?.get(&offset));
        lines.filter(|lines| !lines.is_empty()).map_or(&frame[0], Vec::as_slice).to_vec()
    });
    *text = named.into_owned();
    Ok(())
}

fn place<'a>(frame: &Captures<'a>) -> Option<(&'a [u8], u64)> {
    let (module, offset) = frame.get(1).zip(frame.get(2)).or(frame.get(3).zip(frame.get(4)))?;
    Some((module.as_bytes(), hex(offset.as_bytes())?))
}

fn hex(digits: &[u8]) -> Option<u64> {
    u64::from_str_radix(digits.to_str().ok()?, 16).ok()
}

/// Each address is followed by pairs of lines, a function and a source, from the innermost inlined one.
fn read_names(answer: &Outcome, module: &[u8], names: &mut BTreeMap<u64, Vec<u8>>) {
    let mut lines = answer.output.lines().filter(|line| !line.starts_with(b"addr2line: "));
    let mut offset = 0;
    while let Some(line) = lines.next() {
        if let Some(address) = line.strip_prefix(b"0x").and_then(hex) {
            offset = address;
        } else if let (Some(source), Some(named)) = (lines.next(), names.get_mut(&offset)) {
            let source = source.split_str(" (discriminator").next().unwrap_or(source);
            let place = match source.ends_with(b":?") || source.starts_with(b"??") {
                true => format!("({}+{offset:#x})", module.as_bstr()),
                false => source.to_str_lossy().into(),
            };
            if line != b"??" {
                named.extend(format!("    #0 {offset:#x} in {} {place}\n", line.as_bstr()).bytes());
            }
        }
    }
}
