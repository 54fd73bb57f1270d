//! One sandbox and the runner in it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, Read};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use bstr::ByteSlice;
use regex::bytes::Regex;

use super::tree::{self, Tree, bytes};
use super::wire::{Ending, Mode, Reply, Request, Wire, out_of_turn};
use super::{Backend, Confined, Error, Outcome, Result, Sandbox, Usage};
use crate::case::Case;

const SHIM: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/shim"));
const SHIM_PATH: &str = ".pith-shim.so";
const ARGUMENTS_PATH: &str = ".pith-arguments";
const TEMPORARY: &str = "tmp";

/// How often a run is asked whether it should stop.
const WATCH_INTERVAL: Duration = Duration::from_millis(2);

/// With the heap in one piece that never shrinks, a warm process reuses its pages in every run.
const MALLOC_TUNING: &str = "glibc.malloc.top_pad=0x4000000:glibc.malloc.hugetlb=1:\
    glibc.malloc.mmap_threshold=0x2000000:glibc.malloc.trim_threshold=0x40000000";

/// Stands for the path of scratch space, which differs from slot to slot, in a [`Program`].
pub const SCRATCH: &str = "/<scratch>";

static COLOUR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\x1b\[[0-9;]*[mK]").expect("the pattern is valid"));

/// How the shim starts each line of a faulting stack.
const FRAME_MARK: &str = "pith-frame: ";

pub fn without_colour(output: &[u8]) -> Cow<'_, [u8]> {
    COLOUR.replace_all(output, b"")
}

