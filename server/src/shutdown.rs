//! Tells every part of the service that it is time to stop.

use tokio::sync::watch;

#[derive(Clone, Default)]
pub struct Shutdown(watch::Sender<bool>);

impl Shutdown {
    pub fn begin(&self) {
        self.0.send_replace(true);
    }

    pub fn has_begun(&self) -> bool {
        *self.0.borrow()
    }

    pub async fn begun(&self) {
        self.0.subscribe().wait_for(|&begun| begun).await.ok();
    }
}
