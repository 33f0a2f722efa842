//! The time that a check may take, and how the boards share it.

use std::ops::Range;
use std::time::Duration;

use super::boards::{Family, Test, TestSet};

/// About as long as anyone waits for a verdict.
pub const TIME_FOR_A_CHECK: Duration = Duration::from_secs(120);

/// The parts of the time over which the small and the large boards are spread. The head start lets a
/// quick program make up for a few slow runs, and the five largest boards get 8 s each.
const SMALL_SHARE: Range<f64> = 1.0 / 6.0..2.0 / 3.0;
const LARGE_SHARE: Range<f64> = 2.0 / 3.0..1.0;

/// Each test, with the time after which it is too late to start it. A program that falls behind skips
/// boards until it has caught up, so those that it does run are of every kind. It never skips a
/// sample, nor the board that is made to take longest.
pub fn of(tests: &TestSet, time: Duration) -> Vec<(&Test, Duration)> {
    let (small, large) = (Vec::from_iter(tests.small()), Vec::from_iter(tests.large()));
    let hardest = large.iter().rposition(|test| test.family == Family::Large);
    let mut slots = Vec::new();
    for (stage, share) in [(small, SMALL_SHARE), (large, LARGE_SHARE)] {
        let step = (share.end - share.start) / stage.len() as f64;
        for (number, test) in stage.into_iter().enumerate() {
            let is_hardest = test.family.is_large() && Some(number) == hardest;
            let is_essential = is_hardest || test.family == Family::Sample;
            let latest = time.mul_f64(share.start + step * number as f64);
            slots.push((test, if is_essential { Duration::MAX } else { latest }));
        }
    }
    slots
}
