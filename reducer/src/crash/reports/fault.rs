//! What a report must have to be of the same fault.

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::call::{Call, LAMBDA};
use super::{Region, Report, Role, compute_sanitizer};
use crate::case::Case;
use crate::crash::frames::last_identifier;
use crate::crash::pattern::literal;
use crate::crash::{Observation, signal_name};

/// Of a library's frames, the faulting one and its caller.
const LIBRARY_FRAMES: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    what: String,
    details: Vec<String>,
    /// Set where the program makes the access itself. A call to `memcpy` shrinks with its data.
    size: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub region: Option<Region>,
    /// An index that is off by a little must not become one that is off by a lot.
    #[serde(default)]
    is_near: bool,
    pub on_worker_thread: bool,
    #[serde(default)]
    pub on_gpu: bool,
    /// What a script looks for, where that is not `what`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    patterns: Vec<String>,
    #[serde(rename = "trails")]
    stacks: Vec<KeptStack>,
    /// The class of each of the original's reports. A result may not have new kinds of fault.
    tolerated: Vec<String>,
    /// Nor may it die of a signal after the report, unless the original did.
    may_die: bool,
    /// Nor may more pairs of lines race on a GPU, as they do once a barrier is deleted.
    #[serde(default)]
    races: usize,
    /// Nor may it gain a call that CUDA refuses.
    #[serde(default)]
    has_invalid_call: bool,
}

/// What is kept of one stack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct KeptStack {
    role: Role,
    /// The first is the innermost frame outside the language's runtime.
    #[serde(rename = "sites")]
    frames: Vec<KeptFrame>,
    /// No frame of the runtime comes before it.
    is_direct: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct KeptFrame {
    function: Option<String>,
    /// For a library's frame, which has no name where the symbolizer is off.
    page_offset: Option<u16>,
}

impl Fault {
    /// `all` has the reports of each of `runs` of `case`, and `report` is one of the first run's.
    pub(in crate::crash) fn of(report: &Report, all: &[Vec<Report>], runs: &[Observation<'_>], case: &Case) -> Self {
        let stack = |(role, calls): &(Role, Vec<Call>)| match report.on_gpu {
            true => KeptStack::on_gpu(*role, calls, case),
            false => KeptStack::of(*role, calls, case),
        };
        let stacks: Vec<_> = report.stacks.iter().filter_map(stack).collect();
        let is_own_access = report.on_gpu || stacks.first().is_some_and(|stack| stack.is_direct);
        Self {
            what: report.what.clone(),
            details: report.details.clone(),
            size: report.size.clone().filter(|_| is_own_access),
            region: report.region,
            is_near: report.is_near,
            on_worker_thread: report.on_worker_thread,
            on_gpu: report.on_gpu,
            patterns: report.patterns.clone(),
            stacks,
            tolerated: super::distinct(all.iter().flatten().map(Report::class)),
            may_die: runs.iter().any(dies),
            races: all.iter().map(|reports| races(reports)).max().unwrap_or_default(),
            has_invalid_call: runs.iter().any(|run| compute_sanitizer::has_invalid_call(run.output)),
        }
    }

    pub(crate) fn is_in(&self, run: &Observation<'_>) -> bool {
        let reports = super::read(run.output);
        (self.may_die || !dies(run))
            && reports.iter().any(|report| self.is(report))
            && reports.iter().all(|other| self.tolerated.contains(&other.class()))
            && races(&reports) <= self.races
            && (self.has_invalid_call || !compute_sanitizer::has_invalid_call(run.output))
    }

    pub(in crate::crash) fn is(&self, report: &Report) -> bool {
        let has =
            |stack: &KeptStack| report.stacks.iter().any(|(role, calls)| *role == stack.role && stack.is_in(calls));
        // An assertion's condition is laid out anew with the source.
        self.what.replace(' ', "") == report.what.replace(' ', "")
            && (&self.details, self.region) == (&report.details, report.region)
            && (report.is_near || !self.is_near)
            && self.on_worker_thread == report.on_worker_thread
            && (self.size.is_none() || self.size == report.size)
            && self.stacks.iter().all(has)
    }

    /// The outermost GPU function that the report names. Assertions and races name only the innermost,
    /// which need not be the kernel.
    pub fn kernel(&self) -> Option<&str> {
        self.stacks.first().filter(|_| self.on_gpu)?.frames.last()?.function.as_deref()
    }

    /// For each stack, the innermost function that is no part of the language's runtime.
    pub(in crate::crash) fn functions(&self) -> impl Iterator<Item = &str> {
        self.stacks.iter().filter_map(|stack| stack.frames.first()?.function.as_deref())
    }

    /// What a script can look for: the message, and the names of the functions.
    pub fn patterns(&self) -> Vec<String> {
        let message = self.what.split_once(": ").map_or(&*self.what, |(_, message)| message);
        let functions =
            self.stacks.iter().flat_map(|stack| &stack.frames).filter_map(|frame| frame.function.as_deref());
        let names = functions.filter(|&function| function != LAMBDA).map(last_identifier);
        let mut patterns = match super::pattern_of(message) {
            _ if self.on_gpu => self.patterns.clone(),
            // DRD has other words for it.
            message if self.what == super::valgrind::RACE => vec![message + "|Conflicting "],
            message => vec![message],
        };
        // A mangled name holds the plain one.
        patterns.extend(self.details.iter().map(String::as_str).chain(names).map(literal));
        patterns
    }
}

impl KeptStack {
    fn of(role: Role, calls: &[Call], case: &Case) -> Option<Self> {
        let outside_runtime: Vec<_> = calls.iter().filter(|call| !call.is_runtime()).collect();
        let depth = outside_runtime.iter().take_while(|call| !call.is_from(case)).count();
        let library = outside_runtime.iter().take(depth.min(LIBRARY_FRAMES));
        let mut frames: Vec<_> = library
            .map(|call| KeptFrame { function: call.function.clone(), page_offset: Some(call.page_offset) })
            .collect();
        // Deep inside a compiled library the fault is the library's, whoever called it.
        if depth < LIBRARY_FRAMES || outside_runtime[0].is_in_header() {
            let own = outside_runtime.get(depth).and_then(|call| call.function.as_deref());
            frames.extend(
                own.map(|name| KeptFrame { function: Some(without_namespaces(name, case)), page_offset: None }),
            );
        }
        (!frames.is_empty()).then(|| Self { role, frames, is_direct: role == Role::Access && !calls[0].is_runtime() })
    }

