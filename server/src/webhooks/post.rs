//! One try at sending a signed message.

use std::time::{Duration, SystemTime};

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use ureq::Agent;
use ureq::unversioned::transport::DefaultConnector;

use super::Destinations;
use crate::outbound;
use crate::store::Message;
use crate::text::printable;

const PATIENCE: Duration = Duration::from_secs(10);

/// The error is for the project's admins, who never get to read the receiver's answer.
pub fn post(destinations: Destinations, message: &Message, body: &str) -> Result<(), String> {
    // A proxy would connect to addresses that nobody has checked.
    let config = outbound::config().proxy(None).timeout_global(Some(PATIENCE)).build();
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let request = Agent::with_parts(config, DefaultConnector::new(), destinations)
        .post(&message.url)
        .content_type("application/json")
        .header("Pith-Timestamp", time)
        .header("Pith-Signature", format!("sha256={}", sign(&message.secret, &format!("{time}.{body}"))));
    match request.send(body).map(|answer| answer.status()) {
        Ok(status) if status.is_success() => Ok(()),
        Ok(status) if status.is_redirection() => {
            Err(format!("It answered {status}, and redirects are not followed. Give the address that it leads to."))
        }
        Ok(status) => Err(format!("It answered {status}. Check the address, and the receiver's log.")),
        Err(ureq::Error::Other(refusal)) => Err(refusal.to_string()),
        Err(error) => {
            let remedy = if outbound::is_untrusted(&error) { outbound::TRUST_REMEDY } else { "Check the address." };
            Err(printable(&format!("It cannot be reached: {error}. {remedy}")))
        }
    }
}

fn sign(secret: &str, text: &str) -> String {
    let signer = Hmac::<Sha256>::new_from_slice(secret.as_bytes()).expect("a key may have any length");
    hex::encode(signer.chain_update(text).finalize().into_bytes())
}
