//! Shows Fortran to its grammar in lower case and free form, with each directive on one line.

use std::ops::Range;

use bstr::ByteSlice;
use regex::bytes::regex;

use crate::syntax::grammar::MARGIN;
use crate::syntax::sources::SourceFile;

const LAST_COLUMN: usize = 72;

pub fn is_fixed(file: &SourceFile, command: &str) -> bool {
    let extension = file.path.extension().unwrap_or_default();
    let is_named_so = ["f", "for", "ftn", "fpp", "f77"].iter().any(|one| extension.eq_ignore_ascii_case(one));
    command.contains("-ffixed-form") || (is_named_so && !command.contains("-ffree-form"))
}

pub fn mask(text: &mut [u8], file: &SourceFile, command: &str) -> Vec<Range<usize>> {
    text.make_ascii_lowercase();
    if is_fixed(file, command) {
        return free(text, if command.contains("-ffixed-line-length") { usize::MAX } else { LAST_COLUMN });
    }
    let joints = Vec::from_iter(regex!(r"&[ \t]*\r?\n[ \t]*!\$(?:omp|acc)&?").find_iter(text).map(|it| it.range()));
    joints.into_iter().for_each(|joint| text[joint].fill(b' '));
    Vec::new()
}

/// Blanks the comments of fixed form, and joins each continued line to the one before.
fn free(text: &mut [u8], width: usize) -> Vec<Range<usize>> {
    let (mut comments, mut start, mut code_end) = (Vec::new(), 0, 0);
    while start < text.len() {
        let next = text[start..].find_byte(b'\n').map_or(text.len(), |at| start + at + 1);
        let line = text[start..next].trim_ascii_end();
        let end = start + line.len();
        let is_directive = regex!(r"^[c*!]\$(omp|acc)").is_match(line);
        if !is_directive && regex!(r"^([c*]|( {0,4}| {6,}|\t\s*)!)").is_match(line) {
            comments.push(start..end);
            text[start..end].fill(b' ');
        } else if !line.is_empty() && line[0] != b'#' {
            let mark = regex!(r"^(?:(?: {5}|[c*!]\$(?:omp|acc))[^\s0]|\t[1-9])").find(line).map(|it| it.end());
            let remark = regex!(r#"^(?:[^!'"]|'[^']*'|"[^"]*")*!"#).find(line.get(MARGIN..).unwrap_or_default());
            let own_end = start + remark.map_or(line.len(), |it| MARGIN + it.end() - 1).min(width);
            comments.extend((own_end < end).then_some(own_end..end));
            text[own_end..end].fill(b' ');
            if let Some(mark) = mark {
                text[code_end..start + mark].fill(b' ');
            } else if is_directive {
                text[start] = b'!';
            }
            code_end = own_end;
        }
        start = next;
    }
    comments
}
