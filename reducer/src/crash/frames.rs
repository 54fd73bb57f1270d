//! Stack frames, from the formats that LLVM, glibc and Abseil print.

use std::borrow::Cow;

use bstr::ByteSlice;
use cpp_demangle::{DemangleOptions, Symbol};
use serde::{Deserialize, Serialize};

/// Libraries are loaded at page boundaries, so these bits of an address hold from run to run.
const PAGE_MASK: u64 = 0xfff;

const RUNTIME_PLACES: [&str; 14] = [
    "libc.so",
    "ld-musl",
    "libsystem_",
    "libc-2.",
    "libpthread",
    "libgcc_s",
    "libstdc++.so",
    "linux-vdso",
    "sysdeps/",
    "./nptl/",
    "./stdlib/",
    "./assert/",
    "./malloc/",
    "/glibc-",
];
const RUNTIME_FUNCTIONS: [&str; 10] = [
    "_start",
    "__restore_rt",
    "raise",
    "gsignal",
    "abort",
    "pthread_kill",
    "__assert_fail",
    "llvm::llvm_unreachable_internal",
    "llvm::report_fatal_error",
    "fancy_abort",
];
/// Parts of the names of glibc's internals and of the logging of Abseil and glog. With debug information,
/// a symbolizer takes the cold part of `assert` for `_nl_load_domain`.
const RUNTIME_NAMES: [&str; 6] =
    ["_nl_load_domain", "__assert_fail_base", "__GI_", "__pthread_kill", "log_internal", "LogMessage"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// Without its parameters and template arguments.
    pub function: Option<String>,
    pub page_offset: u16,
}

impl Frame {
    /// Only some runs have a symbolizer, so one side may lack the name that the other has.
    pub(super) fn is(&self, line: &FrameLine<'_>) -> bool {
        // Pith names the frames of a program that the command built, where offsets mean nothing.
        let has_lasting_offset = !line.symbol.starts_with(b"in ");
        (has_lasting_offset && self.page_offset == line.page_offset())
            || self.function.as_ref().is_some_and(|name| line.is_in(name))
    }
}

/// A frame as printed. Nothing is demangled until it is asked for.
#[derive(Clone, Copy, Debug)]
pub(super) struct FrameLine<'a> {
    pub address: u64,
    symbol: &'a [u8],
    /// The module, or the source file.
    place: &'a [u8],
}

impl<'a> FrameLine<'a> {
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let line = line.trim_ascii();
        match line.first()? {
            b'#' => Self::symbolized(line),
            b'@' => Self::abseil(line),
            _ if line.ends_with(b"]") && line.contains_str("[0x") => Self::glibc(line),
            b'0'..=b'9' => Self::numbered(line),
            _ => None,
        }
    }

    /// `#4 0x7f00 name(int) (module+0x10)`, or `#4 0x7f00 name(int) file:1:2`.
    fn symbolized(line: &'a [u8]) -> Option<Self> {
        let (address, rest) = split_word(split_word(line).1);
        let (symbol, place) = rest.rsplit_once_str(" ").unwrap_or((b"", rest));
        Some(Self { address: hex(address)?, symbol, place })
    }

    /// `@  0x7f00  name()`, where the size of the frame may come before the name.
    fn abseil(line: &'a [u8]) -> Option<Self> {
        let (address, rest) = split_word(split_word(line).1);
        let symbol = rest.trim_start_with(|c| c.is_ascii_digit()).trim_ascii_start();
        let symbol = symbol.strip_prefix(b"(unknown)").unwrap_or(symbol).trim_ascii_start();
        Some(Self { address: hex(address)?, symbol, place: b"" })
    }

    /// `4  module 0x7f00 name(int) + 16`
    fn numbered(line: &'a [u8]) -> Option<Self> {
        let (number, rest) = split_word(line);
        let (place, rest) = split_word(rest);
        let (address, rest) = split_word(rest);
        let symbol = rest.rsplit_once_str(" + ").map_or(rest, |(symbol, _)| symbol);
        number.iter().all(u8::is_ascii_digit).then_some(Self { address: hex(address)?, symbol, place })
    }

    /// `module(_Z4namei+0x10)[0x7f00]`
    fn glibc(line: &'a [u8]) -> Option<Self> {
        let (rest, address) = line.strip_suffix(b"]")?.rsplit_once_str("[")?;
        let (place, symbol) = rest.rsplit_once_str("(").unwrap_or((rest, b""));
        let symbol = &symbol[..symbol.find_byteset("+)").unwrap_or(0)];
        Some(Self { address: hex(address)?, symbol, place })
    }

    pub fn page_offset(&self) -> u16 {
        page_offset(self.address)
    }

    pub fn is_named(&self) -> bool {
        !self.symbol.is_empty()
    }

    pub fn is_same_symbol(&self, other: &Self) -> bool {
        self.symbol == other.symbol
    }

    /// Whether the frame only carries out the crash: the C library, or an abort helper.
    pub fn is_runtime(&self) -> bool {
        is_runtime_place(self.place)
            || RUNTIME_NAMES.iter().any(|part| self.symbol.contains_str(part))
            || RUNTIME_FUNCTIONS.iter().any(|name| self.is_in(name))
    }

    pub fn is_in(&self, function: &str) -> bool {
        // The last part of a name is spelled the same mangled or not, which spares most demangling.
        self.symbol.contains_str(last_identifier(function)) && self.function().is_some_and(|own| own == function)
    }

    pub fn frame(&self) -> Frame {
        Frame { function: self.function(), page_offset: self.page_offset() }
    }

    fn function(&self) -> Option<String> {
        let name = bare_name(&demangled(self.symbol));
        (!name.is_empty()).then_some(name)
    }
}

pub(super) fn demangled(symbol: &[u8]) -> Cow<'_, str> {
    let demangle = || Symbol::new(symbol).ok()?.demangle_with_options(&DemangleOptions::new()).ok();
    symbol.starts_with(b"_Z").then(demangle).flatten().map_or(symbol.to_str_lossy(), Cow::Owned)
}

pub(super) fn page_offset(address: u64) -> u16 {
    (address & PAGE_MASK) as u16
}

pub(super) fn is_runtime_place(place: &[u8]) -> bool {
    RUNTIME_PLACES.iter().any(|known| place.contains_str(known))
}

/// `a::B::c` for `void a::B<int>::c(int) const`.
pub(super) fn bare_name(full: &str) -> String {
    let mut name = String::new();
    let mut depth = 0_usize;
    for c in full.replace("(anonymous namespace)::", "").chars() {
        match c {
            _ if depth == 0 && name.ends_with("operator") => break,
            '(' if depth == 0 => break,
            '<' => depth += 1,
            '>' => depth = depth.saturating_sub(1),
            ' ' if depth == 0 => name.clear(),
            _ if depth == 0 => name.push(c),
            _ => {}
        }
    }
    name
}

pub(super) fn last_identifier(function: &str) -> &str {
    let mut parts = function.rsplit([':', '~']);
    parts.find(|part| !part.is_empty() && *part != "operator").unwrap_or_default()
}

fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    let (word, rest) = text.split_once_str(" ").unwrap_or((text, b""));
    (word, rest.trim_ascii_start())
}

pub(super) fn hex(text: &[u8]) -> Option<u64> {
    u64::from_str_radix(text.strip_prefix(b"0x")?.to_str().ok()?, 16).ok()
}
