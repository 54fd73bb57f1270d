//! The service as the command line sees it: what is sent, and how.

mod bundles;
mod parcel;
mod service;
mod spool;
mod upload;
mod variables;

use std::env;
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

pub use parcel::{Extras, Parcel};
pub use service::{Receipt, Service};
pub use spool::{MOST_ALIKE, Slot, Spool};
pub use upload::Upload;
pub use variables::matters;

use crate::secret::Secret;

const URL: &str = "PITH_URL";
const TOKEN: &str = "PITH_TOKEN";

/// Together, those that are set tell one CI job from another.
const JOB_VARIABLES: [&str; 7] =
    ["PITH_BUILD", "GITHUB_RUN_ID", "GITHUB_RUN_ATTEMPT", "GITHUB_JOB", "CI_JOB_ID", "BUILDKITE_JOB_ID", "BUILD_TAG"];

/// Where the service is, and the token for it. Either may be missing.
pub struct Access {
    url: String,
    token: Secret,
}

impl Access {
    /// Takes the token out of the environment, so that no command inherits it. Call it before any thread starts.
    pub fn take() -> Self {
        let token = Secret::from(&*env::var(TOKEN).unwrap_or_default());
        // SAFETY: there is no other thread.
        unsafe { env::remove_var(TOKEN) };
        let url = env::var(URL).unwrap_or_default();
        Self { url: url.trim().trim_end_matches('/').trim_end_matches(crate::http::API_ROOT).into(), token }
    }

    pub fn is_set(&self) -> bool {
        !self.url.is_empty() && !self.token.reveal().is_empty()
    }

    fn check(&self) -> Result<()> {
        ensure!(!self.url.is_empty(), "{URL} is not set.\nSet it to the service's address.");
        ensure!(
            self.is_set(),
            "{TOKEN} is not set.\nSet it to a token that may submit. CI gives no secrets to a job from a fork."
        );
        ensure!(
            self.url.starts_with("http://") || self.url.starts_with("https://"),
            "{URL} is no address.\nGive one such as https://pith.example.com."
        );
        Ok(())
    }

    /// For another `pith` process.
    pub fn pass_to(&self, pith: &mut std::process::Command) {
        pith.env(TOKEN, self.token.reveal());
    }
}

fn ci_job() -> Option<String> {
    let values: Vec<_> = JOB_VARIABLES.iter().filter_map(|name| env::var(name).ok()).collect();
    (!values.is_empty()).then(|| values.join(" "))
}

pub fn digest_of(parts: &[&[u8]]) -> String {
    hex::encode(
        &parts.iter().fold(Sha256::new(), |hash, part| hash.chain_update(Sha256::digest(part))).finalize()[..24],
    )
}

/// A folder of Pith's that only this user can enter.
pub fn cache_folder(name: &str) -> Result<PathBuf> {
    let folder = crate::folders::cache(name).context("neither XDG_CACHE_HOME nor HOME is set")?;
    let made = std::fs::DirBuilder::new().recursive(true).mode(0o700).create(&folder);
    made.with_context(|| {
        format!("cannot make {}; set XDG_CACHE_HOME to a folder that can be written", folder.display())
    })?;
    Ok(folder)
}
