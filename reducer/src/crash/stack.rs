//! The few frames of a stack that identify a crash.

use bstr::ByteSlice;
use regex::bytes::Captures;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Observation;
use super::frames::{Frame, FrameLine, bare_name, hex, last_identifier, page_offset};
use super::pattern::{WORD_END, byte_regex, literal};

/// What comes before a stack, or else is on its first line.
const STACK_STARTS: [&str; 6] = [
    "PLEASE submit a bug report",
    "Stack dump",
    "Program arguments: ",
    "include the crash backtrace",
    "llvm::sys::PrintStackTrace",
    "*** Check failure stack trace",
];
/// Frames deeper than this tell how the input nests, not where the bug is.
const WINDOW: usize = 24;
/// The signal trampoline is among this many frames of a stack that a handler printed.
const HANDLER_FRAMES: usize = 10;
const NAMED_LANDMARKS: usize = 3;
/// A frame that comes back this often in a cut-off stack marks a runaway recursion.
const RECURSION_REPEATS: usize = 5;
const RECURSION_DEPTH: usize = 50;
/// The function that loops is not in every sample at one address, but its callers are.
const HANG_LANDMARKS: usize = 2;
const RUNS_IN_DOUBT: usize = 6;
const RUNS_WITHOUT_NAMES: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Landmarks {
    /// The faulting frame, then callers in order.
    pub frames: Vec<Frame>,
    /// The stack overflowed, so its top is wherever room ran out, and `frames` are of the cycle.
    pub recursion: bool,
    /// The top frame differs between runs, as after a stray write, and `frames` are those below that stay.
    #[serde(default)]
    pub top_varies: bool,
    /// The command prints no stack, so Pith captured it.
    pub captured: bool,
    /// The command hangs, and `frames` were on its stack whenever it was looked at.
    #[serde(default)]
    pub sampled: bool,
}

impl Landmarks {
    /// From what all of `runs` that have a stack share with the first. `captured` says that they
    /// are tuned runs of a command that shows no stack by itself.
    pub fn shared_by(runs: &[Observation<'_>], captured: bool) -> Option<Self> {
        let mut stacks: Vec<_> = runs.iter().map(|run| stack_of(run, captured)).filter(|s| !s.is_empty()).collect();
        // Stray memory may send a recursion astray in some runs. It is an overflow only if it is one in all.
        if !stacks.iter().all(|stack| may_have_overflowed(stack)) {
            stacks.retain(|stack| !may_have_overflowed(stack));
        }
        let tops = Vec::from_iter(stacks.iter().map(|stack| top_frames(stack)));
        let commonest = (0..tops.len()).rev().max_by_key(|&at| tops.iter().filter(|top| **top == tops[at]).count());
        let first = &stacks[commonest?];
        let mut top = Self { frames: top_frames(first), captured, ..Self::default() };
        let top_is_stable = stacks.iter().all(|stack| top.frames[0].is(&stack[0]));
        if let Some(frame) = recurring(first, top_is_stable) {
            return Some(Self { frames: vec![frame], recursion: true, ..top });
        }
        top.frames.retain(|frame| stacks.iter().all(|stack| stack.iter().take(WINDOW).any(|line| frame.is(line))));
        (!top.frames.is_empty()).then_some(Self { top_varies: !top_is_stable, ..top })
    }

    /// Whether the stacks that Pith captured in `runs` are enough to tell which frames are chance. Without names,
    /// frames differ with each turn of a branch, and so get more runs if there `is_time`.
    pub fn are_settled_by(runs: &[Observation<'_>], is_time: bool) -> bool {
        let stacks = Vec::from_iter(runs.iter().map(|run| stack_of(run, true)));
        let Some(first) = stacks.first().filter(|first| !first.is_empty()) else { return true };
        let top = top_frames(first);
        let agree = stacks.iter().all(|stack| !may_have_overflowed(stack) && top_frames(stack) == top);
        let wanted = match agree {
            _ if is_time && top.iter().all(|frame| frame.function.is_none()) => RUNS_WITHOUT_NAMES,
            true => 2,
            false => RUNS_IN_DOUBT,
        };
        runs.len() >= wanted
    }

    /// The named frames below gcc's own reporting. Only logs need them: in a run, Pith captures the stack.
    pub(super) fn printed_by_gcc(output: &[u8]) -> Option<Self> {
        let reporting = byte_regex!(r"^(?:\?\?\?|_|crash_signal|internal_error|fancy_abort|diagnostic)");
        let lines =
            byte_regex!(r"^(0x[0-9a-f]+) (\S.*)").captures_iter(output).filter(|it| !reporting.is_match(&it[2]));
        let frame = |line: Captures<'_>| {
            Some(Frame { function: Some(bare_name(&line[2].to_str_lossy())), page_offset: page_offset(hex(&line[1])?) })
        };
        let frames: Vec<_> = lines.filter_map(frame).take(NAMED_LANDMARKS).collect();
        (!frames.is_empty()).then(|| Self { frames, ..Self::default() })
    }

    /// The innermost frames that all samples of hanging `runs` share.
    pub fn stuck_in(runs: &[Observation<'_>]) -> Option<Self> {
        let samples: Vec<_> = runs.iter().flat_map(samples).collect();
        let frames = samples.first()?.iter().filter(|line| !line.is_runtime()).map(FrameLine::frame);
        let in_all = |frame: &Frame| samples.iter().all(|sample| sample.iter().any(|line| frame.is(line)));
        let frames: Vec<_> = frames.filter(in_all).take(HANG_LANDMARKS).collect();
        (!frames.is_empty()).then(|| Self { frames, captured: true, sampled: true, ..Self::default() })
    }

    /// A run whose stack Pith did not try to capture passes without one.
    pub(crate) fn are_in(&self, run: &Observation<'_>) -> bool {
        if self.sampled {
            let has_all =
                |sample: Vec<FrameLine<'_>>| self.frames.iter().all(|frame| sample.iter().any(|line| frame.is(line)));
            return !run.was_watched || samples(run).any(has_all);
        }
        let stack = stack_of(run, self.captured);
        let Some((top, callers)) = stack.split_first() else {
            return self.captured && !run.was_watched;
        };
        if self.recursion {
            return self
                .frames
                .iter()
                .all(|frame| stack.iter().filter(|line| frame.is(line)).count() >= RECURSION_REPEATS);
        }
        if self.top_varies {
            let mut lines = stack.iter().take(WINDOW);
            return self.frames.iter().all(|frame| lines.any(|line| frame.is(line)));
        }
        let mut callers = callers.iter().take(WINDOW);
        self.frames
            .split_first()
            .is_none_or(|(first, rest)| first.is(top) && rest.iter().all(|frame| callers.any(|line| frame.is(line))))
    }

    pub(super) fn function(&self) -> Option<&str> {
        self.names().next()
    }

    /// Where a thread starts is in every stack, and is all that a stripped tool has a name for.
    fn names(&self) -> impl Iterator<Item = &str> {
        let names = self.frames.iter().filter_map(|frame| frame.function.as_deref());
        names.filter(|name| !name.starts_with("__libc_start") && !name.ends_with("ThreadPool::processTasks"))
    }

    /// What a script can look for. Names hold across builds of a compiler, so offsets are a last resort.
    pub fn patterns(&self) -> Vec<String> {
        if self.captured {
            return Vec::new();
        }
        match self.function() {
            Some(_) => self.names().map(|name| literal(last_identifier(name))).collect(),
            None => self.frames.iter().map(|frame| format!("0x[0-9a-f]*{:03x}{WORD_END}", frame.page_offset)).collect(),
        }
    }
}

fn samples<'a>(run: &Observation<'a>) -> impl Iterator<Item = Vec<FrameLine<'a>>> + use<'a> {
    run.stack.split_str(crate::outcome::SAMPLE).skip(1).map(frame_lines)
}

/// The stack from the faulting frame down.
fn stack_of<'a>(run: &Observation<'a>, captured: bool) -> Vec<FrameLine<'a>> {
    // A compiler may print a stack when it runs without its driver, and none with it.
    let mut stack = if captured && !run.stack.is_empty() { frame_lines(run.stack) } else { printed(run.output) };
    stack.drain(..stack.iter().take_while(|line| line.is_runtime()).count());
    stack
}

