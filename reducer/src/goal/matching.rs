//! The bug is that the output matches the user's regular expression.

use regex::bytes::{Regex, RegexBuilder};

use super::{Goal, no_error};
use crate::case::Case;
use crate::command::shell::quote;
use crate::crash::{Observation, Signature};
use crate::outcome::Outcome;

pub struct Matching(pub String);

impl Goal for Matching {
    fn read(&self, runs: &[Observation<'_>], _: &Case) -> Vec<Signature> {
        vec![Signature::matching(&self.0, runs)]
    }

    fn compile(&self, pattern: &str) -> Result<Regex, regex::Error> {
        RegexBuilder::new(pattern).multi_line(true).build()
    }

    fn why_absent(&self, _: &Outcome) -> Option<(String, &'static str)> {
        Some(("The command's output does not match the regular expression.".into(), "Correct it, or leave it out."))
    }

    /// Of grep's syntaxes, Perl's is nearest to the engine's. With `-z`, a match may span lines as it does there.
    fn script_checks(&self, signature: &Signature) -> Vec<String> {
        let matches = format!(r#"grep -aqzP -e {} "$log""#, quote(&format!("(?m){}", self.0)));
        [matches].into_iter().chain(no_error(signature)).collect()
    }

    fn needs_whole_output(&self) -> bool {
        true
    }
}
