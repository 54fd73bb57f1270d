//! How often one token, session or share link may ask.

use std::num::NonZeroU32;
use std::sync::Arc;

use axum::http::StatusCode;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};

use crate::api::Refusal;
use crate::secret::Secret;

/// Wrong tokens are counted too, so those that have gone quiet must be forgotten.
const FORGET_ABOVE: usize = 10_000;

#[derive(Clone)]
pub struct RateLimit {
    per_minute: NonZeroU32,
    limiter: Arc<DefaultKeyedRateLimiter<Vec<u8>>>,
}

impl RateLimit {
    pub fn new(per_minute: NonZeroU32) -> Self {
        Self { per_minute, limiter: Arc::new(DefaultKeyedRateLimiter::keyed(Quota::per_minute(per_minute))) }
    }

    pub fn admit(&self, secret: &Secret) -> Result<(), Refusal> {
        if self.limiter.len() > FORGET_ABOVE {
            self.limiter.retain_recent();
        }
        let Err(not_until) = self.limiter.check_key(&secret.digest()) else { return Ok(()) };
        let seconds = not_until.wait_time_from(self.limiter.clock().now()).as_secs() + 1;
        let cause = format!("This token or link is past the limit of {} requests a minute.", self.per_minute);
        let remedy = format!("Try again in {seconds} s. To follow a reduction, use ?wait= or its events.");
        let refusal = Refusal::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", cause, &remedy);
        Err(Refusal { retry_after: Some(seconds), ..refusal })
    }
}
