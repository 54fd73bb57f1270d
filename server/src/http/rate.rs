//! How often one token, session or share link may ask, and how many of them one address may try.

use std::collections::HashSet;
use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};

use axum::http::StatusCode;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};

use super::Refusal;
use crate::secret::Secret;

const GUESSES_A_MINUTE: NonZeroU32 = NonZeroU32::new(600).expect("it is not zero");
/// Wrong tokens are counted too, so they must be forgotten in the end.
const FORGET_ABOVE: usize = 100_000;

#[derive(Clone)]
pub struct RateLimit {
    requests: Arc<Allowance<Vec<u8>>>,
    guesses: Arc<Allowance<IpAddr>>,
    seen: Arc<Mutex<HashSet<Vec<u8>>>>,
}

struct Allowance<Key: Clone + Eq + Hash>(NonZeroU32, DefaultKeyedRateLimiter<Key>);

impl RateLimit {
    pub fn new(per_minute: NonZeroU32) -> Self {
        let guesses = Allowance::new(per_minute.min(GUESSES_A_MINUTE));
        Self { requests: Allowance::new(per_minute), guesses, seen: Arc::default() }
    }

    /// Each secret is a guess the first time, right or wrong, so a refusal tells nothing about it. Those
    /// that are in use go on working, even behind the same proxy as someone who guesses.
    pub fn admit(&self, peer: SocketAddr, secret: &Secret) -> Result<(), Refusal> {
        let (digest, mut seen) = (secret.digest(), self.seen.lock().expect("no holder panics"));
        if !seen.contains(&digest) {
            self.guesses.spend(&network(peer), "This address", "new tokens or links")?;
            if seen.len() >= FORGET_ABOVE {
                seen.clear();
                self.requests.1.retain_recent();
                self.guesses.1.retain_recent();
            }
            seen.insert(digest.clone());
        }
        self.requests.spend(&digest, "This token or link", "requests")
    }
}

impl<Key: Clone + Eq + Hash> Allowance<Key> {
    fn new(per_minute: NonZeroU32) -> Arc<Self> {
        Arc::new(Self(per_minute, DefaultKeyedRateLimiter::keyed(Quota::per_minute(per_minute))))
    }

    fn spend(&self, key: &Key, who: &str, what: &str) -> Result<(), Refusal> {
        let Self(per_minute, limiter) = self;
        let Err(not_until) = limiter.check_key(key) else { return Ok(()) };
        let seconds = not_until.wait_time_from(limiter.clock().now()).as_secs() + 1;
        let cause = format!("{who} is past the limit of {per_minute} {what} a minute.");
        let remedy = format!("Try again in {seconds} s. To follow a reduction, use ?wait= or its events.");
        let refusal = Refusal::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", cause, &remedy);
        Err(Refusal { retry_after: Some(seconds), ..refusal })
    }
}

/// One IPv6 host has a whole /64.
fn network(peer: SocketAddr) -> IpAddr {
    match peer.ip().to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
