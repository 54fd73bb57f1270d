//! What a sandbox shows and allows.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::{env, fmt};

use super::gpu::{self, Gpu};
use super::{Error, Limits, Result};

pub(super) const BACKEND_VARIABLE: &str = "PITH_SANDBOX";

/// All that compilers need of the system. The rest of /etc may hold the server's secrets.
const SYSTEM_PATHS: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc/alternatives",
    "/etc/clang",
    "/etc/debian_version",
    "/etc/group",
    "/etc/ld.so.cache",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/etc/localtime",
    "/etc/lsb-release",
    "/etc/nsswitch.conf",
    "/etc/nvcc.profile",
    "/etc/OpenCL",
    "/etc/os-release",
    "/etc/passwd",
    "/etc/redhat-release",
    "/sys/devices/system/cpu",
];

const SYSTEM_SEARCH_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

#[derive(Clone, Debug)]
pub struct Sandbox {
    pub view: View,
    /// `None` takes the first that works.
    pub backend: Option<Backend>,
    pub limits: Limits,
    /// Devices, or folders of them, that commands may use.
    pub devices: Vec<PathBuf>,
    /// Whether some of them are a GPU's, whose driver needs more than its devices.
    pub has_gpu: bool,
    /// Variables of the view's environment that commands do not get.
    pub withheld: BTreeSet<String>,
    /// Uses no Landlock feature newer than this version, as on an older kernel.
    pub newest_landlock: u8,
}

/// What can be read. Only scratch space can be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum View {
    /// All that this process can read, with its environment.
    Machine,
    /// System folders and these, with a bare environment, and never as root.
    /// Each folder and its `bin` are on the `PATH`.
    System { toolchains: Vec<PathBuf> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    Bubblewrap,
    Landlock,
}

impl Backend {
    pub const ALL: [Self; 2] = [Self::Bubblewrap, Self::Landlock];
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Bubblewrap => "bubblewrap",
            Self::Landlock => "landlock",
        })
    }
}

impl Sandbox {
    /// Default limits, and the back end that `PITH_SANDBOX` names, if any.
    pub fn new(mut view: View) -> Result<Self> {
        let backend = env::var_os(BACKEND_VARIABLE)
            .filter(|name| !name.is_empty())
            .map(|name| {
                Backend::ALL
                    .into_iter()
                    .find(|backend| name == *backend.to_string())
                    .ok_or_else(|| Error::UnknownBackend(name.to_string_lossy().into_owned()))
            })
            .transpose()?;
        if let View::System { toolchains } = &mut view {
            for path in toolchains {
                let absolute = path.read_dir().and_then(|_| std::path::absolute(&path));
                *path = absolute.map_err(|error| Error::Toolchain { path: path.clone(), reason: error.to_string() })?;
            }
        }
        view.check_interpreters()?;
        Ok(Self {
            view,
            backend,
            limits: Limits::default(),
            devices: Vec::new(),
            has_gpu: false,
            withheld: BTreeSet::new(),
            newest_landlock: u8::MAX,
        })
    }

    /// Lets commands use a character device under `/dev`, or all in a folder there.
    pub fn allow_device(&mut self, path: &Path) -> Result<()> {
        let refuse = |reason: String| Error::Device { path: path.into(), reason };
        let real = path.canonicalize().map_err(|error| refuse(error.to_string()))?;
        let is_device = |path: &Path| path.metadata().is_ok_and(|file| file.file_type().is_char_device());
        let holds_devices =
            real.read_dir().is_ok_and(|entries| entries.flatten().any(|entry| is_device(&entry.path())));
        if !real.starts_with("/dev")
            || real == Path::new("/dev")
            || real.starts_with("/dev/shm")
            || !(is_device(&real) || holds_devices)
        {
            return Err(refuse("it is neither a character device under /dev nor a folder of them there".into()));
        }
        self.has_gpu |= gpu::is_device(&real);
        self.devices.push(real);
        Ok(())
    }

    pub fn allow_gpus(&mut self, gpus: &[Gpu]) {
        let devices: BTreeSet<_> = gpus.iter().flat_map(|gpu| &gpu.devices).collect();
        self.devices.extend(devices.into_iter().cloned());
        self.has_gpu |= !gpus.is_empty();
    }

    /// The view's paths, and those in which the GPU's driver describes itself.
    pub(super) fn readable(&self) -> Vec<PathBuf> {
        let of_driver = gpu::DRIVER_PATHS.iter().filter(|_| self.has_gpu && self.view != View::Machine);
        self.view.readable().into_iter().chain(of_driver.map(PathBuf::from)).collect()
    }

    /// Tries each allowed back end in turn.
    pub(super) fn with_first_backend<T>(&self, start: impl Fn(Backend) -> Result<T>) -> Result<(Backend, T)> {
        let mut reasons = Vec::new();
        for backend in Backend::ALL {
            if self.backend.is_some_and(|forced| forced != backend) {
                continue;
            }
            match start(backend) {
                Ok(started) => return Ok((backend, started)),
                Err(Error::Stopped(reason)) => reasons.push(format!("  {backend}: {reason}")),
                Err(error) => reasons.push(format!("  {backend}: {error}")),
            }
        }
        Err(Error::NoSandbox(reasons.join("\n")))
    }
}

impl View {
    /// The files and folders that are in view.
    pub fn readable(&self) -> Vec<PathBuf> {
        match self {
            Self::Machine => vec!["/".into()],
            Self::System { toolchains } => {
                (SYSTEM_PATHS.iter().map(PathBuf::from)).chain(toolchains.iter().cloned()).collect()
            }
        }
    }

    /// Those of them that exist, with their links resolved.
    pub fn real_roots(&self) -> Vec<PathBuf> {
        self.readable().iter().filter_map(|root| root.canonicalize().ok()).collect()
    }

    /// The folders of the `PATH`, in order.
    pub fn search_path(&self) -> Vec<PathBuf> {
        let Self::System { toolchains } = self else {
            return env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        };
        let own = toolchains.iter().flat_map(|root| [root.join("bin"), root.clone()]);
        own.chain(env::split_paths(SYSTEM_SEARCH_PATH)).collect()
    }

    /// A virtual environment only links to the Python that made it.
    fn check_interpreters(&self) -> Result<()> {
        let Self::System { toolchains } = self else { return Ok(()) };
        let roots = self.real_roots();
        for path in toolchains {
            let python = path.join("bin/python").canonicalize().ok();
            let hidden = python.filter(|real| !roots.iter().any(|root| real.starts_with(root)));
            if let Some(home) = hidden.as_ref().and_then(|real| real.ancestors().nth(2)) {
                let reason = format!("its Python is out of jobs' view; add --toolchain {}", home.display());
                return Err(Error::Toolchain { path: path.clone(), reason });
            }
        }
        Ok(())
    }

    pub(super) fn environment(&self) -> Vec<(OsString, OsString)> {
        if *self == Self::Machine {
            return env::vars_os().collect();
        }
        let folders: Vec<OsString> = self.search_path().into_iter().map(OsString::from).collect();
        vec![("PATH".into(), folders.join(":".as_ref()))]
    }

    /// Whether a toolchain is in a folder that other users cannot enter.
    pub(super) fn has_hidden_toolchain(&self) -> bool {
        let is_closed = |folder: &Path| folder.metadata().is_ok_and(|folder| folder.mode() & 0o001 == 0);
        matches!(self, Self::System { toolchains } if toolchains.iter().flat_map(|path| path.ancestors()).any(is_closed))
    }

    pub(super) fn must_leave_root(&self) -> bool {
        *self != Self::Machine && rustix::process::geteuid().is_root()
    }
}
