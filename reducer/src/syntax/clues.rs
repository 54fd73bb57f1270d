//! What a compiler's output says about the sources: where it crashed, or what it objects to.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use bstr::ByteSlice;

use super::edit::Shift;
use super::sources::Sources;
use super::{is_word_byte, traceback, words};
use crate::command::toolchain::driver::runs_built_program;

/// Each place costs a scan of its file, and the first ones say the most.
const MOST_PLACES: usize = 120;

/// What a crash points at.
#[derive(Clone, Debug, Default)]
pub struct Clues {
    pub places: Vec<usize>,
    pub functions: Vec<String>,
    /// The functions that a sanitizer blames, each after its scopes. The signature holds these names.
    pub blamed: Vec<Vec<String>>,
    /// The program is linked and run, so it needs `main` and the body of each function that it calls.
    pub is_from_running: bool,
    /// The functions of LLVM IR that a pass was running on.
    pub symbols: Vec<String>,
    /// The first number in a report of undefined behaviour: the value that was out of range.
    pub value: Option<String>,
    /// Template parameters and their values, from gcc's `[with T = int]`.
    pub bindings: Vec<(String, String)>,
}

impl Clues {
    pub fn read(output: &[u8], sources: &Sources) -> Self {
        let blamed = crate::crash::blamed_functions(output);
        let blamed = blamed.iter().map(|function| words(function).map(String::from).collect()).collect();
        let mut clues = Self { blamed, ..Self::default() };
        clues.is_from_running = !clues.blamed.is_empty() || runs_built_program(&sources.command);
        let (mut in_warning, mut last) = (false, &b""[..]);
        for line in output.lines().filter(|line| !line.contains_str("Program arguments:")) {
            let (text, above) = (line.to_str_lossy(), std::mem::replace(&mut last, line));
            in_warning = text.contains(": warning: ") || (in_warning && text.contains(": note: "));
            if in_warning {
                continue;
            }
            if clues.places.len() < MOST_PLACES {
                clues.places.extend(traceback::frame(line, sources).or_else(|| place(line, above, sources)));
            }
            for introduction in ["function '", "declaration '", "function body '", "function: "] {
                let quoted = text.split_once(introduction).and_then(|(_, rest)| rest.split('\'').next());
                clues.functions.extend(quoted.into_iter().flat_map(function_names));
            }
            let mut reported =
                text.split_once("runtime error: ").into_iter().flat_map(|(_, message)| message.split(' '));
            clues.value = clues.value.or_else(|| reported.find(|word| word.parse::<i64>().is_ok()).map(String::from));
            let symbol = text.split_once("on function ").and_then(|(_, rest)| rest.split(['\'', '"']).nth(1));
            clues.symbols.extend(symbol.map(|name| name.trim_start_matches('@').into()));
            let listed = text.split_once("[with ").and_then(|(_, rest)| rest.rsplit_once(']'));
            for (parameter, value) in
                listed.iter().flat_map(|(list, _)| list.split("; ")).filter_map(|b| b.split_once(" = "))
            {
                let value = value.trim_start_matches('{').trim_end_matches('}');
                clues.bindings.extend(words(parameter).last().map(|name| (name.into(), value.into())));
            }
        }
        clues.places.sort_unstable();
        clues.places.dedup();
        clues
    }

    /// Whether the signature holds a function of this name.
    pub fn blames(&self, name: &str) -> bool {
        self.blamed.iter().any(|words| words.last().is_some_and(|own| own == name))
    }

    /// The same clues for the text after an edit.
    pub fn shifted(&self, shift: &Shift) -> Self {
        let places = self.places.iter().filter_map(|&place| Some(shift.forward(&(place..place + 1))?.start));
        Self { places: places.collect(), ..self.clone() }
    }
}

/// The names in a function's qualified or mangled name.
fn function_names(written: &str) -> Vec<String> {
    let Some(mut mangled) = written.trim_start_matches('@').strip_prefix("_Z") else {
        return words(written.split('(').next().unwrap_or(written)).map(String::from).collect();
    };
    let mut names = Vec::new();
    while let Some(start) = mangled.find(|c: char| c.is_ascii_digit()) {
        let digits = mangled[start..].bytes().take_while(u8::is_ascii_digit).count();
        let (length, rest) = mangled[start..].split_at(digits);
        let name = length.parse().ok().and_then(|length| rest.get(..length));
        let name = name.filter(|name| !name.starts_with(['E', '_'])).unwrap_or("");
        names.push(name.into());
        mangled = &rest[name.len()..];
    }
    names
}

/// One compile error.
pub struct Complaint<'a> {
    pub place: Option<usize>,
    pub message: Cow<'a, str>,
}

pub fn complaints<'a>(output: &'a [u8], sources: &Sources) -> Vec<Complaint<'a>> {
    let errors = output.lines().filter_map(|line| {
        let (_, message) = line
            .split_once_str("error: ")
            .or_else(|| line.split_once_str("ERROR: "))
            .or_else(|| line.split_once_str("): error"))?;
        Some(Complaint { place: place(line, b"", sources), message: message.to_str_lossy() })
    });
    let errors: Vec<_> = errors.take(MOST_PLACES).collect();
    // After a kernel's own errors, an exception only says where the kernel was built.
    if errors.is_empty() { traceback::complaint(output, sources).into_iter().collect() } else { errors }
}

/// The first `path:line[:column]` on a line, if it lies in the sources. `above` is the line before.
fn place(line: &[u8], above: &[u8], sources: &Sources) -> Option<usize> {
    let colon = line.find_iter(":").find(|&colon| line.get(colon + 1).is_some_and(u8::is_ascii_digit))?;
    // clang numbers the lines of its stack dump, and a tab follows the number.
    let path = line[..colon].rsplit_str("\t").next()?;
    // LLVM's tools and glslang put a word before the path, and sanitizers and Valgrind a function.
    let starts = path.iter().enumerate().filter(|(_, byte)| b" (".contains(byte)).map(|(at, _)| at + 1);
    let file = [0].into_iter().chain(starts).find_map(|at| sources.find(Path::new(OsStr::from_bytes(&path[at..]))))?;
    let mut numbers =
        line[colon + 1..].split(|byte| !byte.is_ascii_digit()).map(|digits| digits.to_str().ok()?.parse().ok());
    let (number, column) = (numbers.next()??, numbers.next().flatten());
    let place = sources.offset(file, number, column.unwrap_or(1))?;
    let is_frame = column.is_none() && line.contains_str("0x");
    let code = &sources.text[sources.line_around(place)];
    Some(place + is_frame.then(|| column_of_frame(code, above)).flatten().unwrap_or(0))
}

/// gcc's sanitizers and Valgrind name only a line, and its first token, such as a `for` or a `printf`, is
/// seldom what the fault needs. That is the call of the frame above, or else the statement as a whole.
fn column_of_frame(code: &[u8], above: &[u8]) -> Option<usize> {
    let above = above.to_str_lossy();
    let callees = words(&above).map(|word| word.trim_start_matches("__interceptor_"));
    let is_called = |at: usize, name: &str| {
        !code[..at].last().is_some_and(|&byte| is_word_byte(byte))
            && code[at + name.len()..].trim_start().starts_with(b"(")
    };
    let mut calls = callees.filter(|name| !name.is_empty());
    calls.find_map(|name| code.find_iter(name).find(|&at| is_called(at, name))).or_else(|| {
        let statement = code.split_str("//").next()?.trim_end();
        statement.ends_with(b";").then(|| statement.len() - 1)
    })
}
