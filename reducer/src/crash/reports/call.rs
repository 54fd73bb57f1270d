//! One frame of a report's stack.

use bstr::ByteSlice;

use crate::case::Case;
use crate::crash::frames::{bare_name, demangled, hex, is_runtime_place, page_offset};
use crate::crash::pattern::byte_regex;

/// Symbolizers disagree on what a lambda is called, so all have this name.
pub const LAMBDA: &str = "operator()";

const RUNTIME_PLACES: [&str; 12] = [
    "/include/c++/",
    "libsanitizer",
    "compiler-rt",
    "libasan.",
    "libtsan.",
    "liblsan.",
    "libubsan.",
    "libclang_rt",
    "vgpreload_",
    "vg_replace_",
    "_intrinsics.h",
    "_atomic_functions.h",
];
const RUNTIME_PREFIXES: [&str; 5] = ["std::", "__", "_GLOBAL_", "_start", "UnknownInlinedFun"];
const ALLOCATORS: [&str; 5] = ["malloc", "calloc", "realloc", "free", "strdup"];

pub struct Call {
    pub function: Option<String>,
    pub page_offset: u16,
    /// With its line. Empty without debug information.
    pub source: String,
    module: String,
}

impl Call {
    /// `#1 0x7f00 in name(int) file:1:2`, where ThreadSanitizer leaves out the address, and
    /// `(module+0x10)` may follow or replace the file.
    pub fn of_sanitizer(line: &[u8]) -> Option<Self> {
        let frame = byte_regex!(
            r"^\s*#\d+ +(?:(0x[0-9a-f]+) +)?(?:in )?(.*?) ?(?:\(([^()]*)\+(0x[0-9a-f]+)\))?(?: \(BuildId: \w+\))?\s*$"
        );
        let found = frame.captures(line)?;
        let text = |group| found.get(group).map_or(&b""[..], |text| text.as_bytes());
        let address = hex(text(1)).or(hex(text(4)))?;
        let rest = text(2).strip_suffix(b" <null>").unwrap_or(text(2));
        // A file's name may have spaces in it, and so may a C++ function's.
        let split = match rest.find_byteset("(<").is_some() {
            true => rest.rsplit_once_str(" ").filter(|(_, last)| byte_regex!(r"/|\.\w+:\d").is_match(last)),
            false => rest.split_once_str(" "),
        };
        let (symbol, source) = split.unwrap_or((rest, b""));
        Some(Self::new(symbol, address, source, text(3)))
    }

    /// `at 0x7F00: name(int) (file:1)`, or `by 0x7F00: name (in module)`.
    pub fn of_valgrind(line: &[u8]) -> Option<Self> {
        let found =
            byte_regex!(r"^\s+(?:at|by) (0x[0-9A-F]+): (.*?)(?: \((?:in (.*)|([^()]*:\d+))\))?\s*$").captures(line)?;
        let text = |group| found.get(group).map_or(&b""[..], |text| text.as_bytes());
        Some(Self::new(text(2), hex(text(1))?, text(4), text(3)))
    }

    /// `name(int)+0x10 in file:1`, or in older versions `0x10 in file:1:name(int)` and `file:1:name(int) [0x10]`.
    pub fn on_gpu(frame: &[u8]) -> Self {
        let form = byte_regex!(
            r"^(?:0x[0-9a-f]+(?: in |$))?(?:([^\s(]+:\d+):)?(?:\[clone .*\] )?(.*?)(?:[+:]0x[0-9a-f]+| \[0x[0-9a-f]+\])?(?: in (.*:\d+))?$"
        );
        let found = form.captures(frame);
        let text = |group| Some(found.as_ref()?.get(group)?.as_bytes());
        Self::named(text(2).unwrap_or_default(), text(1).or(text(3)).unwrap_or_default())
    }

    /// A function of GPU code. NVIDIA's tools have their own spelling of lambdas and unnamed namespaces.
    pub fn named(symbol: &[u8], source: &[u8]) -> Self {
        let symbol = demangled(symbol).replace("operator ()", LAMBDA).replace("<unnamed>::", "");
        Self::new(symbol.replace("(anonymous class)", "lambda").as_bytes(), 0, source, b"")
    }

    fn new(symbol: &[u8], address: u64, source: &[u8], module: &[u8]) -> Self {
        let symbol = symbol.to_str_lossy();
        let name = bare_name(&symbol);
        let is_lambda = symbol.starts_with(LAMBDA)
            || (symbol.contains(LAMBDA) && ["lambda", "$_"].iter().any(|mark| symbol.contains(mark)));
        let function = match name.as_str() {
            _ if symbol.starts_with("operator new") || symbol.starts_with("operator delete") => Some("malloc".into()),
            _ if symbol.starts_with("(below main)") => Some("_start".into()),
            _ if is_lambda && !name.starts_with("std::") => Some(LAMBDA.into()),
            "" | "??" | "???" => None,
            _ => Some(name),
        };
        let (source, module) = (source.to_str_lossy().into(), module.to_str_lossy().into());
        Self { function, page_offset: page_offset(address), source, module }
    }

    /// Whether it belongs to the tool that reports, or to the C or C++ library.
    pub fn is_runtime(&self) -> bool {
        let is_library = |place: &String| {
            is_runtime_place(place.as_bytes()) || RUNTIME_PLACES.iter().any(|known| place.contains(known))
        };
        let is_reserved =
            |name: &str| RUNTIME_PREFIXES.iter().any(|start| name.starts_with(start)) || ALLOCATORS.contains(&name);
        is_library(&self.source) || is_library(&self.module) || self.function.as_deref().is_some_and(is_reserved)
    }

    /// Whether it was compiled from the files of `case`.
    pub fn is_from(&self, case: &Case) -> bool {
        let Some((path, _)) = self.source.split_once(':') else {
            let is_built = |module: &str| case.file(module.as_ref()).is_none() && !module.contains(".so");
            return !self.module.is_empty() && !self.module.starts_with('/') && is_built(&self.module);
        };
        let name = path.rsplit('/').next().unwrap_or(path);
        case.reducible().any(|file| file.path.file_name().is_some_and(|own| own.to_string_lossy().ends_with(name)))
    }

    pub fn is_in_header(&self) -> bool {
        self.source.contains("/include/")
    }
}
