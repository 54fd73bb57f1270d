//! The search against toy predicates, on seeded random programs.

mod errors;
mod scale;
mod stop;

use std::sync::Mutex;
use std::time::Duration;

use bstr::ByteSlice;
use fastrand::Rng;

use super::{SearchResult, Start, search};
use crate::case::Case;
use crate::oracle::{Cancel, Oracle, Probe, Trial, Verdict};
use crate::passes::testing::case;
use crate::syntax::count_tokens;

/// Gives the verdict and the output that a function of the text does, and remembers each case that crashed.
struct Toy<F> {
    slots: usize,
    judge: F,
    /// What it says that a run took.
    elapsed: Duration,
    confirmed: Mutex<Vec<Case>>,
}

impl<F: Fn(&[u8]) -> (Verdict, String) + Sync> Oracle for Toy<F> {
    fn slots(&self) -> usize {
        self.slots
    }

    fn test(&self, _: usize, probe: Probe<'_>) -> Trial {
        let (verdict, output) = (self.judge)(&text_of(probe.case));
        self.confirmed.lock().unwrap().extend((verdict == Verdict::SameCrash).then(|| probe.case.clone()));
        // So that the slots overtake each other.
        std::thread::sleep(Duration::from_micros(probe.case.files.len() as u64 * 50));
        Trial { verdict, output: output.as_bytes().into(), elapsed: self.elapsed }
    }
}

impl<F: Fn(&[u8]) -> (Verdict, String) + Sync> Toy<F> {
    fn new(slots: usize, judge: F) -> Self {
        Self { slots, judge, elapsed: Duration::from_millis(1), confirmed: Mutex::default() }
    }

    /// The result must be one that the oracle confirmed, as must all that were announced.
    fn search(&self, start: &Case, order: u64, stop: &Cancel) -> SearchResult {
        let is_confirmed = |case: &Case| case == start || self.confirmed.lock().unwrap().contains(case);
        let result = search(&Start::new(start, b""), order, self, stop, &|case, _| assert!(is_confirmed(case)));
        assert!(is_confirmed(&result.best));
        assert!(result.passes.iter().all(|pass| pass.fault.is_none()), "{:?}", text_of(start).as_bstr());
        result
    }
}

fn crash_if(crashes: bool) -> (Verdict, String) {
    (if crashes { Verdict::SameCrash } else { Verdict::Gone }, String::new())
}

fn text_of(case: &Case) -> Vec<u8> {
    case.files.iter().flat_map(|file| file.bytes.iter().copied()).collect()
}

fn reduce(start: &Case, slots: usize, crashes: impl Fn(&[u8]) -> bool + Sync) -> Case {
    reduce_in_order(start, slots, 0, crashes)
}

fn reduce_in_order(start: &Case, slots: usize, order: u64, crashes: impl Fn(&[u8]) -> bool + Sync) -> Case {
    Toy::new(slots, |text: &[u8]| crash_if(crashes(text))).search(start, order, &Cancel::default()).best
}

/// The result for one file, and the number of runs.
fn reduce_counting(name: &str, text: &str, judge: impl Fn(&str) -> (Verdict, String) + Sync) -> (String, u64) {
    let toy = Toy::new(1, |text: &[u8]| judge(&text.to_str_lossy()));
    let result = toy.search(&case(&[(name, text.as_bytes())]), 0, &Cancel::default());
    (text_of(&result.best).to_str_lossy().into(), result.passes.iter().map(|pass| pass.runs).sum())
}

/// Functions that call `mark0` to `mark39`, each once, at random depths.
fn program(rng: &mut Rng) -> String {
    let mut text = String::from("void f0(int n) {\n");
    let mut depth = 0;
    for mark in 0..40 {
        match rng.u8(..6) {
            0 if depth == 0 => text += &format!("}}\nvoid f{}(int n) {{\n", mark + 1),
            1 | 2 if depth > 0 => (text, depth) = (text + "}\n", depth - 1),
            3 => (text, depth) = (text + ["if (n) {\n", "while (n--) {\n"][rng.usize(..2)], depth + 1),
            _ => {}
        }
        text += &format!("mark{mark}_(n + {mark});\n");
    }
    text + &"}\n".repeat(depth + 1)
}

