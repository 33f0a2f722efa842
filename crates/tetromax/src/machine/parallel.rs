//! A parallel map whose result does not depend on the threads.

use std::sync::Mutex;

use super::threads::{lock, on_threads};

/// Applies `job` to every item, and gives the results in the order of the items. There is a thread
/// for each of the `scratches`, which must not be empty, and which a result must not depend on.
pub(crate) fn map_in_order<S: Send, T: Send, R: Send>(
    scratches: &mut [S],
    items: Vec<T>,
    job: impl Fn(&mut S, T) -> R + Sync,
) -> Vec<R> {
    let threads = scratches.len().min(items.len());
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    let scratches = Mutex::new(scratches.iter_mut());
    let queue = Mutex::new(items.into_iter().zip(&mut results));
    let next = || lock(&queue).next();
    on_threads(threads, &|| {
        let scratch = lock(&scratches).next().expect("there is a scratch for each thread");
        while let Some((item, result)) = next() {
            *result = Some(job(scratch, item));
        }
    });
    results.into_iter().flatten().collect()
}
