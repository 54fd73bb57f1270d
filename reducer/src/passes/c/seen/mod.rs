//! Edits that one run of a program suggests: what never ran goes, and values take the place of what computed them.

mod calls;
mod probes;
mod record;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::ops::Range;

use crate::case::{Case, File, Role, normalize};
use crate::oracle::RUN_TIME_INPUT;
use crate::passes::Panics;
use crate::syntax::c::program::{Program, Reach};
use crate::syntax::clues::Clues;
use crate::syntax::count_tokens;
use crate::syntax::edit::{Edit, Replacement, trim};
use crate::syntax::language::Language;
use crate::syntax::sources::Sources;
use calls::{LoneCall, MOST_PARTS};

/// How many different values are recorded for each place, and how large an array may be.
const MOST_VALUES: usize = 6;
const MOST_ELEMENTS: usize = 64;
/// Larger sources are mostly library, and take long to parse and to build.
const MOST_BYTES: usize = 2 << 20;

pub type Change = Vec<Replacement>;

/// Makes a statement not run, or a condition always give one truth, with no new build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Switch {
    pub probe: usize,
    truth: bool,
}

/// A place that reports while the program runs, with what to make of its report.
enum Probe {
    /// The change for a statement that never ran.
    Statement(Change),
    /// The changes for a condition that was always false, and always true.
    Condition([Change; 2]),
    /// An expression.
    Value(Range<usize>),
    /// A variable before its last use: its declaration as a global, and the change that stops computing it.
    Variable { declaration: Replacement, is_array: bool, change: Change },
    /// The arguments of a function.
    Call(LoneCall),
}

pub struct Watched {
    sources: Sources,
    probes: Vec<Probe>,
    /// With the probes written into its sources.
    pub case: Case,
}

#[derive(Default)]
pub struct Findings {
    /// Switches after which the program does what it did, in order of position.
    pub unused: Vec<Switch>,
    /// All switches of the statements and conditions that ran, the largest gain first.
    pub used: Vec<Switch>,
    /// Expressions that always had one value.
    pub constants: Vec<Change>,
    /// For each variable, a change for each value that it had. The most promising comes first.
    pub variables: Vec<Vec<Change>>,
    /// For each function that ran, the change after which `main` calls nothing else. Callees mostly come first.
    pub calls: Vec<Change>,
}

impl Watched {
    /// `None` without a function in C or C++ to watch.
    pub fn of(case: &Case) -> Option<Self> {
        let sources = Some(Sources::of(case)).filter(|it| it.text.len() <= MOST_BYTES && !case.has_kept_lines())?;
        let (code, clues) = (sources.with_files(|file| file.language == Language::C), Clues::default());
        let (mut probes, mut insertions) = Default::default();
        Panics::default().guard(Language::C, "seen", || {
            (probes, insertions) = probes::place(&Program::parse(&code, &clues, Reach::All, &mut Default::default()));
        });
        let header = format!(
            "#define PITH_PROBE_COUNT {}\n#define PITH_MOST_VALUES {MOST_VALUES}\n#define PITH_MOST_ELEMENTS {MOST_ELEMENTS}\n\
             #define PITH_MOST_PARTS {MOST_PARTS}\n#define PITH_SWITCHES \"{RUN_TIME_INPUT}\"\n{}",
            Vec::len(&probes),
            include_str!("probes.h")
        );
        let starts = code.files.iter().map(|file| (sources.start_of(file), header.clone()));
        let case = with_insertions(&sources, starts.chain::<Vec<_>>(insertions).collect()).to_case(case);
        (!probes.is_empty()).then_some(Self { sources, probes, case })
    }

