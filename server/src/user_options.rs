//! The options that a submitter may set. Cores and devices are the operator's.

use std::num::NonZeroUsize;
use std::time::Duration;

use pith_reducer::Options;
use serde::{Deserialize, Serialize};

/// As in the form: times are in seconds.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct UserOptions {
    time_limit: Option<f64>,
    r#match: Option<String>,
    crash: Option<NonZeroUsize>,
    hang: Option<f64>,
    test: bool,
    /// Left out if unset, since the digests of stored uploads were made without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    reference: Option<String>,
    valid_with: Option<String>,
    self_contained: bool,
}

impl UserOptions {
    /// False if there is no such option. The error says what its value must be.
    pub fn set(&mut self, field: &str, text: &str) -> Result<bool, &'static str> {
        // A form sends the fields that were left blank too.
        let text = Some(text).filter(|text| !text.is_empty());
        let seconds = |text: &str| text.parse().ok().filter(|&it| duration(it).is_some()).ok_or("a number of seconds");
        let switch = || text.map_or(Ok(false), |text| text.parse().map_err(|_| "true or false"));
        match field {
            "time_limit" => self.time_limit = text.map(seconds).transpose()?,
            "match" => self.r#match = text.map(String::from),
            "crash" => self.crash = text.map(str::parse).transpose().map_err(|_| "a whole number from 1")?,
            "hang" => self.hang = text.map(seconds).transpose()?,
            "test" => self.test = switch()?,
            "reference" => self.reference = text.map(String::from),
            "valid_with" => self.valid_with = text.map(String::from),
            "self_contained" => self.self_contained = switch()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A time limit can only shorten the operator's.
    pub fn over(&self, options: Options) -> Options {
        let Self { time_limit, r#match, crash, hang, test, reference, valid_with, self_contained } = self.clone();
        let time_limit = time_limit.and_then(duration).into_iter().chain(options.time_limit).min();
        let hang = hang.and_then(duration);
        Options {
            time_limit,
            match_regex: r#match,
            crash,
            hang,
            test,
            reference,
            valid_with,
            self_contained,
            ..options
        }
    }
}

/// No more than can be added to a point in time.
fn duration(seconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds).ok().filter(|time| time.as_secs() <= u32::MAX.into())
}
