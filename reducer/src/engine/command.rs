//! Shrinks the command, in few runs: every flag that rarely matters goes in one try.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::{Duration, Instant};

use bstr::ByteSlice;

use super::parallel::on_slots;
use crate::case::{Case, normalize};
use crate::command::arguments::{Argument, Purpose, arguments};
use crate::command::invocation::{Invocation, Step};
use crate::command::made;
use crate::command::mentions::{LineEdit, Mention, edited, mentions};
use crate::command::shell::{self, Command};
use crate::command::toolchain::driver::STOPS_EARLY;
use crate::command::toolchain::flags::LIKELY_NEEDED;
use crate::command::toolchain::launcher::{launched, without_variables};
use crate::command::toolchain::pipeline::Pipeline;
use crate::oracle::{Cancel, Oracle, Probe, Trial, Verdict};
use crate::search::PassStats;

/// Another command has no warm process, so its runs may be costly. Flags get this long, or so many rounds of runs.
const TIME_FOR_FLAGS: Duration = Duration::from_secs(3);
const LEAST_ROUNDS: usize = 3;

pub struct Shrinker<'a> {
    oracle: &'a dyn Oracle,
    /// How many of the oracle's first slots are free now.
    slots: &'a dyn Fn() -> usize,
    stop: &'a Cancel,
    case: Case,
    stats: PassStats,
    deadline: Option<Instant>,
    rounds: usize,
}

impl<'a> Shrinker<'a> {
    /// The shortest command found under which the files of `case` show the crash.
    pub fn shrink(
        case: &Case,
        oracle: &'a dyn Oracle,
        slots: &'a dyn Fn() -> usize,
        stop: &'a Cancel,
    ) -> (String, PassStats) {
        let stats = PassStats { name: "command".into(), ..PassStats::default() };
        let case = case.with_command(plainly_quoted(&case.expanded_command()));
        let mut shrinker = Self { oracle, slots, stop, case, stats, deadline: None, rounds: 0 };
        let line = shrinker.case.command.clone();
        shrinker.apply_all_that_hold(launchers(&line), |edits| edited(&line, edits.iter().cloned()));
        let line = shrinker.case.command.clone();
        let detours = Some(made::detours(&line)).filter(|all| !all.is_empty());
        shrinker.apply_all_that_hold(detours.into_iter().collect(), |edits| edited(&line, edits.concat()));
        let line = shrinker.case.command.clone();
        shrinker.apply_all_that_hold(foldings(&shrinker.case), |edits| edited(&line, edits.concat()));
        shrinker.shrink_pipelines();
        let line = shrinker.case.command.clone();
        (shrinker.deadline, shrinker.rounds) = (Some(Instant::now() + TIME_FOR_FLAGS), 0);
        shrinker.apply_all_that_hold(removals(&shrinker.case, oracle.slots()), |edits| {
            edited(&line, edits.iter().cloned())
        });
        shrinker.lower_values();
        (shrinker.case.command, shrinker.stats)
    }

    /// Drops the passes that the crash does not need, then the options and anchors of the rest.
    fn shrink_pipelines(&mut self) {
        for step in 0..shell::skim(&self.case.command).len() {
            for parts in [Pipeline::passes, Pipeline::details] {
                let line = self.case.command.clone();
                if let Some(pipeline) = shell::skim(&line).get(step).and_then(Pipeline::of) {
                    let groups = match parts(&pipeline) {
                        few if few.len() < 2 => few.into_iter().map(|part| vec![part]).collect(),
                        many => halves(many),
                    };
                    self.apply_all_that_hold(groups, |dropped| edited(&line, [pipeline.without(dropped)]));
                }
            }
        }
    }

    fn may_go_on(&self) -> bool {
        let has_time = self.rounds < LEAST_ROUNDS || self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        has_time && !self.stop.is_requested()
    }

    /// Tries a group of changes in each free slot, keeps those that hold, and splits the others.
    fn apply_all_that_hold<T: Clone>(&mut self, groups: Vec<Vec<T>>, write: impl Fn(&[T]) -> String) {
        let line_with = |applied: &[T], more: &[T]| write(&[applied, more].concat());
        let (mut pending, mut applied) = (VecDeque::from(groups), Vec::new());
        while !pending.is_empty() && self.may_go_on() {
            let groups = Vec::from_iter(pending.drain(..pending.len().min((self.slots)())));
            let lines: Vec<_> = groups.iter().map(|group| line_with(&applied, group)).collect();
            let (held, failed): (Vec<_>, Vec<_>) =
                groups.into_iter().zip(self.test(&lines)).partition(|(_, held)| *held);
            pending.extend(failed.into_iter().flat_map(|(group, _)| halves(group)));
            let mut held: Vec<_> = held.into_iter().map(|(group, _)| group).collect();
            if held.len() > 1 && !self.test(&[line_with(&applied, &held.concat())])[0] {
                // They stand in for each other, like two flags that turn on one feature.
                pending.extend(held.drain(1..));
            }
            applied.extend(held.concat());
        }
        if !applied.is_empty() {
            self.case.command = write(&applied);
        }
    }

