//! Where the admin token comes from.

use anyhow::{Result, ensure};

use super::variable;
use crate::secret::Secret;
use crate::store::Store;

const SAFE_TOKEN_LENGTH: usize = 20;

pub enum AdminToken {
    Given(Secret),
    New,
    NewOnFirstStart,
}

impl AdminToken {
    pub fn choose(new: bool) -> Result<Self> {
        let Some(given) = variable("PITH_TOKEN") else {
            return Ok(if new { Self::New } else { Self::NewOnFirstStart });
        };
        let token = Secret::from(given.as_str());
        let text = token.reveal();
        ensure!(!new, "give either --new-token or PITH_TOKEN, not both");
        ensure!(
            !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic()),
            "PITH_TOKEN must be printable ASCII without spaces; try `openssl rand -hex 24`"
        );
        if text.len() < SAFE_TOKEN_LENGTH {
            tracing::warn!("PITH_TOKEN is short enough to guess; try `openssl rand -hex 24`");
        }
        Ok(Self::Given(token))
    }

    /// Returns how to sign in.
    pub async fn install(self, store: &Store, origin: &str) -> Result<String> {
        let new = Secret::generate();
        match self {
            Self::Given(token) => {
                store.replace_admin_token(&token).await?;
                return Ok("Sign in with PITH_TOKEN.".into());
            }
            Self::New => store.replace_admin_token(&new).await?,
            Self::NewOnFirstStart if store.create_admin_token(&new).await? => {}
            Self::NewOnFirstStart => {
                return Ok("Sign in with your token. If it is lost, add --new-token.".into());
            }
        }
        Ok(format!(
            "Sign in: {origin}/sign-in?token={}\n\
             The token in this link also opens the API. Keep it: it is shown only once.",
            new.reveal()
        ))
    }
}
