//! A parallel map whose result does not depend on the threads.

use std::sync::{Mutex, PoisonError};
use std::thread;

/// Applies `job` to every item, and gives the results in the order of the items. There is a thread
/// for each of the `scratches`, which must not be empty, and which a result must not depend on.
pub(crate) fn map_in_order<S: Send, T: Send, R: Send>(
    scratches: &mut [S],
    items: Vec<T>,
    job: impl Fn(&mut S, T) -> R + Sync,
) -> Vec<R> {
    let helper_count = items.len().saturating_sub(1);
    let queue = Mutex::new(items.into_iter().enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = |scratch: &mut S| {
        let mut done = Vec::new();
        while let Some((number, item)) = next() {
            done.push((number, job(scratch, item)));
        }
        done
    };
    let (own, others) = scratches.split_first_mut().expect("there is a scratch");
    let mut results = thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let helpers: Vec<_> = others
            .iter_mut()
            .take(helper_count)
            .filter_map(|scratch| thread::Builder::new().spawn_scoped(scope, || work(scratch)).ok())
            .collect();
        let mut results = work(own);
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|&(number, _)| number);
    results.into_iter().map(|(_, result)| result).collect()
}
