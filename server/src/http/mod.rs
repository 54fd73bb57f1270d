//! What every handler stands on: connections, the guard, and refusals.

pub mod auth;
mod connections;
mod rate;
mod refusal;

pub use connections::serve;
pub use rate::RateLimit;
pub use refusal::{ErrorBody, Refusal};

use crate::shutdown::Shutdown;
use crate::store::Store;

pub const API_ROOT: &str = "/api/v1";

#[derive(Clone)]
pub struct App {
    pub store: Store,
    pub shutdown: Shutdown,
    pub rate_limit: RateLimit,
}
