//! Independent runs, spread over the slots.

use std::sync::Mutex;
use std::thread::ScopedJoinHandle;

/// `work(slot, item)` for each item. The results keep the items' order.
pub fn on_slots<T: Sync, R: Send>(slots: usize, items: &[T], work: impl Fn(usize, &T) -> R + Sync) -> Vec<R> {
    let queue = Mutex::new(items.iter().enumerate());
    let next = || queue.lock().expect("no holder panics").next();
    let drain = |slot| std::iter::from_fn(next).map(|(index, item)| (index, work(slot, item))).collect::<Vec<_>>();
    let mut results = std::thread::scope(|scope| {
        let helpers: Vec<_> = (1..slots.min(items.len())).map(|slot| scope.spawn(move || drain(slot))).collect();
        let mut results = drain(0);
        for helper in helpers {
            results.extend(finish(helper));
        }
        results
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

pub fn both<A, B: Send>(a: impl FnOnce() -> A, b: impl FnOnce() -> B + Send) -> (A, B) {
    std::thread::scope(|scope| {
        let b = scope.spawn(b);
        (a(), finish(b))
    })
}

pub fn finish<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
