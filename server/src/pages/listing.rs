//! A source, a command or an output, as a block of coloured lines.

use askama::Template;
use bstr::ByteSlice;
use indicatif::BinaryBytes;
use pith_reducer::command::shell::quote;

use super::wording::{Number, plain};
use super::{Frame, Refusal};
use crate::highlight::{Class, Syntax, pieces};
use crate::http::App;
use crate::store::{Excerpt, Id};

/// For one listing, and for all the sources of a page. The rest is in the download.
const MOST_BYTES: usize = 64 << 10;
const MOST_LINES: usize = 1000;
const MOST_FILES: usize = 20;
const MOST_EMPTY_FILES: usize = 200;
/// Of a long output, before its first marked line.
const LEADING_LINES: usize = 40;

#[derive(Default)]
pub struct Line {
    pub pieces: Vec<(Class, String)>,
    pub is_marked: bool,
}

impl Line {
    fn is_blank(&self) -> bool {
        self.pieces.iter().all(|piece| piece.1.trim().is_empty())
    }
}

#[derive(Default, Template)]
#[template(path = "parts/listing.html")]
pub struct Listing {
    name: String,
    note: String,
    /// `source` has line numbers; `command` and `output` wrap.
    form: &'static str,
    lines: Vec<Line>,
    /// What is not shown, if anything.
    omitted: Option<String>,
    download: Option<String>,
}

impl Listing {
    pub fn source(name: &str, text: &str) -> Self {
        Self::new(name, "source", text, Syntax::of(name))
    }

    pub fn command(name: &str, line: &str) -> Self {
        Self::new(name, "command", line, Syntax::Shell)
    }

    /// There is no text to copy, so this shows the line that makes it.
    fn empty_file(path: &str) -> Self {
        let folder = path.rsplit_once('/').map(|(folder, _)| format!("mkdir -p -- {} && ", quote(folder)));
        Self::command(path, &format!("{}: > {}", folder.unwrap_or_default(), quote(path))).noted("an empty file")
    }

    pub fn script(name: &str, text: &str) -> Self {
        Self::new(name, "output", text, Syntax::Shell)
    }

    /// Of a long one, the part where the marks begin.
    pub fn output(name: &str, text: &str, is_marked: impl Fn(&[u8]) -> bool) -> Self {
        let text = plain(text);
        let is_long = text.len() > MOST_BYTES || text.lines().count() > MOST_LINES;
        let first = text.lines().position(|line| is_long && is_marked(line.as_bytes()));
        let skipped = first.unwrap_or_default().saturating_sub(LEADING_LINES);
        let start: usize = text.split_inclusive('\n').take(skipped).map(str::len).sum();
        let mut listing = Self::new(name, "output", &text[start..], Syntax::TEXT);
        for (line, text) in listing.lines.iter_mut().zip(text[start..].lines()) {
            line.is_marked = is_marked(text.as_bytes());
        }
        if skipped > 0 {
            listing.omitted = Some(format!("This starts at line {}.", (skipped + 1).grouped()));
        }
        listing
    }

    fn new(name: &str, form: &'static str, text: &str, syntax: Syntax) -> Self {
        let start = &text[..text.floor_char_boundary(MOST_BYTES)];
        let shown: usize = start.split_inclusive('\n').take(MOST_LINES).map(str::len).sum();
        let lines = lines(text[..shown].trim_end_matches(['\r', '\n']), syntax);
        let omitted = (shown < text.len()).then(|| start_of(text.len()));
        Self { name: name.into(), form, lines, omitted, ..Self::default() }
    }

    pub fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn with_download(self, address: String) -> Self {
        Self { download: Some(address), ..self }
    }

    pub fn has_marks(&self) -> bool {
        self.lines.iter().any(|line| line.is_marked)
    }

    fn is_blank(&self) -> bool {
        self.lines.iter().all(Line::is_blank)
    }

    fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }
}

fn start_of(bytes: usize) -> String {
    format!("This is only the start of {}.", BinaryBytes(bytes as u64))
}

/// One for each line of `text`, and one more if it ends in a line break.
pub fn lines(text: &str, syntax: Syntax) -> Vec<Line> {
    let (mut lines, mut line) = (Vec::new(), Line::default());
    for (class, piece) in pieces(&crate::text::printable(text), syntax) {
        for (index, part) in piece.split('\n').enumerate() {
            if index > 0 {
                lines.push(std::mem::take(&mut line));
            }
            match line.pieces.last_mut() {
                Some((last, text)) if *last == class => *text += part,
                _ => line.pieces.push((class, part.into())),
            }
        }
    }
    lines.push(line);
    lines
}

/// A reduction's smallest confirmed files.
#[derive(Template)]
#[template(path = "parts/sources.html")]
pub struct Sources {
    listings: Vec<Listing>,
    /// Binary, or past the limits.
    unshown: usize,
}

impl Sources {
    pub async fn of(app: &App, frame: &Frame, id: Id, is_result: bool) -> Result<Self, Refusal> {
        let files = app.store.best_excerpts(id, MOST_BYTES as i32, frame.reader()).await?;
        let readable = files.iter().filter(|file| !file.start.trim().is_empty() && !file.start.contains(&0));
        let listings = readable.take(MOST_FILES).map(|file| {
            let path = file.path.to_str_lossy();
            let mut listing = Listing::source(&path, &file.start.to_str_lossy());
            if file.start.len() < file.length as usize {
                listing.omitted = Some(start_of(file.length as usize));
            }
            listing.download = is_result.then(|| frame.link(&format!("/reductions/{id}/file"), &[("path", &path)]));
            listing
        });
        let is_empty = |file: &&Excerpt| file.start.len() == file.length as usize && file.start.trim().is_empty();
        let empty = files.iter().filter(|_| is_result).filter(is_empty).take(MOST_EMPTY_FILES);
        let listings: Vec<_> =
            listings.chain(empty.map(|file| Listing::empty_file(&file.path.to_str_lossy()))).collect();
        Ok(Self { unshown: files.len() - listings.len(), listings })
    }
}