    /// Bisects each `-O` level and numeric `-D` value, from the low end, where the answer mostly is.
    fn lower_values(&mut self) {
        let count = numbers(&self.case.command).len();
        for index in 0..count {
            let mut too_low = None;
            while let Some((span, value, least)) = numbers(&self.case.command).into_iter().nth(index) {
                let guess = too_low.map_or(least, |low: u64| low.midpoint(value).min(low.saturating_mul(4) + 1));
                if guess >= value || too_low == Some(guess) || !self.may_go_on() {
                    break;
                }
                let line = edited(&self.case.command, [(span, guess.to_string())]);
                match self.test(std::slice::from_ref(&line))[0] {
                    true => self.case.command = line,
                    false => too_low = Some(guess),
                }
            }
        }
    }

    fn test(&mut self, lines: &[String]) -> Vec<bool> {
        let Self { oracle, case, stop, .. } = &*self;
        let trials = on_slots((self.slots)(), lines, |slot, line| {
            oracle.test(slot, Probe { case: &case.with_command(line), errors_wanted: 1, cancel: stop })
        });
        let holds = |(trial, line): (&Trial, &String)| {
            let drops_standard = case.command.contains("-std") && !line.contains("-std");
            trial.verdict == Verdict::SameCrash && !(drops_standard && warns_of_standard(&trial.output))
        };
        let held: Vec<_> = trials.iter().zip(lines).map(holds).collect();
        self.rounds += 1;
        self.stats.runs += trials.len() as u64;
        self.stats.successes += held.iter().filter(|held| **held).count() as u64;
        self.stats.seconds += trials.iter().map(|trial| trial.elapsed.as_secs_f64()).sum::<f64>();
        held
    }
}

/// Whether the compiler took the code only as an extension to its default standard.
fn warns_of_standard(output: &[u8]) -> bool {
    let mut warnings = output.lines().filter(|line| line.contains_str("warning: "));
    warnings.any(|line| line.contains_str("-std=") || line.contains_str("-extensions]"))
}

/// clang's crash scripts put quotes around every word.
fn plainly_quoted(line: &str) -> String {
    let words = shell::parse(line).into_iter().flatten().flat_map(|step| step.words);
    let quoted = words.filter(|word| !word.text.contains('=') || word.text.starts_with('-'));
    edited(line, quoted.map(|word| (word.span, quoted_value(&word.text))))
}

/// `-flag='a b'` reads better than `'-flag=a b'`.
fn quoted_value(word: &str) -> String {
    match word.split_once('=') {
        Some((flag, value)) if !value.is_empty() => format!("{}={}", shell::quote(flag), shell::quote(value)),
        _ => shell::quote(word),
    }
}

fn halves<T>(mut group: Vec<T>) -> Vec<Vec<T>> {
    match group.len() {
        0 | 1 => Vec::new(),
        length => vec![group.split_off(length / 2), group],
    }
}

/// `ccache`, `nice` and the like, in one group. The variables of an `env` stay, as assignments.
fn launchers(line: &str) -> Vec<Vec<LineEdit>> {
    let mut found = Vec::new();
    for step in shell::skim(line) {
        let mut words = &step.words[..];
        while let Some(rest) = launched(words) {
            found.push((words[0].span.start..rest[0].span.start, String::new()));
            words = without_variables(rest);
        }
    }
    if found.is_empty() { Vec::new() } else { vec![found] }
}

