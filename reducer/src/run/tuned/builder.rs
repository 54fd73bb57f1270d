//! Carries out builds with little work: system headers are compiled once, and so is each version
//! of a source.

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use bstr::ByteSlice;
use pith_runner::protocol::LASTING;
use regex::bytes::{Captures, Regex};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::build::Build;
use super::header::Header;
use super::plan::Plan;
use crate::case::Case;
use crate::oracle::RUN_TIME_INPUT;
use crate::run::Outcome;
use crate::run::environment::TEMPORARY;
use crate::run::pool::lock;
use crate::run::program::{Program, SCRATCH, Start};
use crate::run::slot::{Slot, Watch};

// Relative to scratch space.
const HEADERS: &str = ".pith-headers";
const OBJECTS: &str = ".pith-objects";
const MOST_KEPT_BYTES: usize = 64 << 20;
/// Takes the place to keep a program in, its own place, and the command that links it.
const LINK_ONCE: &str =
    r#"test -f "$0" && exec cp "$0" "$1"; own=$1; shift; "$@" && cp "$own" "$0.new" && mv "$0.new" "$0""#;

pub struct Builder {
    /// All the original's system includes. One precompiled header of them serves every candidate,
    /// so a candidate that has dropped some has to prove that it does without.
    includes: Vec<u8>,
    proven: Mutex<FxHashSet<Vec<u8>>>,
    /// The runs that compiled them have the objects as their `read_back`.
    compiled: Mutex<FxHashMap<u64, Arc<Outcome>>>,
    /// For each step before the one that crashes.
    timeout: Mutex<Duration>,
}

/// One source of a build.
pub struct Unit {
    program: Program,
    /// Relative to scratch space.
    object: String,
    key: u64,
    done: Option<Arc<Outcome>>,
    /// Its program is run again and again, with other switches.
    is_rerun: bool,
}

impl Builder {
    pub fn new(original: &Case, timeout: Duration) -> Self {
        let has_steps = original.command.contains(['&', ';', '\n']);
        let includes = if has_steps { system_includes(original) } else { Vec::new() };
        Self {
            proven: Mutex::new([includes.clone(), Vec::new()].into_iter().collect()),
            includes,
            compiled: Mutex::default(),
            timeout: Mutex::new(timeout),
        }
    }

    pub fn timeout(&self) -> Duration {
        *lock(&self.timeout)
    }

    pub fn set_timeout(&self, timeout: Duration) {
        *lock(&self.timeout) = timeout;
    }

    pub fn needs_proof(&self, case: &Case) -> bool {
        !lock(&self.proven).contains(&system_includes(case))
    }

    /// `case` shows the crash without the precompiled header.
    pub fn record_proof(&self, case: &Case) {
        lock(&self.proven).insert(system_includes(case));
    }

    /// Precompiles the system includes for each build of `plan`, unless `slot` has done that.
    pub fn precompile(&self, slot: &mut Slot, plan: &Plan, case: &Case, watch: Watch<'_>) -> io::Result<()> {
        for build in plan.builds().filter(|_| !self.includes.is_empty()) {
            let header = header_for(build);
            if slot.headers.contains_key(&header) {
                continue;
            }
            let (path, mut program) = (format!("{SCRATCH}/{header}"), build.compiler.clone());
            let language = if build.is_cxx { "c++-header" } else { "c-header" };
            program.arguments.extend(["-x".into(), language.into(), path.clone(), "-o".into(), format!("{path}.gch")]);
            let includes = Header { path: &header, text: &self.includes };
            let is_ready = includes.precompile(slot, case, &program, self.timeout() * 2, watch)?;
            slot.headers.insert(header, is_ready);
        }
        Ok(())
    }

    /// The units of each build of `plan`, with the known objects put in place. Only before a load.
    pub fn stage(&self, slot: &mut Slot, plan: &Plan, case: &Case, precompiled: bool) -> Vec<Vec<Unit>> {
        if plan.builds().next().is_none() {
            return Vec::new();
        }
        slot.remove(Path::new(OBJECTS));
        let precompiled = precompiled && !system_includes(case).is_empty();
        let mut unit = |build: &Build, source: &String| {
            let (header, mut program) = (header_for(build), build.compiler.clone());
            if precompiled && slot.headers.get(&header) == Some(&true) {
                program.arguments.splice(1..1, ["-include".into(), format!("{SCRATCH}/{header}")]);
            }
            program.arguments.push(source.clone());
            let key = inputs_hash(&program, source, plan, case);
            let done = lock(&self.compiled).get(&key).cloned();
            let object = format!("{}/{key:x}.o", if done.is_some() { OBJECTS } else { TEMPORARY });
            if let Some(bytes) = done.as_ref().and_then(|run| run.read_back.as_ref()) {
                slot.write(Path::new(&object), bytes);
            }
            program.arguments.extend(["-o".into(), format!("{SCRATCH}/{object}")]);
            let is_rerun = done.is_some() && case.files.iter().any(|file| file.path.ends_with(RUN_TIME_INPUT));
            Unit { program, object, key, done, is_rerun }
        };
        plan.builds().map(|build| build.sources.iter().map(|source| unit(build, source)).collect()).collect()
    }