/// Returns the output without the shim's lines, and what those say.
fn separate_stack(output: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let mut parts = output.split_str(FRAME_MARK);
    let (mut rest, mut stack) = (parts.next().unwrap_or_default().to_vec(), Vec::new());
    for part in parts {
        let (frame, after) = part.split_at(part.find_byte(b'\n').map_or(0, |end| end + 1));
        stack.extend(frame);
        rest.extend(after);
    }
    (rest, stack)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Program {
    pub arguments: Vec<String>,
    pub variables: Vec<(String, String)>,
    /// Relative to the case's root.
    pub folder: PathBuf,
}

impl Program {
    pub fn bash(line: &str, folder: &Path) -> Self {
        Self {
            arguments: ["bash", "-c", line].map(String::from).into(),
            variables: Vec::new(),
            folder: folder.into(),
        }
    }
}

/// Which of a slot's two copies of the case is in use.
#[derive(Clone, Copy, Default)]
pub enum Route {
    #[default]
    Plain,
    Tuned,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    Fresh,
    /// Afresh, with the shim there to report a fault.
    Shimmed,
    /// From the checkpoint of the process in this berth, which is started if need be.
    Warm(Berth),
    /// From the start of `main` in a warm copy of this executable, whatever the arguments are.
    AtMain(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Berth {
    Crash,
    Prefix,
    AtMain,
}

impl Start {
    fn berth(&self) -> Option<Berth> {
        match self {
            Self::Fresh | Self::Shimmed => None,
            Self::Warm(berth) => Some(*berth),
            Self::AtMain(_) => Some(Berth::AtMain),
        }
    }
}

/// Sees the output so far, at short intervals, and returns true to stop the run.
pub type Watch<'a> = &'a mut dyn FnMut(&[u8]) -> bool;

pub struct Slot {
    wire: Wire,
    runner: Confined,
    scratch: PathBuf,
    environment: BTreeMap<OsString, OsString>,
    trees: [Tree; 2],
    route: Route,
    warm: BTreeMap<Berth, Program>,
    sweep_pending: bool,
    runner_cpu: Duration,
    /// What the pool has not collected yet.
    pub usage: Usage,
    /// The header that is installed for the start of the main file.
    pub prefix: String,
}

impl Slot {
    pub fn start(sandbox: &Sandbox, backend: Backend) -> Result<Self> {
        let mut runner = sandbox.launch(backend, |_| ())?;
        let mut slot = Self {
            wire: Wire::to(&mut runner),
            runner,
            scratch: PathBuf::new(),
            environment: sandbox.view.environment().into_iter().collect(),
            trees: [Tree::new("case", true), Tree::new("fast", false)],
            route: Route::Plain,
            warm: BTreeMap::new(),
            sweep_pending: false,
            runner_cpu: Duration::ZERO,
            usage: Usage::default(),
            prefix: String::new(),
        };
        match slot.wire.receive() {
            Ok(Reply::Ready(scratch)) => slot.scratch = OsString::from_vec(scratch).into(),
            Ok(_) => return Err(out_of_turn().into()),
            Err(error) => return Err(slot.explain(error)),
        }
        slot.complete_environment();
        tree::make_folder(&mut slot.wire, Path::new(TEMPORARY));
        slot.write(Path::new(SHIM_PATH), SHIM);
        Ok(slot)
    }

    fn complete_environment(&mut self) {
        let temporary = self.scratch.join(TEMPORARY).into_os_string();
        let environment = &mut self.environment;
        environment
            .entry("HOME".into())
            .or_insert_with(|| temporary.clone());
        for name in ["TMPDIR", "XDG_CACHE_HOME"] {
            environment.insert(name.into(), temporary.clone());
        }
        for (name, value) in [
            ("LC_ALL", "C"),
            // A compiler cache cannot write here, and sccache cannot reach its server.
            ("CCACHE_DISABLE", "1"),
            ("BASH_FUNC_sccache%%", r#"() { "$@"; }"#),
        ] {
            environment.insert(name.into(), value.into());
        }
    }

    /// Turns a broken pipe into what the runner had to say.
    pub fn explain(mut self, error: io::Error) -> Error {
        self.runner.kill();
        let mut complaint = Vec::new();
        if let Some(mut stderr) = self.runner.child.stderr.take() {
            // Whatever was read is still the best explanation.
            let _ = stderr.read_to_end(&mut complaint);
        }
        Error::Stopped(match complaint.trim() {
            b"" => error.to_string(),
            text => text.to_str_lossy().into_owned(),
        })
    }

    /// False if the last run changed the files that Pith wrote, or broke the runner.
    pub fn is_intact(&mut self) -> bool {
        !std::mem::take(&mut self.sweep_pending)
            || matches!(self.wire.receive(), Ok(Reply::Swept { intact: true }))
    }

    /// Writes a file that stays, at a path relative to scratch space. Only before [`Self::load`].
    pub fn write(&mut self, path: &Path, content: &[u8]) {
        tree::write(&mut self.wire, path, content, false);
    }

    pub fn remove(&mut self, path: &Path) {
        self.wire.queue(Request::Remove, &[bytes(path)]);
    }

    pub fn load(&mut self, route: Route, case: &Case) {
        self.route = route;
        self.trees[route as usize].update(&mut self.wire, case);
        self.wire.queue(Request::Seal, &[]);
    }

    /// Removes the outputs of the programs since [`Self::load`], while Pith gets on.
    pub fn sweep(&mut self) -> io::Result<()> {
        self.wire.queue(Request::Sweep, &[]);
        self.sweep_pending = true;
        self.wire.flush()
    }

    /// `path` is relative to the case's root.
    pub fn read(&mut self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        self.wire
            .queue(Request::Read, &[bytes(&self.root().join(path))]);
        self.wire.flush()?;
        match self.wire.receive()? {
            Reply::Content(content) => Ok(content),
            _ => Err(out_of_turn()),
        }
    }

    pub fn execute(
        &mut self,
        program: &Program,
        start: &Start,
        timeout: Duration,
        watch: Watch<'_>,
    ) -> io::Result<Outcome> {
        let mut outcome = self.execute_verbatim(program, start, timeout, watch)?;
        let output = without_colour(&outcome.output).replace(bytes(&self.root().join("")), b"");
        (outcome.output, outcome.stack) = separate_stack(&output);
        Ok(outcome)
    }

    /// Leaves the output as it was printed.
    pub fn execute_verbatim(
        &mut self,
        program: &Program,
        start: &Start,
        timeout: Duration,
        watch: Watch<'_>,
    ) -> io::Result<Outcome> {
        let started = Instant::now();
        let program = match start {
            Start::AtMain(executable) => &self.pass_arguments(program, executable),
            _ => program,
        };
        self.request_run(program, start, timeout)?;
        let (ending, output) = self.follow_run(watch)?;
        if let Some(berth) = start.berth() {
            if !ending.still_warm {
                self.warm.remove(&berth);
            } else if !self.is_warm(berth, program) {
                self.warm.insert(berth, program.clone());
            }
        }
        self.usage.command_cpu += ending.cpu;
        self.usage.runner_cpu += ending.runner_cpu.saturating_sub(self.runner_cpu);
        self.runner_cpu = ending.runner_cpu;
        Ok(Outcome {
            status: ending.status,
            output,
            stack: Vec::new(),
            elapsed: started.elapsed(),
            read_back: None,
        })
    }

    /// Leaves the arguments where the shim reads them, and returns the program without.
    fn pass_arguments(&mut self, program: &Program, executable: &str) -> Program {
        let words = program.arguments.iter().map(|word| self.localize(word));
        let content: Vec<u8> = words.flat_map(|word| word.into_iter().chain([0])).collect();
        self.write(Path::new(ARGUMENTS_PATH), &content);
        self.wire.queue(Request::Seal, &[]);
        Program {
            arguments: vec![executable.into()],
            ..program.clone()
        }
    }

    pub fn is_warm(&self, berth: Berth, program: &Program) -> bool {
        self.warm.get(&berth) == Some(program)
    }

    /// The inverse of what happens to [`SCRATCH`].
    pub fn make_portable(&self, text: &[u8]) -> Vec<u8> {
        text.replace(bytes(&self.scratch), SCRATCH)
    }

    fn root(&self) -> PathBuf {
        self.scratch.join(self.trees[self.route as usize].root)
    }

    fn request_run(
        &mut self,
        program: &Program,
        start: &Start,
        timeout: Duration,
    ) -> io::Result<()> {
        let (mode, berth) = match start.berth() {
            Some(berth) if self.is_warm(berth, program) => (Mode::Resume, berth as u128),
            Some(berth) => (Mode::WarmUp, berth as u128),
            None => (Mode::Fresh, 0),
        };
        let number = |value: u128| value.to_string().into_bytes();
        let mut fields = vec![
            number(mode as u128),
            number(berth),
            number(timeout.as_millis()),
        ];
        if mode != Mode::Resume {
            let folder = self.root().join(&program.folder);
            fields.push(bytes(&folder).into());
            fields.push(number(program.arguments.len() as u128));
            fields.extend(program.arguments.iter().map(|word| self.localize(word)));
            let environment = self.environment_for(program, start, folder);
            fields.extend(
                environment
                    .iter()
                    .map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat()),
            );
        }
        let fields: Vec<&[u8]> = fields.iter().map(Vec::as_slice).collect();
        self.wire.queue(Request::Run, &fields);
        self.wire.flush()
    }

    fn localize(&self, text: &str) -> Vec<u8> {
        text.as_bytes().replace(SCRATCH, bytes(&self.scratch))
    }

    fn environment_for(
        &self,
        program: &Program,
        start: &Start,
        folder: PathBuf,
    ) -> BTreeMap<OsString, OsString> {
        let mut environment = self.environment.clone();
        environment.insert(
            "PWD".into(),
            folder.components().collect::<PathBuf>().into(),
        );
        for (name, value) in &program.variables {
            environment.insert(name.into(), OsString::from_vec(self.localize(value)));
        }
        let mut append = |name: &str, value: &std::ffi::OsStr| {
            let list = environment.entry(name.into()).or_default();
            if !list.is_empty() {
                list.push(":");
            }
            list.push(value);
        };
        if *start != Start::Fresh {
            append("LD_PRELOAD", self.scratch.join(SHIM_PATH).as_ref());
        }
        if start.berth().is_some() {
            append("GLIBC_TUNABLES", MALLOC_TUNING.as_ref());
            append("LD_BIND_NOW", "1".as_ref());
        }
        match start {
            Start::Warm(_) => append("PITH_WARM_IN", self.scratch.as_ref()),
            Start::AtMain(_) => {
                append("PITH_ARGUMENTS", self.scratch.join(ARGUMENTS_PATH).as_ref())
            }
            _ => {}
        }
        environment
    }

    fn follow_run(&mut self, watch: Watch<'_>) -> io::Result<(Ending, Vec<u8>)> {
        let mut output = Vec::new();
        let mut stopping = false;
        loop {
            match self.wire.receive_within(WATCH_INTERVAL)? {
                Some(Reply::Ended(ending)) => return Ok((ending, output)),
                Some(Reply::Output(more)) => output.extend(more),
                Some(_) => return Err(out_of_turn()),
                None => {}
            }
            if !stopping && watch(&output) {
                stopping = true;
                self.wire.queue(Request::Stop, &[]);
                self.wire.flush()?;
            }
        }
    }
}
