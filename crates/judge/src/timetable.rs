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

/// The tests in batches that run side by side, each with the time after which it is too late to start
/// it. A program that falls behind skips boards until it has caught up, so those that it does run are
/// of every kind. It never skips a sample, nor the board that is made to take longest.
pub fn batches(tests: &TestSet, time: Duration) -> Vec<Vec<(&Test, Duration)>> {
    let mut small = spread(tests.small().collect(), SMALL_SHARE, time);
    let mut large = spread(tests.large().collect(), LARGE_SHARE, time);
    if let Some((_, latest)) = large.iter_mut().rfind(|(test, _)| test.family == Family::Large) {
        *latest = Duration::MAX;
    }
    // The samples run alone, so that a program that hangs costs one wait, and so do the large
    // boards, so that they do not slow each other down.
    let samples = small.extract_if(.., |(test, _)| test.family == Family::Sample);
    let mut batches = Vec::from_iter(samples.map(|(test, _)| vec![(test, Duration::MAX)]));
    batches.push(small);
    batches.extend(large.into_iter().map(|slot| vec![slot]));
    batches
}

fn spread(tests: Vec<&Test>, share: Range<f64>, time: Duration) -> Vec<(&Test, Duration)> {
    let step = (share.end - share.start) / tests.len() as f64;
    tests.into_iter().zip((1..).map(|n| time.mul_f64(share.start + step * f64::from(n)))).collect()
}
