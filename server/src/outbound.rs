//! What all HTTP requests that Pith sends have in common.

use std::sync::Arc;

use ureq::Agent;
use ureq::config::ConfigBuilder;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;

pub const TRUST_REMEDY: &str =
    "If your own authority signed its certificate, set SSL_CERT_FILE to a file with that authority's.";

/// Trusts the system's authorities, and follows no redirect.
pub fn config() -> ConfigBuilder<AgentScope> {
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but is the provider that Pith builds with")]
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("pith/", env!("CARGO_PKG_VERSION")))
        .http_status_as_error(false)
        .max_redirects(0)
}

/// By its words, since each library wraps the error of rustls in its own way.
pub fn is_untrusted(error: &impl ToString) -> bool {
    error.to_string().contains("invalid peer certificate")
}
