//! The shortcuts that are taken.

use std::fmt;

use crate::case::Case;
use crate::command::toolchain::CompilePhase;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shortcut {
    NoSymbolizer,
    NoShell,
    CheapBuild,
    FastLink,
    LeanCuda,
    StrictCuda,
    OneGpuQueue,
    BoundedMemory,
    LeanReports,
    NoDriver,
    Shim,
    Quiet,
    WarmStart,
    LateStart,
}

impl Shortcut {
    /// Each builds on some of those before it.
    pub const ALL: [Self; 14] = [
        Self::NoSymbolizer,
        Self::NoShell,
        Self::CheapBuild,
        Self::FastLink,
        Self::LeanCuda,
        Self::StrictCuda,
        Self::OneGpuQueue,
        Self::BoundedMemory,
        Self::LeanReports,
        Self::Shim,
        Self::NoDriver,
        Self::Quiet,
        Self::WarmStart,
        Self::LateStart,
    ];
}

impl fmt::Display for Shortcut {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NoSymbolizer => "no symbolizer",
            Self::NoShell => "no shell",
            Self::CheapBuild => "cheap build",
            Self::FastLink => "fast linker",
            Self::LeanCuda => "fewer CUDA headers",
            Self::StrictCuda => "no unset variables",
            Self::OneGpuQueue => "one GPU queue",
            Self::BoundedMemory => "no more GPU memory",
            Self::LeanReports => "lean reports",
            Self::NoDriver => "no driver",
            Self::Shim => "fault capture",
            Self::Quiet => "lean diagnostics",
            Self::WarmStart => "fork server",
            Self::LateStart => "fork after compiler set-up",
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Recipe {
    pub shortcuts: Vec<Shortcut>,
    pub last_phase: Option<CompilePhase>,
    /// The warnings that the original has, and a candidate may have too. `None` allows all.
    pub tolerated: Option<Vec<&'static str>>,
    /// Which of the line's commands crashes, and which of its driver's compiler jobs.
    pub command: usize,
    pub job: usize,
    /// Only jobs of this program count.
    pub failing_tool: Option<&'static str>,
    /// The installed Python modules that the original imports.
    pub imports: Vec<String>,
    pub address_space: Option<u64>,
}

impl Recipe {
    /// One that leaves out none of the commands.
    pub fn for_whole_line(shortcuts: &[Shortcut], case: &Case) -> Self {
        let imports = super::python::installed_imports(case);
        Self { shortcuts: shortcuts.into(), command: usize::MAX - 1, imports, ..Self::default() }
    }

    pub fn has(&self, shortcut: Shortcut) -> bool {
        self.shortcuts.contains(&shortcut)
    }
}
