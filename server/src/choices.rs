//! The options that a submitter may set. Limits and devices are the operator's.

use std::num::NonZeroUsize;
use std::time::Duration;

use pith_reducer::Options;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    r#match: Option<String>,
    crash: Option<NonZeroUsize>,
    hang: Option<Duration>,
    test: Option<bool>,
}

impl Choices {
    pub const FIELDS: [&str; 4] = ["match", "crash", "hang", "test"];

    /// Takes one of [`Self::FIELDS`]. The error says what its value must be.
    pub fn set(&mut self, field: &str, value: &[u8]) -> Result<(), &'static str> {
        let text = str::from_utf8(value).ok().filter(|text| !text.contains('\0')).ok_or("text in UTF-8")?;
        match field {
            // A form sends the fields that were left blank too.
            _ if text.is_empty() => {}
            "match" => self.r#match = Some(text.into()),
            "crash" => self.crash = Some(text.parse().map_err(|_| "a whole number from 1")?),
            "hang" => {
                let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
                self.hang = Some(seconds.ok_or("a number of seconds")?);
            }
            _ => self.test = Some(text.parse().map_err(|_| "true or false")?),
        }
        Ok(())
    }

    pub fn over(&self, options: Options) -> Options {
        let Self { r#match, crash, hang, test } = self.clone();
        Options { match_regex: r#match, crash, hang, test: test.unwrap_or_default(), ..options }
    }
}
