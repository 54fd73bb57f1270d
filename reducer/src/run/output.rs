//! Cleans what a program printed.

use bstr::ByteSlice;
use pith_runner::protocol::FRAME_MARK;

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
