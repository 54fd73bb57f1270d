//! When two answers differ in a way that counts. A large difference must not shrink into rounding noise.

use crate::outcome::Answer;

/// A relative difference of this much is never rounding.
const CLEAR_GAP: f64 = 0.01;
/// How much smaller than the original's a difference may become.
const MOST_SHRINKING: f64 = 10.0;
/// About a hundred times the precision of a `float`.
const ROUNDING: f64 = 1e-5;

#[derive(Clone, Copy)]
pub struct Difference {
    /// How far apart the original's answers are, if they differ only in floating-point numbers.
    gap: Option<f64>,
    /// For each of the two, whether it then has a NaN or an infinity where the other has not.
    unbounded: [bool; 2],
}

impl Difference {
    pub fn between(expected: &Answer, actual: &Answer) -> Self {
        Self { gap: gap(expected, actual), unbounded: unbounded(expected, actual) }
    }

    /// The gap, if it is as small as another order of operations could make it.
    pub fn as_rounding(self) -> Option<f64> {
        self.gap.filter(|gap| *gap < ROUNDING)
    }

    pub fn shows_in(self, expected: &Answer, actual: &Answer) -> bool {
        // A comparison could turn any rounding into another text.
        let is_alike = gap(expected, actual).is_some() && unbounded(expected, actual) == self.unbounded;
        !self.is_absent_from(expected, actual) && (self.gap.is_none() || is_alike)
    }

    pub fn is_absent_from(self, expected: &Answer, other: &Answer) -> bool {
        let least = self.gap.map_or(CLEAR_GAP, |gap| CLEAR_GAP.min(gap / MOST_SHRINKING));
        expected == other || gap(expected, other).is_some_and(|gap| gap < least)
    }
}

/// The largest difference between two numbers, relative to them if they are above one.
fn gap(one: &Answer, other: &Answer) -> Option<f64> {
    let of_pair = |[a, b]: [f64; 2]| match (a - b).abs() / a.abs().max(b.abs()).max(1.0) {
        gap if gap.is_nan() && !(a.is_nan() && b.is_nan()) => f64::INFINITY,
        gap => gap.max(0.0),
    };
    unequal_numbers(one, other)?.into_iter().map(of_pair).reduce(f64::max)
}

fn unbounded(one: &Answer, other: &Answer) -> [bool; 2] {
    let pairs = unequal_numbers(one, other).unwrap_or_default();
    [0, 1].map(|side| pairs.iter().any(|pair| !pair[side].is_finite() && pair[1 - side].is_finite()))
}

/// `None` if the answers differ in their status, their text or a whole number.
fn unequal_numbers(one: &Answer, other: &Answer) -> Option<Vec<[f64; 2]>> {
    let number = regex::regex!(r"(?i)[-+]?(?:\d+\.?\d*(?:e[-+]?\d+)?|\bnan\b|\binf\b)");
    let text = |answer: &Answer| number.replace_all(&answer.output, "#").replace(' ', "");
    if one.status != other.status || text(one) != text(other) {
        return None;
    }
    let pairs = number.find_iter(&one.output).zip(number.find_iter(&other.output));
    let values = |pair: [&str; 2]| {
        pair.iter().find(|text| text.contains(|letter: char| letter == '.' || letter.is_alphabetic()))?;
        Some([pair[0].parse().ok()?, pair[1].parse().ok()?])
    };
    pairs.map(|(a, b)| [a.as_str(), b.as_str()]).filter(|[a, b]| a != b).map(values).collect()
}

#[test]
fn a_difference_may_not_shrink_into_rounding() {
    let answer = |output: &str| Answer { status: 0, output: output.into() };
    let shows = |original: [&str; 2], candidate: [&str; 2]| {
        let [original, candidate] = [original, candidate].map(|pair| pair.map(answer));
        Difference::between(&original[0], &original[1]).shows_in(&candidate[0], &candidate[1])
    };
    let large = ["sum 1.50", "sum 7.25"];
    assert!(shows(large, ["[ 1., 2.]", "[1.5, 2.]"]) && !shows(large, ["1.0", "nan"]));
    let lost = ["2.5", "nan"];
    assert!(shows(lost, ["1.0", "-nan"]) && !shows(lost, ["-nan", "1.0"]) && !shows(lost, large));
    assert!(!shows(large, ["0.3000001", "0.3"]) && !shows(large, ["1e-9", "0"]) && !shows(large, ["True", "False"]));
    assert!(!shows(large, ["nan", "-nan"]) && !shows(large, ["1.5", "1.5"]));
    assert!(shows(["1.0001", "1.0002"], ["2.0001", "2.0002"]));
    let whole = ["1000000001", "1000000002"];
    assert!(shows(whole, whole) && shows(whole, ["a", "b"]) && !shows(whole, ["0.3000001", "0.3"]));
}
