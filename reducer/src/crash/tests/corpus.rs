//! The signatures of the corpus in `reducer/bench`.
//!
//! `outputs/` has what each case's command printed in one run on Debian 12, with the paths of that machine replaced
//! and without the deep frames and what follows them. Where the tool prints no stack, the one that Pith captured
//! follows a line with the signal. The hang and the largest input, which repeats a crash, are left out.

use std::fs;
use std::path::Path;

use regex::{Captures, Regex};

use crate::case::{Case, File, Role};
use crate::crash::{Group, Judge, Landmarks, Observation, Signature, sightings};

/// The cases that show one bug.
const TWINS: [[&str; 2]; 2] = [["big-eigen-icp", "includes-eigen-icp"], ["llvm-nvptx-debug", "multi-cuda-materials"]];

struct Recording {
    name: String,
    text: String,
    case: Case,
}

fn recordings() -> Vec<Recording> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let recording = |path: std::path::PathBuf| {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let folder = root.join("bench").join(&name).join("files");
        let paths = walkdir::WalkDir::new(&folder).into_iter().map(|entry| entry.unwrap().into_path());
        let files = paths.filter(|path| path.is_file()).map(|path| File {
            bytes: fs::read(&path).unwrap().into(),
            path: path.strip_prefix(&folder).unwrap().into(),
            role: Role::Reduce,
        });
        let case = Case { command: String::new(), workdir: "".into(), files: files.collect() };
        Recording { name, text: fs::read_to_string(path).unwrap(), case }
    };
    let outputs = fs::read_dir(root.join("src/crash/tests/outputs")).unwrap();
    let mut all: Vec<_> = outputs.map(|entry| recording(entry.unwrap().path())).collect();
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all
}

fn observe(text: &str) -> Observation<'_> {
    let (output, captured) = text.split_once("\ncaptured signal ").unwrap_or((text, "\n"));
    let (signal, stack) = captured.split_once('\n').unwrap();
    let (output, stack) = (output.as_bytes(), stack.as_bytes());
    Observation { output, signal: signal.parse().ok(), stack, was_watched: true, ..Observation::default() }
}

fn signature(text: &str, case: &Case) -> Signature {
    let runs = [observe(text)];
    let signature = Signature::read_all(&runs, case).swap_remove(0);
    match signature.needs_stack && signature.stack.is_none() {
        true => signature.with_stack(Landmarks::shared_by(&runs, true)),
        false => signature,
    }
}

fn key(text: &str, case: &Case) -> String {
    Group::of(&signature(text, case), "", "").key
}

#[test]
fn distinct_crashes_are_told_apart_and_twins_agree() {
    let all = recordings();
    let keys: Vec<_> = all.iter().map(|it| key(&it.text, &it.case)).collect();
    assert!(all.len() > 30);
    for (own, own_key) in all.iter().zip(&keys) {
        let judge = Judge::new(signature(&own.text, &own.case)).unwrap();
        for (other, other_key) in all.iter().zip(&keys) {
            let pair = [&*own.name, &*other.name];
            let is_same = own.name == other.name || TWINS.iter().any(|twins| pair.iter().all(|it| twins.contains(it)));
            assert_eq!(own_key == other_key, is_same, "{pair:?}");
            // A reduction keeps its tool too, and llc words an error otherwise than clang.
            let is_kept = judge.accepts(&observe(&other.text));
            assert!(if is_same { is_kept || own.name != other.name } else { !is_kept }, "{pair:?}");
        }
    }
}

/// `keys.txt` has each case's key, and the one that release fa03885 gave it. Services have stored both.
#[test]
fn keys_stay_as_they_were_published() {
    let line = |Recording { name, text, case }: &Recording| {
        let signature = signature(text, case);
        let Group { key, former_keys, .. } = Group::of(&signature, "", "");
        let reworded = Signature { title: "Other words".into(), ..signature.clone() };
        assert_eq!(Group::of(&reworded, "", "").key, key, "{name}");
        let saved_earlier = Signature { facts: None, ..signature };
        assert_eq!([Group::of(&saved_earlier, "", "").key], *former_keys, "{name}");
        let read_again = saved_earlier.read_again(observe(text).output, case).unwrap();
        assert_eq!(Group::of(&read_again, "", "").key, key, "{name}");
        format!("{name} {key} {}\n", former_keys[0])
    };
    assert_eq!(recordings().iter().map(line).collect::<String>(), include_str!("keys.txt"));
}

