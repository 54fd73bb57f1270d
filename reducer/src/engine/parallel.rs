//! Independent runs, spread over the slots.

use std::sync::Mutex;

/// `work(slot, item)` for each item. The results keep the items' order.
pub fn on_slots<T: Sync, R: Send>(
    slots: usize,
    items: &[T],
    work: impl Fn(usize, &T) -> R + Sync,
) -> Vec<R> {
    let queue = Mutex::new(items.iter().enumerate());
    let next = || queue.lock().expect("no holder panics").next();
    let drain = |slot| {
        std::iter::from_fn(next)
            .map(|(index, item)| (index, work(slot, item)))
            .collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        let helpers: Vec<_> = (1..slots.min(items.len()))
            .map(|slot| scope.spawn(move || drain(slot)))
            .collect();
        let mut results = drain(0);
        for helper in helpers {
            results.extend(
                helper
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            );
        }
        results
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
