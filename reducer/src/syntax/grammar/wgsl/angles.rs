//! The grammar's scanner aborts the process if it has to remember over 64 angle brackets, which a long nest or many
//! syntax errors bring about. So it sees only the first ones. Later, `vec3<f32>` is one name, and `a < b` is `a + b`.

use crate::syntax::is_word_byte;

const MOST_SHOWN: usize = 62;

pub fn hide_most(text: &mut [u8]) {
    let is_angle = |byte: u8| matches!(byte, b'<' | b'>');
    let Some(first) = (0..text.len()).filter(|&at| is_angle(text[at])).nth(MOST_SHOWN) else { return };
    // A template is hidden whole, so the hiding starts with a statement.
    let start = text[..first].iter().rposition(|byte| b";{}\n".contains(byte)).unwrap_or(0);
    let text = &mut text[start..];
    join_templates(text);
    // A function's head needs its arrow, and the scanner looks no further than the brace after that.
    let mut may_have_arrow = true;
    for at in 0..text.len() {
        may_have_arrow |= text[at] == b'{';
        let is_arrow = text[..=at].ends_with(b"->") && std::mem::take(&mut may_have_arrow);
        if is_angle(text[at]) && !is_arrow {
            match text[at + 1..] {
                [b'=', ..] => text[at] = b'=',
                [b'<' | b'>', b'=', ..] => text[at..at + 2].copy_from_slice(b" +"),
                [b'<' | b'>', ..] => text[at..at + 2].copy_from_slice(b"+ "),
                _ => text[at] = b'+',
            }
        }
    }
}

fn join_templates(text: &mut [u8]) {
    let mut open = Vec::new();
    for at in 1..text.len() {
        match text[at] {
            b'<' if is_word_byte(text[at - 1]) => open.push(at),
            b'>' => {
                if let Some(start) = open.pop().filter(|_| open.is_empty()) {
                    let filling = if text[..start].ends_with(b"var") { b' ' } else { b'_' };
                    text[start..=at].fill(filling);
                }
            }
            b';' | b'{' | b'=' | b'&' | b'|' | b'\n' => open.clear(),
            _ => {}
        }
    }
}
