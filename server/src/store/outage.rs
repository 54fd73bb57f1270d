//! The failures of a query that are no fault of the query's.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outage {
    Away,
    DiskFull,
}

impl Outage {
    pub fn behind(error: &anyhow::Error) -> Option<Self> {
        match error.chain().find_map(|cause| cause.downcast_ref())? {
            sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed => Some(Self::Away),
            sqlx::Error::Database(error) => match &*error.code()? {
                "53100" => Some(Self::DiskFull),
                // Too many connections; it is shutting down, has crashed, or is starting.
                "53300" | "57P01" | "57P02" | "57P03" => Some(Self::Away),
                _ => None,
            },
            _ => None,
        }
    }
}
