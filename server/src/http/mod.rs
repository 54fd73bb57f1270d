//! What every handler stands on: connections, the guard, and refusals.

pub mod auth;
mod connections;
mod rate;
mod refusal;
mod scope;
mod seats;

pub use connections::serve;
pub use rate::RateLimit;
pub use refusal::{ErrorBody, Refusal};
pub use seats::Seats;

use crate::shutdown::Shutdown;
use crate::store::Store;
use crate::webhooks::Destinations;

pub const API_ROOT: &str = "/api/v1";

#[derive(Clone)]
pub struct App {
    pub store: Store,
    pub shutdown: Shutdown,
    pub rate_limit: RateLimit,
    pub seats: Seats,
    pub destinations: Destinations,
}
