//! The keys of signatures without facts, made from titles and patterns. Databases and older clients
//! still hold them, so nothing here may change.

use bstr::ByteSlice;

use super::{fault_functions, kind_name, whereabouts};
use crate::crash::pattern::{WORD_END, byte_regex};
use crate::crash::{Kind, Signature};

pub fn ingredients(signature: &Signature, program: &str, input: &str) -> Vec<String> {
    let Signature { kind, title, patterns, signal, stack, fault, .. } = signature;
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    let mut parts = vec![kind_name(*kind).split('_').map(capitalised).collect()];
    let pass = pass(signature);
    match kind {
        _ if patterns.is_empty() && stack.is_none() && fault.is_none() => {
            parts.extend([title, input].map(String::from))
        }
        Kind::Match => parts.extend([patterns.concat(), program.into()]),
        Kind::Sanitizer | Kind::Valgrind => {
            parts.extend(fault_functions(signature));
            parts.extend(title.split_inclusive("data race").next().map(words));
        }
        _ => {
            if matches!(kind, Kind::Assertion | Kind::Unreachable) || title.starts_with("Halide") {
                parts.push(words(title));
            } else {
                parts
                    .extend(patterns.iter().filter(|pattern| pass_in(pattern).is_none()).map(|pattern| words(pattern)));
                parts.extend(signal.map(|signal| signal.to_string()));
            }
            let is_generic = match kind {
                Kind::Assertion => byte_regex!(r"\.(h|hpp|inc|def):\d+$").is_match(title.as_bytes()),
                Kind::Unreachable => title == "UNREACHABLE executed",
                Kind::FatalError if title.contains("Cannot select") => true,
                Kind::FatalError | Kind::InternalError => stack.is_some(),
                _ => true,
            };
            if is_generic {
                parts.extend(whereabouts(signature, pass.as_deref()));
            }
        }
    }
    if *kind == Kind::Signal && stack.is_none() && pass.is_none() {
        parts.push(program.into());
    }
    parts
}

pub fn pass(signature: &Signature) -> Option<String> {
    signature.patterns.iter().find_map(|pattern| pass_in(pattern))
}

fn pass_in(pattern: &str) -> Option<String> {
    let found = byte_regex!(r"^(?:Running pass \.(.*)\[<|during \w+ pass: (.*)\$$)").captures(pattern.as_bytes())?;
    Some(found.get(1).or(found.get(2))?.as_bytes().to_str_lossy().replace('\\', ""))
}

fn words(text: &str) -> String {
    super::words(&text.replace(WORD_END, " ").replace('\\', "").replace("error in backend", "LLVM ERROR"))
}
