//! Changes that both sides of a comparison share. They give it other values, so the search cannot make them.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::values::{are_alike, are_kept, both_differ, is_as_wrong};
use crate::case::Case;
use crate::engine::parallel::on_slots;
use crate::engine::session::Session;
use crate::passes::replay::arrays::{Change, Kind, Move, Order, Record, Values, changed, record, watched};
use crate::run::WarmRun;
use crate::search::PassStats;

const MOST_RUNS: u64 = 200;

pub struct Leap<'a> {
    pub session: &'a Session<'a>,
    pub runner: &'a WarmRun<'a>,
    pub original: &'a Values,
    pub time_for_ends: Duration,
    pub runs: AtomicU64,
}

struct State {
    case: Case,
    record: Record,
    /// What the case gives when one seed is changed, for each seed.
    reseeded: OnceLock<Vec<Option<Record>>>,
}

impl Leap<'_> {
    /// Makes all the moves that hold, and gives each input its own seed if this `is_first`. `None` if none does.
    pub fn from(&self, start: &Case, is_first: bool, passes: &mut Vec<PassStats>) -> Option<(Case, Values)> {
        let began = Instant::now();
        let mut state = self.watch(0, start.clone(), Order::Moves)?;
        let mut successes = self.take(&mut state, |kind| is_first && kind == Kind::Seeding, 1);
        loop {
            successes += self.take(&mut state, |kind| !matches!(kind, Kind::Seeding | Kind::SpareSeed), usize::MAX);
            let Some(mut ends) = self.watch(0, state.case.clone(), Order::Ends(self.time_for_ends)) else { break };
            if self.take(&mut ends, |kind| kind == Kind::End, 1) == 0 {
                break;
            }
            (state, successes) = (ends, successes + 1);
        }
        // Without its own seed, an input can no longer go by itself. So the seeds go last.
        if successes == 0 {
            successes = self.take(&mut state, |kind| kind == Kind::SpareSeed, usize::MAX);
        }
        let (runs, seconds) = (self.runs.load(Ordering::Relaxed), began.elapsed().as_secs_f64());
        passes.push(PassStats { name: "both-sides".into(), runs, successes, seconds, ..PassStats::default() });
        (successes > 0).then_some((state.case, state.record.values))
    }

    /// Returns how many moves it made.
    fn take(&self, state: &mut State, is_wanted: impl Fn(Kind) -> bool, most: usize) -> u64 {
        let (mut tried, mut taken, mut last) = (FxHashSet::default(), Vec::new(), None);
        while taken.len() < most && self.runs.load(Ordering::Relaxed) < MOST_RUNS {
            // Zeros that no constant input has caused may be the bug.
            let zeros = state.record.moves.iter().filter(|it| it.kind == Kind::Vanished);
            tried.extend(
                zeros.filter(|_| !matches!(last, Some(Kind::Constant | Kind::Vanished))).map(|it| it.label.clone()),
            );
            let due = state.record.moves.iter().filter(|it| is_wanted(it.kind) && !tried.contains(&it.label));
            let some = Vec::from_iter(due.take(self.session.pool.slots()).cloned());
            if some.is_empty() || self.session.stop.is_requested() {
                break;
            }
            let results = on_slots(some.len(), &some, |slot, it| self.after(slot, state, it));
            for (it, result) in some.into_iter().zip(results) {
                // One that keeps the values has used up its text, and the same text elsewhere may go too.
                tried.extend((result.is_none() || it.kind != Kind::Same).then_some(it.label));
                if let Some(next) = result {
                    (*state, last) = (next, Some(it.kind));
                    taken.push(it.kind);
                    break;
                }
            }
        }
        taken.len() as u64
    }

    /// The state after a move, if that holds.
    fn after(&self, slot: usize, old: &State, it: &Move) -> Option<State> {
        let new = self.watch(slot, changed(&old.case, &it.changes)?, Order::Moves)?;
        let (before, after) = (&old.record.values, &new.record.values);
        let reseeded =
            |seeds: &[Change]| Some(self.watch(slot, changed(&new.case, seeds)?, Order::Values)?.record.values);
        let holds = match it.kind {
            Kind::Same | Kind::Vanished => are_kept(before, after),
            // The later stages may have made the error any smaller.
            Kind::End => is_as_wrong(self.original, before, after),
            _ if !are_alike(self.original, before, after) => false,
            Kind::Seeding => true,
            // Without a seed the values would not come again.
            Kind::SpareSeed => reseeded(&[]).is_some_and(|again| are_kept(after, &again)),
            // With no random input left, much other code would give the same values.
            Kind::Constant => reseeded(&new.record.seeds).is_some_and(|other| both_differ(after, &other)),
            // Code may rely on how the value was made from an input, so all such inputs must be out of use now.
            Kind::Cut => {
                let seeds = self.seeds_behind(slot, old, it.site);
                let moved = changed(&old.case, &[&seeds[..], &it.changes].concat())?;
                !seeds.is_empty() && are_kept(after, &self.watch(slot, moved, Order::Values)?.record.values)
            }
        };
        holds.then_some(new)
    }

    /// The changes of those seeds that the value of `site` may depend on.
    fn seeds_behind(&self, slot: usize, state: &State, site: usize) -> Vec<Change> {
        let State { case, record, reseeded } = state;
        let reseed = |seed| Some(self.watch(slot, changed(case, std::slice::from_ref(seed))?, Order::Moves)?.record);
        let others = reseeded.get_or_init(|| record.seeds.iter().map(reseed).collect());
        let matters =
            |other: &Option<Record>| other.as_ref().is_none_or(|it| it.sums.get(&site) != record.sums.get(&site));
        record.seeds.iter().zip(others).filter(|(_, other)| matters(other)).map(|(seed, _)| seed.clone()).collect()
    }

    /// `None` unless the arrays differ.
    fn watch(&self, slot: usize, case: Case, order: Order) -> Option<State> {
        self.runs.fetch_add(1, Ordering::Relaxed);
        let outcome = self.runner.run(slot, &watched(&case, order)?, &|| self.session.stop.is_requested()).ok()?;
        Some(State { record: record(&outcome.output)?, case, reseeded: OnceLock::new() })
    }
}