#[test]
fn a_signature_ignores_addresses_processes_paths_and_names() {
    // A library moves by whole pages.
    let address = Regex::new(r"\b0x([0-9a-f]{9,13})([0-9a-f]{3})\b").unwrap();
    let process = Regex::new(r"(==|pid=|tid=|\.\d{3} )\d+").unwrap();
    let place = Regex::new(r"(?m)^[\w/]+\.\w+(:\d+:\d+|\(\d+\)): ").unwrap();
    let folder = Regex::new(r"/(build|project|opt/venv|usr)/").unwrap();
    // Where a compiler says what it was working on. The functions of a program's own fault do count.
    let name =
        Regex::new(r#"((?i:function|declaration|module|definition|body|instantiation of) ['"]@?)[^'"\n]+"#).unwrap();
    for Recording { name: title, text, case } in recordings() {
        let (judge, own_key) = (Judge::new(signature(&text, &case)).unwrap(), key(&text, &case));
        for seed in 0..8 {
            let mut random = fastrand::Rng::with_seed(seed);
            let word: String = (0..random.usize(1..12)).map(|_| random.lowercase()).collect();
            let (pages, number) = (random.u64(1..1 << 24), random.u32(1..1 << 22));
            let moved =
                |it: &Captures<'_>| format!("{:#x}{}", u64::from_str_radix(&it[1], 16).unwrap() + pages, &it[2]);
            let changed = address.replace_all(&text, moved);
            let changed = process.replace_all(&changed, format!("${{1}}{number}"));
            let changed = place.replace_all(&changed, format!("{word}.cc:{number}:1: "));
            let changed = folder.replace_all(&changed, format!("/home/{word}/$1/"));
            let changed = name.replace_all(&changed, format!("${{1}}{word}"));
            assert!(changed != text, "{title}");
            assert!(judge.accepts(&observe(&changed)), "{title}, seed {seed}: {changed}");
            assert_eq!(key(&changed, &case), own_key, "{title}, seed {seed}: {changed}");
        }
    }
}

/// The outputs that show their crash without Pith's help.
fn logs() -> Vec<String> {
    recordings().into_iter().map(|it| it.text).filter(|text| !text.contains("\ncaptured signal ")).collect()
}

#[test]
fn every_way_of_saving_a_log_gives_the_same_crashes() {
    let prefixes = ["    ", "> ", "12: ", "1>", "#8 4.21 ", "[12:00:01] ", "build\tRun make\t2027-01-02T10:00:00.1Z "];
    for log in logs() {
        let expected = sightings(log.as_bytes());
        let prefixed = prefixes.map(|prefix| log.lines().map(|line| format!("{prefix}{line}\n")).collect::<String>());
        let ends = ["\r\n", "\r", " \n", "\x1b[0m\n\x1b[1m"].map(|end| log.replace('\n', end));
        for form in prefixed
            .into_iter()
            .chain(ends)
            .chain([format!("\u{feff}{}", log.trim_end()), log.replace(' ', "\u{a0}").replace('\'', "’")])
        {
            assert_eq!(sightings(form.as_bytes()), expected, "{form}");
        }
    }
}

#[test]
fn a_log_of_two_crashes_gives_each_as_it_is_alone() {
    let (logs, mut random) = (logs(), fastrand::Rng::with_seed(1));
    let ids = |log: &str| {
        sightings(log.as_bytes()).into_iter().map(|it| (it.id, it.title)).collect::<std::collections::BTreeMap<_, _>>()
    };
    for first in &logs {
        for second in random.choose_multiple(&logs, 6) {
            let mut expected = ids(second);
            expected.extend(ids(first));
            assert_eq!(ids(&format!("{first}[2/2] Building the next\n{second}")), expected);
        }
    }
}
