//! A search that is told to stop.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;
use std::time::Duration;

use bstr::ByteSlice;

use super::{Toy, crash_if, text_of};
use crate::oracle::Cancel;
use crate::passes::testing::case;
use crate::search::background::unless_stopped;

#[test]
fn a_computation_that_does_not_end_is_left_behind() {
    let (stop, (release, released)) = (Cancel::default(), channel::<()>());
    let inner = stop.clone();
    let work = move || {
        inner.request();
        released.recv().is_err()
    };
    assert_eq!(unless_stopped(|| stop.is_requested(), work), None);
    drop(release);
    assert_eq!(unless_stopped(|| false, || 7), Some(7));
}

#[test]
fn a_result_cut_short_is_tidy_even_with_no_time_for_another_run() {
    for (name, item) in [("a.c", "int f§() { return §; }\n\n\n"), ("a.py", "f§()\n\n\n"), ("a.td", "f§\n\n\n")] {
        let items = (0..30).map(|n| item.replace('§', &n.to_string()));
        let start = case(&[(name, format!("\n\n\n{}", String::from_iter(items)).as_bytes())]);
        for last_run in [6, 12] {
            let (stop, runs) = (Cancel::default(), AtomicUsize::new(0));
            let judge = |text: &[u8]| {
                if runs.fetch_add(1, Ordering::Relaxed) + 1 == last_run {
                    stop.request();
                }
                crash_if(text.contains_str("f13") && text.contains_str("f27"))
            };
            let toy = Toy { elapsed: Duration::from_secs(5), ..Toy::new(1, judge) };
            let result = text_of(&toy.search(&start, 0, &stop).best);
            assert_eq!(runs.load(Ordering::Relaxed), last_run);
            assert!(!result.starts_with(b"\n") && !result.contains_str("\n\n\n"), "{:?}", result.as_bstr());
        }
    }
}
