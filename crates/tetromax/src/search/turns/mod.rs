//! What a worker may do. Each turn on a task gives tasks that together hold all its better pieces.

mod listing;
mod pivots;
mod roots;
mod scout;
mod split;
mod tighten;

pub(super) use listing::{block_side, list_block, tree_bound, trial_work};

use super::halt::Haltable;
use super::task::Task;
use super::window::Window;
use super::worker::Worker;

/// Takes the turn that is due.
pub(super) fn advance<const D: usize>(
    worker: &mut Worker<'_, D>,
    task: Task,
) -> Haltable<Vec<Task>> {
    if !task.is_tight {
        tighten::tighten(worker, task)
    } else if task.is_rooted() {
        split::split(worker, task)
    } else {
        roots::take_roots(worker, task)
    }
}

/// Takes the first turn on the pieces within a window, which weigh at most `bound`.
pub(super) fn open<const D: usize>(
    worker: &mut Worker<'_, D>,
    window: &Window,
    bound: i64,
) -> Haltable<Vec<Task>> {
    let (problem, best) = (worker.problem, worker.known.best_weight);
    let rise = ((bound - best).max(0) / 2).min((problem.tuning.first_rise * best as f64) as i64);
    let price = worker.known.clearing_price.unwrap_or((best + rise) / problem.size as i64);
    let sites = window.sites(problem.grid, &mut worker.clock)?;
    tighten::tighten(worker, Task::new(problem, sites, bound, price)?)
}
