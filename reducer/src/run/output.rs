//! Cleans what a program printed.

use std::borrow::Cow;
use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::Regex;

static COLOUR: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\x1b\[[0-9;]*[mK]").expect("the pattern is valid"));

/// How the shim starts each line of a faulting stack.
const FRAME_MARK: &str = "pith-frame: ";

/// The line that heads each stack that the shim takes of a program that hangs.
pub const SAMPLE: &str = "sample\n";

pub fn without_colour(output: &[u8]) -> Cow<'_, [u8]> {
    COLOUR.replace_all(output, b"")
}

/// Returns the output without the shim's lines, and what those say.
pub fn separate_stack(output: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let mut parts = output.split_str(FRAME_MARK);
    let (mut rest, mut stack) = (parts.next().unwrap_or_default().to_vec(), Vec::new());
    for part in parts {
        let (frame, after) = part.split_at(part.find_byte(b'\n').map_or(0, |end| end + 1));
        stack.extend(frame);
        rest.extend(after);
    }
    (rest, stack)
}
