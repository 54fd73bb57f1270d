//! How many connections one token may keep open, so that it cannot use up the server's.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};

use axum::http::StatusCode;

use super::Refusal;
use crate::store::ProjectId;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Holder {
    /// By its id. The browsers that signed in with it count too.
    Token(String),
    /// All share links of a project, since one token can make any number.
    Guests(ProjectId),
}

#[derive(Clone)]
pub struct Seats {
    most: NonZeroU32,
    taken: Arc<Mutex<HashMap<Holder, u32>>>,
}

/// Comes with each request of one connection. That counts for whoever used it last, until it is closed.
#[derive(Clone, Default)]
pub struct Connection(Arc<Mutex<Option<Seat>>>);

struct Seat(Seats, Holder);

impl Seats {
    pub fn new(most: NonZeroU32) -> Self {
        Self { most, taken: Arc::default() }
    }

    pub fn take(&self, connection: &Connection, holder: Holder) -> Result<(), Refusal> {
        let mut seat = connection.0.lock().expect("no holder panics");
        *seat = None;
        let mut taken = self.taken.lock().expect("no holder panics");
        let count = taken.entry(holder.clone()).or_default();
        if *count >= self.most.get() {
            return Err(self.refusal());
        }
        *count += 1;
        *seat = Some(Seat(self.clone(), holder));
        Ok(())
    }

    fn refusal(&self) -> Refusal {
        let cause = format!("This token or link has {} connections open, which is the limit.", self.most);
        let remedy = "Close some of its waits and event streams, or ask the operator to raise --connection-limit.";
        Refusal {
            retry_after: Some(2),
            ..Refusal::new(StatusCode::TOO_MANY_REQUESTS, "too_many_connections", cause, remedy)
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let Self(seats, holder) = self;
        let mut taken = seats.taken.lock().expect("no holder panics");
        if let Some(count @ 2..) = taken.remove(holder) {
            taken.insert(holder.clone(), count - 1);
        }
    }
}
