//! Compiler Explorer opens the state that follows `/clientstate/`, as its `docs/API.md` describes.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE;
use bstr::ByteSlice;
use serde_json::json;

use crate::command::arguments::Purpose;
use crate::command::invocation::Invocation;
use crate::command::line_of;
use crate::command::toolchain::clang::CC1;
use crate::command::toolchain::gcc::is_cxx;
use crate::extras::Repro;
use crate::extras::report::without_homes;
use crate::extras::tool::Tool;

/// For one file, and one call of a compiler that the site has. It shows trunk, which maintainers ask about.
pub fn link(repro: &Repro, tool: &Tool) -> Option<String> {
    let [file] = &repro.case.files[..] else { return None };
    let invocation = Invocation::of(&repro.case.command);
    let step = invocation.blamed().filter(|step| step.command.assignments.is_empty())?;
    if invocation.working().count() != 1 + usize::from(tool.builds) || tool.flags.iter().any(|flag| flag == CC1) {
        return None;
    }
    let name = file.path.to_str()?;
    // The site calls each file `example.c` or `example.cpp`, so a dialect needs its flag.
    let (is_cxx, dialect) = match name.rsplit_once('.')?.1 {
        "cu" => (true, "-x cuda "),
        "hip" => (true, "-x hip "),
        "cl" => (false, "-x cl "),
        "ll" if !step.family?.is_driver() => (false, ""),
        _ => (is_cxx(name)? || tool.name.ends_with("++"), ""),
    };
    let (language, compiler) = step.family?.on_explorer(&tool.name, is_cxx)?;
    // The site names the input and the output itself.
    let arguments = step.arguments();
    let is_sites =
        |flag, purpose| matches!(purpose, Purpose::Operand | Purpose::Output) || ["-c", "-S"].contains(&flag);
    let flags = arguments.iter().filter(|one| !is_sites(one.flag, one.purpose));
    let words = flags.flat_map(|one| step.words().iter().filter(|word| one.span.contains(&word.span.start)));
    let options = dialect.to_owned() + &line_of(&Vec::from_iter(words.map(|word| &word.text)));
    let compiler = json!({ "id": compiler, "options": without_homes(options.trim_end()) });
    let executors = Vec::from_iter(tool.builds.then(|| json!({ "compiler": compiler })));
    let source = without_homes(file.bytes.to_str().ok()?);
    let session =
        json!({ "id": 1, "language": language, "source": source, "compilers": [compiler], "executors": executors });
    let state = ascii(&json!({ "sessions": [session] }).to_string());
    Some(format!("https://godbolt.org/clientstate/{}", BASE64_URL_SAFE.encode(state)))
}

/// The site asks for all else as JSON's escapes.
fn ascii(json: &str) -> String {
    let spelled = |unit: u16| if unit < 0x7f { char::from(unit as u8).into() } else { format!("\\u{unit:04x}") };
    json.encode_utf16().map(spelled).collect()
}
