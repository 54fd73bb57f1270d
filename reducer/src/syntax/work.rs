//! Counts the looks at tokens on this thread, so that tests can measure work without a clock.

use std::cell::Cell;

thread_local!(static LOOKS: Cell<usize> = const { Cell::new(0) });

pub fn look() {
    LOOKS.set(LOOKS.get() + 1);
}

pub fn of(work: impl FnOnce()) -> usize {
    let before = LOOKS.get();
    work();
    LOOKS.get() - before
}