    pub fn run(&self, slot: &mut Slot, build: &Build, units: &[Unit], watch: Watch<'_>) -> io::Result<Outcome> {
        let mut so_far = None;
        for unit in units {
            let outcome = self.compile(slot, unit, watch)?.after(so_far);
            if !outcome.status.is_success() {
                return Ok(outcome);
            }
            so_far = Some(outcome);
        }
        let objects: Vec<_> = units.iter().map(|unit| format!("{SCRATCH}/{}", unit.object)).collect();
        let mut finish = build.finish(&objects);
        if units.iter().all(|unit| unit.is_rerun) {
            let kept = format!("{SCRATCH}/{LASTING}/{:x}", FxBuildHasher.hash_one(&finish));
            finish.arguments.splice(..0, ["sh", "-c", LINK_ONCE, &kept, &build.product].map(String::from));
        }
        Ok(slot.execute(&finish, &Start::Fresh, self.timeout(), watch)?.after(so_far))
    }

    fn compile(&self, slot: &mut Slot, unit: &Unit, watch: Watch<'_>) -> io::Result<Outcome> {
        if let Some(done) = &unit.done {
            let (output, stack) = (done.output.clone(), Vec::new());
            return Ok(Outcome { output, stack, read_back: None, elapsed: Duration::ZERO, ..**done });
        }
        let outcome = slot.execute(&unit.program, &Start::Fresh, self.timeout(), watch)?;
        if outcome.status.is_success()
            && let Some(object) = slot.read(&Path::new("..").join(&unit.object))?
        {
            let mut compiled = lock(&self.compiled);
            if compiled.values().filter_map(|run| run.read_back.as_ref()).map(Vec::len).sum::<usize>() > MOST_KEPT_BYTES
            {
                compiled.clear();
            }
            compiled.insert(unit.key, Arc::new(Outcome { read_back: Some(object), ..outcome.clone() }));
        }
        Ok(outcome)
    }
}

fn header_for(build: &Build) -> String {
    let mut hasher = DefaultHasher::new();
    build.compiler.hash(&mut hasher);
    format!("{HEADERS}/{:x}.h", hasher.finish())
}

/// Covers every file but the other sources, unless something could make `source` depend on them.
fn inputs_hash(program: &Program, source: &str, plan: &Plan, case: &Case) -> u64 {
    let mut hasher = DefaultHasher::new();
    program.hash(&mut hasher);
    let may_generate = plan.before.iter().rev().skip_while(|step| step.build.is_none()).any(|it| it.build.is_none());
    if may_generate {
        case.command.hash(&mut hasher);
    }
    let name = |path: &str| path.rsplit('/').next().unwrap_or(path).to_owned();
    let is_included = |name: &String| {
        let ends = [format!("{name}\""), format!("{name}>")];
        case.files.iter().any(|file| ends.iter().any(|end| file.bytes.contains_str(end)))
    };
    let others = plan.builds().flat_map(|build| &build.sources).map(|other| name(other));
    let unrelated: Vec<_> =
        others.filter(|other| *other != name(source) && !may_generate && !is_included(other)).collect();
    let unrelated = || unrelated.iter().map(String::as_str).chain([RUN_TIME_INPUT]);
    for file in case.files.iter().filter(|file| !unrelated().any(|other| file.path.ends_with(other))) {
        file.hash(&mut hasher);
    }
    hasher.finish()
}

/// The lines that include headers from outside the case, each with that header, and the macros that configure them.
fn outside_lines(case: &Case) -> impl Iterator<Item = Captures<'_>> {
    static LINE: LazyLock<Regex> = LazyLock::new(|| {
        let include = r#"include[ \t]*([<"]([^>"\n]+)[>"])"#;
        let setting = r"define[ \t]+(?:NDEBUG|_[A-Z_]*SOURCE|_GLIBCXX\w+|_LIBCPP\w+|EIGEN_\w+|CL_\w+)\b[^\n\\/]*";
        Regex::new(&format!(r"(?m-u)^[ \t]*#[ \t]*(?:{include}|{setting})")).expect("the pattern is valid")
    });
    case.files.iter().flat_map(|file| LINE.captures_iter(&file.bytes)).filter(|line| {
        let name = line.get(2).and_then(|header| header.as_bytes().to_path().ok()?.file_name());
        !case.files.iter().any(|file| file.path.file_name() == name)
    })
}

pub fn outside_headers(case: &Case) -> impl Iterator<Item = &[u8]> {
    outside_lines(case).filter_map(|line| Some(line.get(2)?.as_bytes()))
}

fn system_includes(case: &Case) -> Vec<u8> {
    let written = |line: Captures<'_>| match line.get(1) {
        None => [&line[0], b"\n"].concat(),
        // It may be meant for another system.
        Some(header) => [b"#if __has_include(", header.as_bytes(), b")\n", &line[0], b"\n#endif\n"].concat(),
    };
    outside_lines(case).flat_map(written).collect()
}
