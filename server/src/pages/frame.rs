//! What every page knows: who is looking, and at which address.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use crate::store::{Caller, Reader, Role};

#[derive(Default)]
pub struct Frame {
    /// None behind a share link.
    pub viewer: Option<Caller>,
    pub path: String,
    query: Vec<(String, String)>,
}

impl<S: Sync> FromRequestParts<S> for Frame {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let query = serde_urlencoded::from_str(parts.uri.query().unwrap_or_default()).unwrap_or_default();
        Ok(Self { viewer: parts.extensions.get().cloned(), path: parts.uri.path().into(), query })
    }
}

impl Frame {
    pub fn may_submit(&self) -> bool {
        self.has(Role::Submit)
    }

    pub fn is_admin(&self) -> bool {
        self.has(Role::Admin)
    }

    pub fn is_owner(&self) -> bool {
        self.has(Role::Owner)
    }

    pub fn reader(&self) -> Reader {
        if self.viewer.is_some() { Reader::Member } else { Reader::Guest }
    }

    fn has(&self, role: Role) -> bool {
        self.viewer.as_ref().is_some_and(|caller| caller.role >= role)
    }

    /// Empty if it is not given.
    pub fn parameter(&self, name: &str) -> &str {
        self.query.iter().find(|pair| pair.0 == name).map_or("", |pair| &pair.1)
    }

    /// This address with one parameter changed, or dropped if `value` is empty. A list starts anew.
    pub fn with(&self, name: &str, value: &str) -> String {
        let others = self.query.iter().filter(|pair| pair.0 != name && pair.0 != "after");
        address(&self.path, others.map(|(name, value)| (&**name, &**value)).chain([(name, value)]))
    }

    /// An address under this reduction's, with the key if a share link led here.
    pub fn link(&self, path: &str, query: &[(&str, &str)]) -> String {
        address(path, query.iter().copied().chain([("share", self.parameter("share"))]))
    }
}

fn address<'a>(path: &str, query: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let query: Vec<_> = query.filter(|pair| !pair.1.is_empty()).collect();
    let query = serde_urlencoded::to_string(query).expect("they are pairs of texts");
    if query.is_empty() { path.into() } else { format!("{path}?{query}") }
}