/// The first stack that a signal handler or a failed check printed, without the frames that print it.
fn printed(output: &[u8]) -> Vec<FrameLine<'_>> {
    let start = STACK_STARTS.iter().find_map(|text| output.find(text));
    let mut stack = start.map_or_else(Vec::new, |start| frame_lines(&output[start..]));
    // On Windows the stack starts at the fault.
    let trampoline = output.find("Exception Code: 0x").map(|_| 0);
    let trampoline = trampoline.or_else(|| stack.iter().take(HANDLER_FRAMES).position(FrameLine::is_runtime));
    stack.drain(..trampoline.unwrap_or(stack.len()));
    stack
}

fn frame_lines(text: &[u8]) -> Vec<FrameLine<'_>> {
    let mut stack: Vec<FrameLine<'_>> = Vec::new();
    let lines = text.lines().map(FrameLine::parse).skip_while(Option::is_none).map_while(|line| line);
    for line in lines {
        // A symbolizer lists inlined functions at one address, the real one last.
        match stack.last_mut() {
            Some(last) if last.address == line.address && !last.is_same_symbol(&line) => *last = line,
            _ => stack.push(line),
        }
    }
    stack
}

/// The top, its caller, and the next named functions. Unnamed ones between them come and go with
/// the shape of the input.
fn top_frames(stack: &[FrameLine<'_>]) -> Vec<Frame> {
    let window = &stack[..stack.len().min(WINDOW)];
    let is_stripped = !window.iter().any(|line| line.is_named() && !line.is_runtime());
    let mut frames: Vec<Frame> = Vec::new();
    for (depth, line) in window.iter().enumerate() {
        let counted = frames.iter().filter(|frame| is_stripped || frame.function.is_some()).count();
        if counted == NAMED_LANDMARKS {
            break;
        }
        if (depth < 2 || is_stripped || line.is_named())
            && !line.is_runtime()
            && !frames.iter().any(|frame| frame.is(line))
        {
            frames.push(line.frame());
        }
    }
    frames
}

fn may_have_overflowed(stack: &[FrameLine<'_>]) -> bool {
    recurring(stack, false).is_some()
}

/// A frame of the cycle, if the stack overflowed.
fn recurring(stack: &[FrameLine<'_>], top_is_stable: bool) -> Option<Frame> {
    let mut counts = FxHashMap::<u64, usize>::default();
    for line in stack {
        *counts.entry(line.address).or_default() += 1;
    }
    let recurs = |line: &FrameLine<'_>| counts[&line.address] >= RECURSION_REPEATS;
    // A deep but finite recursion ends in a stretch of ordinary frames at the top.
    let reaches_top = !top_is_stable || stack.iter().take(WINDOW / 2).any(recurs);
    let reaches_bottom = stack.len() >= RECURSION_DEPTH && stack.last().is_some_and(recurs);
    let cycle = stack.iter().filter(|line| recurs(line));
    let best = cycle.max_by_key(|line| (line.is_named(), counts[&line.address]))?;
    (reaches_top && reaches_bottom).then(|| best.frame())
}