    /// `output` is what the watched case printed.
    pub fn findings(&self, output: &[u8]) -> Findings {
        let (records, mut findings) = (record::read(output, self.probes.len()), Findings::default());
        if records.iter().all(Vec::is_empty) {
            return findings;
        }
        let written = |range: &Range<usize>, text: String| Replacement { range: range.clone(), text };
        for (number, (probe, values)) in self.probes.iter().zip(&records).enumerate() {
            let switch = |truth| Switch { probe: number, truth };
            match (probe, &values[..]) {
                (Probe::Statement(_), []) => findings.unused.push(switch(false)),
                (Probe::Statement(_), _) => findings.used.push(switch(false)),
                (Probe::Condition(_), [truth]) => findings.unused.push(switch(truth[0][0] != "0")),
                (Probe::Condition(_), [_, _]) => findings.used.extend([false, true].map(switch)),
                (Probe::Value(range), [value]) => findings.constants.push(vec![written(range, value[0][0].clone())]),
                // A number that keeps changing is being computed, while an array is mostly an input.
                (Probe::Variable { declaration, is_array, change }, [_, more @ ..]) if *is_array || more.len() < 2 => {
                    let with = |value: &record::Value| {
                        let text = format!("{} = {};\n", declaration.text, initializer(&value[0], *is_array));
                        change.iter().cloned().chain([written(&declaration.range, text)]).collect()
                    };
                    findings.variables.push(values.iter().map(with).collect());
                }
                (Probe::Call(replay), [_, ..]) => findings.calls.push(replay.with(values)),
                _ => {}
            }
        }
        let gain = |switch: &Switch| self.gain(self.change(*switch));
        [&mut findings.unused, &mut findings.used].into_iter().for_each(|all| all.retain(|it| gain(it) > 0));
        findings.unused.sort_by_key(|switch| self.change(*switch)[0].range.start);
        findings.used.sort_by_cached_key(|switch| Reverse(gain(switch)));
        findings.constants.retain(|change| self.gain(change) > 0);
        findings.constants.sort_by_key(|change| change[0].range.start);
        findings.variables.sort_by_key(|changes| Reverse(self.gain(&changes[0])));
        findings
    }

    /// What makes the source behave as it does with `switch`.
    pub fn change(&self, switch: Switch) -> &Change {
        match &self.probes[switch.probe] {
            Probe::Statement(change) => change,
            Probe::Condition(changes) => &changes[usize::from(switch.truth)],
            _ => unreachable!("no other probe has a switch"),
        }
    }

    pub fn with_switches(&self, switches: impl IntoIterator<Item = Switch>) -> Case {
        let (mut case, mut settings) = (self.case.clone(), vec![0; self.probes.len()]);
        switches.into_iter().for_each(|switch| settings[switch.probe] = 1 + u8::from(switch.truth));
        let (path, role) = (normalize(&case.workdir.join(RUN_TIME_INPUT)), Role::Support { executable: false });
        case.files.push(File { path, bytes: settings.into(), role });
        case
    }

    /// Where the statements among `switches` are, once `changes` are made.
    pub fn statements(&self, switches: &[Switch], changes: &[Change]) -> Vec<Range<usize>> {
        let (changed, shift) = self.sources.apply(&Edit::new(changes.concat()).unwrap_or_default());
        let statements = switches.iter().filter(|switch| matches!(self.probes[switch.probe], Probe::Statement(_)));
        let ranges = statements.filter_map(|switch| shift.forward(&self.change(*switch)[0].range));
        ranges.map(|range| trim(&changed.text, range)).collect()
    }

    /// In tokens.
    pub fn gain(&self, change: &Change) -> isize {
        let size = |text: &[u8]| count_tokens(text) as isize;
        change.iter().map(|it| size(&self.sources.text[it.range.clone()]) - size(it.text.as_bytes())).sum()
    }

    /// `original` is the case that is watched. `None` if the changes do not go together.
    pub fn changed<'c>(&self, original: &Case, changes: impl IntoIterator<Item = &'c Change>) -> Option<Case> {
        let edit = Edit::new(changes.into_iter().flatten().cloned().collect())?;
        Some(self.sources.apply(&edit).0.to_case(original))
    }
}

fn initializer(elements: &[String], is_array: bool) -> String {
    let list = elements[..=elements.iter().rposition(|element| element != "0").unwrap_or(0)].join(", ");
    if is_array { format!("{{{list}}}") } else { list }
}

/// Unlike an edit, this may put several texts in one place. They keep their order.
pub fn with_insertions(sources: &Sources, mut insertions: Vec<(usize, String)>) -> Sources {
    insertions.sort_by_key(|(at, _)| *at);
    let joined = insertions
        .chunk_by(|a, b| a.0 == b.0)
        .map(|same| Replacement { range: same[0].0..same[0].0, text: same.iter().map(|(_, text)| &**text).collect() });
    sources.apply(&Edit::new(joined.collect()).unwrap_or_default()).0
}
