//! Tokens, session keys and passwords.

use sha2::{Digest, Sha256};

/// Has no `Debug` or `Display`, so that it cannot slip into a log.
pub struct Secret(String);

impl Secret {
    pub fn generate() -> Self {
        let mut bytes = [0; 24];
        getrandom::fill(&mut bytes).expect("the kernel provides random bytes");
        Self(hex::encode(bytes))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// What the database keeps in its place. A random secret needs no slow hash.
    pub fn digest(&self) -> Vec<u8> {
        Sha256::digest(&self.0).to_vec()
    }
}

impl From<&str> for Secret {
    fn from(text: &str) -> Self {
        Self(text.trim().to_owned())
    }
}
