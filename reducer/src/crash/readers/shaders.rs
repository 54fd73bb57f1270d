//! Slang and dxc, which catch their own faults and report them like errors in the source.

use super::{Phrase, Reading, groups};
use crate::case::Case;
use crate::crash::pattern::byte_regex;
use crate::crash::{Kind, Observation};

pub fn read(run: &Observation<'_>, case: &Case) -> Option<Reading> {
    slang(run.output, case).or_else(|| dxc(run.output, case))
}

fn slang(output: &[u8], case: &Case) -> Option<Reading> {
    let form = byte_regex!(
        r"error.E?9999\d\]?: (?:Slang compilation aborted due to an exception of\s+(?:class )?\S+:? )?(.*\S)"
    );
    let [message] = groups(form, output)?;
    let (kind, message) = match message.starts_with("assert failure: ") {
        true => (Kind::Assertion, Phrase::exact(&message)),
        false => (Kind::InternalError, Phrase::up_to_values(&message, case)),
    };
    Some(Reading::new(kind, "slang", message).titled("Slang: {message}").with_line("{message}"))
}

fn dxc(output: &[u8], case: &Case) -> Option<Reading> {
    let form = byte_regex!(
        r"error: ((?:generated SPIR-V is invalid|failed to (?:legalize|optimize) SPIR-V): .*\S|(?:llvm::)?cast<\w+>\(\) argument.*!)"
    );
    let [message] = groups(form, output)?;
    Some(Reading::new(Kind::InternalError, "dxc", Phrase::up_to_values(&message, case)).with_line("{message}"))
}
