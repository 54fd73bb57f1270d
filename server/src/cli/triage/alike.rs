//! Bugs that are probably one. They have the same repro, or with another type in it, the repro of one shows the other.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, LazyLock};

use pith_reducer::case::{Case, Role};
use pith_reducer::intake::{Crash, Finding, Sorter};
use pith_reducer::{Error, ErrorKind};
use regex::bytes::{Captures, Regex};

use super::folder::TriageFolder;
use super::sort::Sorted;
use super::summary::{Evidence, Reason, Suggestion, Summary};

/// In a larger repro, one type changes too much for the result to say anything.
const MOST_TOKENS: usize = 300;

/// How a language's number types are spelled, and those to try in their place.
static TYPES: LazyLock<[(Regex, &[&str]); 2]> = LazyLock::new(|| {
    let c = "(?:unsigned|signed|char|short|int|long|float|double|u?int(?:8|16|32|64)_t)";
    let regex = |text: &str| Regex::new(text).expect("it is valid");
    [
        (
            regex(&format!(r"\b{c}(?: +{c})*\b")),
            &[
                "signed char",
                "unsigned char",
                "short",
                "unsigned short",
                "int",
                "unsigned",
                "long long",
                "float",
                "double",
            ][..],
        ),
        (regex(r"\bi(?:8|16|32|64|128)\b"), &["i8", "i16", "i32", "i64", "i128"]),
    ]
});

/// `None` if it was stopped.
pub fn suggest(
    sorter: &Sorter<'_>,
    sorted: &Sorted<'_>,
    summary: &Summary,
    folder: &TriageFolder,
) -> Option<Vec<Suggestion>> {
    let crashes: Vec<&Crash> = summary.bugs.iter().filter_map(|bug| Some(&*sorted.bugs.get(&bug.id)?.crash)).collect();
    let (mut groups, mut seen) = (Vec::new(), HashMap::new());
    for own in &crashes {
        let Some(repro) = folder.repro(&own.key).filter(|it| it.report.reduced.tokens <= MOST_TOKENS) else { continue };
        if let Some(twin) = seen.insert(without_names(&repro.case), &own.key) {
            join(&mut groups, Evidence { from: twin.clone(), to: own.key.clone(), reason: Reason::SameRepro });
        }
        if !crashes.iter().any(|other| is_near(own, other) && !are_joined(&groups, &own.key, &other.key)) {
            continue;
        }
        let variants = variants(&repro.case);
        let findings = sorter.each(&variants, |slot, (.., case)| sorter.run(slot, case));
        for ((replaced, by, _), finding) in variants.into_iter().zip(findings) {
            match finding {
                Ok(Finding::Crash(shown)) if sorted.bugs.contains_key(&shown.key) && is_near(own, &shown) => {
                    let reason = Reason::OtherType { replaced, by: by.into() };
                    join(&mut groups, Evidence { from: own.key.clone(), to: shown.key, reason });
                }
                Err(Error { kind: ErrorKind::Cancelled, .. }) => return None,
                _ => {}
            }
        }
    }
    Some(groups)
}

/// The command and the contents, since each repro keeps the file names of its original.
fn without_names(case: &Case) -> (String, Vec<Arc<[u8]>>) {
    let names = case.files.iter().filter_map(|file| file.path.file_name()?.to_str());
    let command = names.fold(case.command.clone(), |command, name| command.replace(name, "{}"));
    (command, case.files.iter().map(|file| file.bytes.clone()).collect())
}

/// Another type may also lead to an unrelated bug. So the two must fail in one place, and their messages may differ
/// only in numbers and one word.
fn is_near(a: &Crash, b: &Crash) -> bool {
    let words = |crash: &Crash| -> Vec<String> {
        let text = [&crash.facts.message].into_iter().chain(&crash.facts.details);
        let words = text.flat_map(|text| text.split(|letter: char| !letter.is_alphabetic() && letter != '_'));
        words.filter(|word| !word.is_empty()).map(String::from).collect()
    };
    let (own, other) = (words(a), words(b));
    (a.kind, &a.facts.pass, &a.facts.place) == (b.kind, &b.facts.pass, &b.facts.place)
        && own.len() == other.len()
        && own.iter().zip(&other).filter(|(a, b)| a != b).count() <= 1
}

/// Each has one type replaced by another, wherever it stands.
fn variants(case: &Case) -> Vec<(String, &'static str, Case)> {
    let mut variants = Vec::new();
    for (regex, others) in &*TYPES {
        let present: BTreeSet<_> =
            case.reducible().flat_map(|it| regex.find_iter(&it.bytes)).map(|it| it.as_bytes()).collect();
        for old in present {
            for &new in others.iter().filter(|new| new.as_bytes() != old) {
                let mut variant = case.clone();
                for file in variant.files.iter_mut().filter(|file| file.role == Role::Reduce) {
                    let swap =
                        |found: &Captures<'_>| if &found[0] == old { new.as_bytes() } else { &found[0] }.to_vec();
                    file.bytes = regex.replace_all(&file.bytes, swap).into();
                }
                variants.push((String::from_utf8_lossy(old).into(), new, variant));
            }
        }
    }
    variants
}

fn are_joined(groups: &[Suggestion], a: &String, b: &String) -> bool {
    a == b || groups.iter().any(|group| group.bugs.contains(a) && group.bugs.contains(b))
}

fn join(groups: &mut Vec<Suggestion>, evidence: Evidence) {
    if are_joined(groups, &evidence.from, &evidence.to) {
        return;
    }
    let ends = [evidence.from.clone(), evidence.to.clone()];
    let mut joined = Suggestion { bugs: Vec::new(), evidence: Vec::new() };
    for id in ends {
        match groups.iter().position(|group| group.bugs.contains(&id)).map(|at| groups.remove(at)) {
            Some(group) => {
                joined.bugs.extend(group.bugs);
                joined.evidence.extend(group.evidence);
            }
            None => joined.bugs.push(id),
        }
    }
    joined.evidence.push(evidence);
    groups.push(joined);
}