#[test]
fn only_what_the_crash_needs_stays_however_many_slots_run() {
    for seed in 0..8 {
        let mut rng = Rng::with_seed(seed);
        let start = case(&[("a.c", program(&mut rng).as_bytes())]);
        let mut needed: Vec<_> = (0..3).map(|_| format!("mark{}_", rng.usize(..40))).collect();
        needed.sort();
        needed.dedup();
        for slots in [1, 4] {
            let result = text_of(&reduce(&start, slots, |text| needed.iter().all(|mark| text.contains_str(mark))));
            assert_eq!(result.find_iter("mark").count(), needed.len(), "seed {seed}: {}", result.as_bstr());
            assert!(count_tokens(&result) <= 10 * needed.len(), "seed {seed}: {}", result.as_bstr());
        }
    }
}

#[test]
fn successes_that_exclude_each_other_are_never_delivered_together() {
    for seed in 0..8 {
        let start = case(&[("a.c", program(&mut Rng::with_seed(seed)).as_bytes())]);
        let result = reduce(&start, 4, |text| text.find_iter("mark").count() >= 5);
        assert_eq!(text_of(&result).find_iter("mark").count(), 5, "seed {seed}");
    }
}

#[test]
fn other_orders_lead_to_other_results() {
    let start = case(&[("a.c", program(&mut Rng::with_seed(0)).as_bytes())]);
    let result = |order| text_of(&reduce_in_order(&start, 1, order, |text| text.find_iter("mark").count() >= 5));
    let results = [0, 1, 2, 3].map(result);
    assert!(results.iter().all(|result| result.find_iter("mark").count() == 5));
    assert!(results.iter().any(|other| *other != results[0]));
    assert_eq!(result(1), results[1]);
}

#[test]
fn it_ends_on_scrambled_text_under_an_erratic_oracle() {
    let samples: [(&str, &[u8]); 7] = [
        ("a.ll", include_bytes!("../../../bench/llvm-loop-exits/floor/layout.ll")),
        ("a.cpp", include_bytes!("../../../bench/cxx-parser-combinators/files/config_parser.cpp")),
        ("a.cu", include_bytes!("../../../bench/hip-ntt/files/ntt.hip")),
        ("a.cl", include_bytes!("../../../bench/opencl-image-pipeline/files/filters.cl")),
        ("a.c", include_bytes!("../../../bench/c-vla-records/files/runsort.c")),
        ("a.py", include_bytes!("../../../bench/taichi-sph-tabs/files/dambreak.py")),
        ("a.mlir", include_bytes!("../../../bench/mlir-lit-split/files/vectorize.mlir")),
    ];
    let (mut before, mut after) = (0, 0);
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let (name, sample) = samples[seed as usize % samples.len()];
        let mut text = Vec::new();
        for _ in 0..rng.usize(1..6) {
            let start = rng.usize(..sample.len());
            text.extend(sample[start..].iter().take(rng.usize(..300)).chain(&[rng.u8(..)]));
        }
        let result = reduce(&case(&[(name, &text)]), 2, |text| {
            text.iter().map(|&byte| usize::from(byte)).sum::<usize>() % 3 == 0
        });
        (before, after) = (before + count_tokens(&text), after + count_tokens(&text_of(&result)));
    }
    assert!(after * 4 < before, "{after} of {before} tokens are left");
}

#[test]
fn kept_lines_stay_as_they_are() {
    let kept = "  // pith:keep\n  int   spare = helper( 1 );  /* why */\n  // pith:end\n";
    let text = format!(
        "// top\nstatic int helper(int unused) {{ return 1; }}\nvoid f() {{\n  other();\n{kept}  other();\n}}\n"
    );
    let result = text_of(&reduce(&case(&[("a.c", text.as_bytes())]), 2, |_| true));
    assert!(
        result.contains_str(kept) && !result.contains_str("other") && !result.contains_str("top"),
        "{}",
        result.as_bstr()
    );
}

