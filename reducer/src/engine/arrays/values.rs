//! When two arrays that differ still show the same bug.

use crate::passes::replay::arrays::{Pair, Values};

/// A value may drift by this share of the tolerance, so that no drift makes a mismatch by itself.
const SHARE_OF_TOLERANCE: f64 = 0.25;
/// It may drift by no more than this share of the largest difference either.
const SHARE_OF_GAP: f64 = 0.01;
/// With other inputs, the relative difference may be this many times larger or smaller.
const MOST_CHANGE: f64 = 10.0;
/// A difference of this many tolerances is not rounding.
const CLEAR: f64 = 10.0;

/// Whether `new` has the numbers of `old`, or the first of them.
pub fn are_kept(old: &Values, new: &Values) -> bool {
    let is_near = |old_number: Option<f64>, new_number: Option<f64>| match old_number.zip(new_number) {
        Some((a, b)) => {
            let slack = (old.atol + old.rtol * a.abs()) * SHARE_OF_TOLERANCE;
            (a - b).abs() <= slack.min(old.gap.unwrap_or(f64::MAX) * SHARE_OF_GAP)
        }
        None => old_number == new_number,
    };
    let start_alike = |a: &[Pair], b: &[Pair]| a.iter().flatten().zip(b.iter().flatten()).all(|(a, b)| is_near(*a, *b));
    let has_extent = match new.size.cmp(&old.size) {
        std::cmp::Ordering::Equal => old.wrong.abs_diff(new.wrong) <= old.wrong / 50,
        std::cmp::Ordering::Less => is_telling(new),
        std::cmp::Ordering::Greater => false,
    };
    old.rules == new.rules
        && has_extent
        && start_alike(&old.samples, &new.samples)
        && start_alike(&old.first_wrong, &new.first_wrong)
}

/// Whether each side has a number that other code would hardly give by chance, unlike 0 or 0.5.
pub fn is_telling(values: &Values) -> bool {
    let pairs = || values.samples.iter().chain(&values.first_wrong);
    (0..2).all(|side| pairs().filter_map(|pair| pair[side]).any(|number| (number * 16.0).fract() != 0.0))
}

/// Whether both sides of `new` have other numbers than those of `old`.
pub fn both_differ(old: &Values, new: &Values) -> bool {
    let differs = |side: usize| old.samples.iter().zip(&new.samples).any(|(a, b)| a[side] != b[side]);
    differs(0) && differs(1)
}

/// Whether `new` is wrong in hardly more places than `old`, and as clearly as the user's `original`.
pub fn is_as_wrong(original: &Values, old: &Values, new: &Values) -> bool {
    let share = |it: &Values| it.wrong as f64 / it.size as f64;
    let excess = |it: &Values| it.gap.map_or(f64::MAX, |gap| gap / (it.atol + it.rtol * it.scale));
    old.rules == new.rules && share(new) <= share(old) * 2.0 && excess(new) >= CLEAR.min(excess(original) / 2.0)
}

/// Whether `new`, from other inputs, is also wrong by about as much as `old`.
pub fn are_alike(original: &Values, old: &Values, new: &Values) -> bool {
    let error = |it: &Values| Some(it.gap? / it.scale.max(f64::MIN_POSITIVE));
    let has_like_error = match error(old).zip(error(new)) {
        Some((a, b)) => a.max(b) <= a.min(b) * MOST_CHANGE,
        None => old.gap.is_none() && new.gap.is_none(),
    };
    has_like_error && is_as_wrong(original, old, new)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(pairs: &[[f64; 2]]) -> Values {
        let gap = |[a, b]: &[f64; 2]| (a - b).abs();
        let wrong = Vec::from_iter(pairs.iter().filter(|pair| gap(pair) > 1e-3).map(|pair| pair.map(Some)));
        Values {
            rules: String::new(),
            rtol: 0.0,
            atol: 1e-3,
            size: pairs.len(),
            wrong: wrong.len(),
            gap: pairs.iter().map(gap).reduce(f64::max),
            scale: pairs.iter().map(|pair| pair[1].abs()).fold(0.0, f64::max),
            samples: pairs.iter().map(|pair| pair.map(Some)).collect(),
            first_wrong: wrong,
        }
    }

    #[test]
    fn values_may_drift_a_little_and_lose_their_end() {
        let old = values(&[[0.0, 0.3], [0.7, 0.9], [0.1, 0.1]]);
        let keeps = |pairs: &[[f64; 2]]| are_kept(&old, &values(pairs));
        assert!(keeps(&[[0.0, 0.3], [0.7001, 0.9], [0.1, 0.1]]) && keeps(&[[0.0, 0.3], [0.7, 0.9]]));
        assert!(!keeps(&[[0.0, 0.3], [0.701, 0.9], [0.1, 0.1]]) && !keeps(&[[0.7, 0.9]]));
        assert!(!keeps(&[[0.0, 0.3]]), "any code gives a zero");
        assert!(!are_kept(&old, &Values { rules: "other".into(), ..old.clone() }));
    }

    #[test]
    fn other_inputs_must_leave_a_like_mismatch() {
        let old = values(&[[1.0, 1.0], [1.0, 1.0], [1.0, 1.0], [0.95, 1.0]]);
        let is_alike = |pairs: &[[f64; 2]]| are_alike(&old, &old, &values(pairs));
        assert!(is_alike(&[[2.0, 2.0], [2.0, 2.0], [2.0, 2.0], [1.8, 2.0]]));
        assert!(!is_alike(&[[1.8, 2.0]; 4]), "it has spread");
        assert!(!is_alike(&[[2.0, 2.0], [2.0, 2.0], [2.0, 2.0], [-2.0, 2.0]]), "it has grown");
        assert!(!is_alike(&[[0.1, 0.1], [0.1, 0.1], [0.1, 0.1], [0.098, 0.1]]), "it is near the tolerance");
    }
}