    /// The function that faults, and the kernel.
    fn on_gpu(role: Role, calls: &[Call], case: &Case) -> Option<Self> {
        let names = super::blamed(calls, true).filter_map(|call| call.function.as_deref());
        let frames: Vec<_> =
            names.map(|name| KeptFrame { function: Some(without_namespaces(name, case)), page_offset: None }).collect();
        let stack = Self { role, frames, is_direct: false };
        // A frame may lack its name.
        (!stack.frames.is_empty() && stack.is_in(calls)).then_some(stack)
    }

    fn is_in(&self, calls: &[Call]) -> bool {
        let top = calls.iter().find(|call| self.is_direct || !call.is_runtime()).or(calls.last());
        top.is_some_and(|top| self.frames[0].is(top))
            && self.frames.iter().all(|frame| calls.iter().any(|call| frame.is(call)))
    }
}

impl KeptFrame {
    fn is(&self, call: &Call) -> bool {
        match (&self.function, &call.function) {
            (Some(own), Some(other)) => {
                other.strip_suffix(own).is_some_and(|scope| scope.is_empty() || scope.ends_with("::"))
            }
            _ => self.page_offset == Some(call.page_offset),
        }
    }
}

/// How many pairs of source lines race on a GPU.
fn races(reports: &[Report]) -> usize {
    let races = reports.iter().filter(|report| report.what.starts_with(compute_sanitizer::RACE));
    super::distinct(races.map(|race| race.blamed().map(|call| &call.source).collect::<Vec<_>>())).len()
}

fn dies(run: &Observation<'_>) -> bool {
    run.signal.and_then(signal_name).is_some()
}

/// `Class::method` or `function`.
fn without_namespaces(function: &str, case: &Case) -> String {
    let is_class = |scope: &&str| {
        let declarations = ["struct", "class", "union"].map(|keyword| format!("{keyword} {scope}"));
        case.reducible().any(|file| declarations.iter().any(|text| file.bytes.contains_str(text)))
    };
    let mut parts = function.rsplit("::");
    let name = parts.next().unwrap_or(function);
    parts.next().filter(is_class).map_or_else(|| name.into(), |class| format!("{class}::{name}"))
}