/// For each step that only makes an operand of the compiler: the edits that hand over its sources instead.
///
/// `llvm-as a.ll -o a.bc && llc a.bc` → `llc a.ll`
fn foldings(case: &Case) -> Vec<Vec<[LineEdit; 2]>> {
    let (line, invocation) = (&case.command, Invocation::of(&case.command));
    let Some(last) = invocation.blamed().filter(|step| step.compiles()) else { return Vec::new() };
    let named = mentions(line, &case.workdir);
    let fold = |[step, next]: &[Step; 2]| {
        let own = || named.iter().filter(|it| step.command.span.contains(&it.span.start));
        let is_taken =
            |it: &&Mention| own().any(|made| made.purpose == Purpose::Output && made.joined() == it.joined());
        let [taken] =
            Vec::from_iter(named.iter().filter(|it| it.span.start >= step.command.span.end).filter(is_taken))[..]
        else {
            return None;
        };
        let has_code =
            |it: &&Mention| case.file(&normalize(&it.joined())).is_some_and(|file| !file.bytes.trim().is_empty());
        let sources =
            Vec::from_iter(own().filter(|it| it.is_source()).filter(has_code).map(|it| &line[it.span.clone()]));
        let operand = taken.span.start - usize::from(sources.is_empty())..taken.span.end;
        let edits = [(step.command.span.start..next.command.span.start, String::new()), (operand, sources.join(" "))];
        let is_plain = taken.purpose == Purpose::Operand && next.command.needs_success;
        (is_plain && last.words()[1..].iter().any(|word| word.span == taken.span)).then_some(edits)
    };
    let found = Vec::from_iter(invocation.steps.array_windows().filter_map(fold));
    if found.is_empty() { Vec::new() } else { vec![found] }
}

/// Everything that could go, in the groups to try first on so many `slots`.
fn removals(case: &Case, slots: usize) -> Vec<Vec<LineEdit>> {
    let line = &case.command;
    let with_space_before =
        |span: Range<usize>| (line[..span.start].trim_end_matches([' ', '\t']).len()..span.end, String::new());
    let (mut likely, mut unlikely) = (Vec::new(), Vec::new());
    for step in shell::skim(line) {
        for (word, next) in step.assignments.iter().zip(step.assignments.iter().skip(1).chain(step.words.first())) {
            unlikely.push((word.span.start..next.span.start, String::new()));
        }
        for (flag, span) in flags(&step, case) {
            match flag {
                _ if STOPS_EARLY.contains(&flag) => {}
                _ if LIKELY_NEEDED.iter().any(|start| flag.starts_with(start)) => likely.push(with_space_before(span)),
                _ => unlikely.push(with_space_before(span)),
            }
        }
    }
    // One slot is for the plain run, and one for the flags that rarely matter.
    let shares = likely.chunks(likely.len().div_ceil(slots.saturating_sub(2).max(1)).max(1)).map(Vec::from);
    [unlikely].into_iter().chain(shares).filter(|group| !group.is_empty()).collect()
}

/// Each flag with the words that belong to it, and each operand that is no longer in the case.
fn flags<'a>(step: &'a Command, case: &Case) -> Vec<(&'a str, Range<usize>)> {
    let mut flags: Vec<(&str, Range<usize>)> = Vec::new();
    let mut takes_value = false;
    for Argument { flag, value, purpose, span, .. } in arguments(step.words.get(1..).unwrap_or_default()) {
        let is_file = case.files.iter().any(|file| file.path.file_name() == std::path::Path::new(value).file_name());
        match (purpose, flags.last_mut()) {
            (Purpose::Operand, _) if is_file => {}
            // As in `-target-cpu sm_70`.
            (Purpose::Operand, Some((_, last))) if takes_value => last.end = span.end,
            // The options of a program that an earlier step built need no dash.
            (Purpose::Operand, _) if step.words[0].text.starts_with("./") => flags.push((flag, span)),
            (Purpose::Operand, _) if !crate::syntax::is_source(value.as_ref()) => {}
            _ if flag == "-" => {}
            _ => flags.push((flag, span)),
        }
        takes_value = purpose == Purpose::Other && value.is_empty() && flag != "-" && !STOPS_EARLY.contains(&flag);
    }
    flags
}

/// Where each number that can be lowered is, its value, and the least worth trying.
fn numbers(line: &str) -> Vec<(Range<usize>, u64, u64)> {
    let mut found = Vec::new();
    for step in shell::skim(line) {
        for argument in arguments(step.words.get(1..).unwrap_or_default()) {
            let (digits, least) = match (argument.flag, argument.value.split_once('=')) {
                ("-D", Some((_, value))) => (value, 0),
                // Dropping the flag has tried level 0.
                (flag, _) => (flag.strip_prefix("-O").unwrap_or_default(), 1),
            };
            let end = line[..argument.span.end].trim_end_matches(['\'', '"']).len();
            if let (Ok(value), true) = (digits.parse(), line[..end].ends_with(digits)) {
                found.push((end - digits.len()..end, value, least));
            }
        }
    }
    found
}
