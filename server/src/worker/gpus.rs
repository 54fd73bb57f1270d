//! A worker's GPUs. Each serves one job at a time, even if several workers on the machine offer it.

use std::fs::{File, TryLockError};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pith_reducer::run::Sandbox;
use pith_reducer::run::gpu::{self, Gpu};
use tokio::sync::{Mutex, OwnedMutexGuard};
use tokio::time::sleep;

const RETRY: Duration = Duration::from_millis(100);

/// Each with its own device, open. The mutex keeps out this worker's other jobs, and a lock on the device other workers'.
#[derive(Clone, Default)]
pub struct Gpus(Vec<(Gpu, Arc<Mutex<File>>)>);

/// No other job gets it while this lives.
pub struct ReservedGpu {
    pub gpu: Gpu,
    device: OwnedMutexGuard<File>,
}

impl Gpus {
    /// The GPUs with these devices, or all if none is named.
    pub fn open(named: &[PathBuf], sandbox: &Sandbox) -> Result<Self> {
        let mut gpus = gpu::installed();
        if !named.is_empty() {
            gpus = named.iter().map(|device| with_device(device, &gpus, sandbox)).collect::<Result<_>>()?;
            gpus.sort_by(|one, other| one.devices.cmp(&other.devices));
            gpus.dedup();
        }
        ensure!(!gpus.is_empty(), "there is no GPU that this user may open; see `pith doctor`, or leave out --gpu");
        let open = |gpu: Gpu| {
            let device = File::options().read(true).custom_flags(libc::O_NOCTTY).open(&gpu.devices[0]);
            let device = device.with_context(|| format!("cannot open {}", gpu.devices[0].display()))?;
            Ok((gpu, Arc::new(Mutex::new(device))))
        };
        Ok(Self(gpus.into_iter().map(open).collect::<Result<_>>()?))
    }

    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|(gpu, _)| gpu.name.clone()).collect()
    }

    /// The queue gives a worker no more such jobs than it has GPUs. So this waits only for a job that is
    /// being ended, or for another worker's.
    pub async fn reserve(&self) -> Result<ReservedGpu> {
        loop {
            for (gpu, device) in &self.0 {
                let Ok(device) = device.clone().try_lock_owned() else { continue };
                match device.try_lock() {
                    Ok(()) => return Ok(ReservedGpu { gpu: gpu.clone(), device }),
                    Err(TryLockError::WouldBlock) => {}
                    Err(TryLockError::Error(error)) => return Err(error).context("cannot lock a GPU"),
                }
            }
            sleep(RETRY).await;
        }
    }
}

impl Drop for ReservedGpu {
    fn drop(&mut self) {
        self.device.unlock().ok();
    }
}

/// A device of a kind that Pith does not know is a GPU by itself.
fn with_device(device: &Path, installed: &[Gpu], sandbox: &Sandbox) -> Result<Gpu> {
    sandbox.clone().allow_device(device)?;
    let device = device.canonicalize()?;
    let known = installed.iter().find(|gpu| gpu.devices[0] == device).cloned();
    Ok(known
        .unwrap_or_else(|| Gpu { name: device.display().to_string().replacen("/dev/", "", 1), devices: vec![device] }))
}