#[test]
fn what_is_known_to_be_needed_gets_no_costly_run() {
    let text = "void f() {\n  first_needed();\n  spare();\n  second_needed();\n}\n";
    let runs_without_first = |needed| {
        let lacking = Mutex::new(0);
        let judge = |text: &[u8]| {
            *lacking.lock().unwrap() += usize::from(!text.contains_str("first_needed"));
            crash_if(text.contains_str("first_needed()") && text.contains_str("second_needed()"))
        };
        let toy = Toy { elapsed: Duration::from_secs(1), ..Toy::new(1, judge) };
        let start = Start { needed, ..Start::new(&case(&[("a.c", text.as_bytes())]), b"") };
        assert!(!text_of(&search(&start, 0, &toy, &Cancel::default(), &|_, _| {}).best).contains_str("spare"));
        *lacking.lock().unwrap()
    };
    let first = text.find("first").unwrap();
    let statement = first..first + "first_needed();".len();
    assert!(runs_without_first(vec![statement]) < runs_without_first(Vec::new()));
}

#[test]
fn a_file_that_nothing_names_is_dropped() {
    let start = case(&[("a.c", b"#include \"b.h\"\nint a;\n"), ("b.h", b"int bug;\n"), ("c.h", b"int c;\n")]);
    let result = reduce(&start, 1, |text| text.contains_str("bug"));
    assert_eq!(result, case(&[("a.c", b"int bug;\n")]));
}

#[test]
fn deep_nests_and_long_chains_shrink() {
    for (name, frame) in
        [("a.c", "int a = §;"), ("a.py", "a = §"), ("a.ll", "@a = §"), ("a.mlir", "a.b §"), ("a.td", "§")]
    {
        for (open, close) in [("(", ")"), ("{", "}"), ("~", "")] {
            let text = frame.replace('§', &format!("{}b{}", open.repeat(10_000), close.repeat(10_000)));
            let result = reduce(&case(&[(name, text.as_bytes())]), 1, |text| text.find_iter(open).count() >= 1_000);
            assert!(text_of(&result).find_iter(open).count() < 1_100, "{name}: {open}");
        }
    }
}

#[test]
fn a_kernels_fault_stays_at_its_statement() {
    let source = "__global__ void k(int *a, int *b) {\n  a[a[2] + 1] += 7 * b[3];\n  b[9] = 0;\n}\n";
    // Either write faults, and the sanitizer sees only the first.
    let judge = |text: &[u8]| {
        let Some(line) = text.lines().position(|line| line.contains_str("+= 7") || line.contains_str("b[9]")) else {
            return crash_if(false);
        };
        let report = "========= Invalid __global__ write of size 4 bytes\n=========     at k(int *)+0x70 in a.cu";
        (Verdict::SameCrash, format!("{report}:{}\n", line + 1))
    };
    let (start, (_, output)) = (case(&[("a.cu", source.as_bytes())]), judge(source.as_bytes()));
    let best =
        search(&Start::new(&start, output.as_bytes()), 0, &Toy::new(1, judge), &Cancel::default(), &|_, _| {}).best;
    let result = String::from_utf8(text_of(&best)).unwrap();
    assert!(result.contains("+= 7") && !result.contains("[9]"), "{result}");
}

#[test]
fn successes_that_do_not_hold_together_are_undone_on_many_slots() {
    // One of each pair is needed, so the deletions of both succeed side by side and fail once merged.
    let source = String::from_iter((0..12).map(|pair| format!("left{pair}\nright{pair}\n")));
    let has_one_of_each = |text: &[u8]| {
        let has = |word: String| text.lines().any(|line| line.trim() == word.as_bytes());
        (0..12).all(|pair| has(format!("left{pair}")) || has(format!("right{pair}")))
    };
    let result = reduce(&case(&[("a.txt", source.as_bytes())]), 16, has_one_of_each);
    assert_eq!(count_tokens(&text_of(&result)), 12);
}
