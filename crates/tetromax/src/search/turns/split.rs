//! Splits a rooted task in two: the pieces that touch a pivot's group, and those that avoid it.
//!
//! The group is the pivot's terminal, since to forbid one cell of it would change little. Where
//! there are several pivots, both sides of each are tried by one ascent, and the best is taken.

use super::tighten::tighten;
use crate::search::halt::Haltable;
use crate::search::region::{Constraint, Region, Site};
use crate::search::task::Task;
use crate::search::worker::Worker;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    With,
    Without,
}

enum Choice {
    Pivot(usize),
    /// The trials have ruled out one side of some pivots, so the task is tightened again instead.
    Decided,
    /// They have ruled out both sides of one.
    Hopeless,
}

pub(super) fn split<const D: usize>(
    worker: &mut Worker<'_, D>,
    mut task: Task,
) -> Haltable<Vec<Task>> {
    let Some(mut region) = worker.load(std::mem::take(&mut task.sites))? else {
        return Ok(Vec::new());
    };
    let price = task.prices.best();
    let parts = match choose(worker, &task, &mut region)? {
        Choice::Hopeless => Vec::new(),
        Choice::Decided => vec![region.sites],
        Choice::Pivot(pivot) => {
            let all_sites = region.sites.clone();
            take_side(&mut region, pivot, Side::Without, price, worker.needed());
            let without = std::mem::replace(&mut region.sites, all_sites);
            take_side(&mut region, pivot, Side::With, price, worker.needed());
            vec![without, region.sites]
        }
    };
    let mut tasks = Vec::new();
    for sites in parts {
        tasks.extend(tighten(worker, Task::new(worker.problem, sites, task.bound, price))?);
    }
    Ok(tasks)
}

fn choose<const D: usize>(
    worker: &mut Worker<'_, D>,
    task: &Task,
    region: &mut Region<D>,
) -> Haltable<Choice> {
    let is_open = |site: &Site| matches!(site.constraint, Constraint::Free | Constraint::Touch);
    let nodes = task.pivots.iter().filter_map(|&cell| region.node_of(cell));
    let pivots: Vec<usize> = nodes.filter(|&node| is_open(&region.sites[node])).collect();
    if pivots.len() < 2 {
        // Failing all else, the heaviest open node changes the most, whichever way it is decided.
        let open = region.nodes().filter(|&node| is_open(&region.sites[node]));
        let pivot =
            pivots.first().copied().or_else(|| open.max_by_key(|&node| region.weights[node]));
        return Ok(Choice::Pivot(pivot.expect("a region holds fewer nodes than it has")));
    }

    let (price, needed) = (task.prices.best(), worker.needed());
    let slack = (task.prices.lowest_bound() - needed).max(0) as f64 + 1.0;
    let least_gain = worker.problem.tuning.least_gain;
    let gain = |bound: i64| (1.0 - (bound - needed) as f64 / slack).clamp(0.0, 1.0);
    let (mut best, mut best_score, mut is_decided) = (pivots[0], 0.0, false);
    for pivot in pivots {
        if !is_open(&region.sites[pivot]) {
            continue;
        }
        let with = try_side(worker, region, pivot, Side::With, price)?;
        let without = try_side(worker, region, pivot, Side::Without, price)?;
        let only_side = match (with >= needed, without >= needed) {
            (false, false) => return Ok(Choice::Hopeless),
            (true, false) => Side::With,
            (false, true) => Side::Without,
            (true, true) => {
                let score = (least_gain + gain(with)) * (least_gain + gain(without));
                region.sites[pivot].pseudocost = (score * f64::from(u16::MAX / 2)) as u16 + 1;
                if score > best_score {
                    (best, best_score) = (pivot, score);
                }
                continue;
            }
        };
        take_side(region, pivot, only_side, price, needed);
        is_decided = true;
    }
    Ok(if is_decided { Choice::Decided } else { Choice::Pivot(best) })
}

/// The bound on one side of a pivot. The region is left as it was.
fn try_side<const D: usize>(
    worker: &mut Worker<'_, D>,
    region: &mut Region<D>,
    pivot: usize,
    side: Side,
    price: i64,
) -> Haltable<i64> {
    let all_sites = region.sites.clone();
    take_side(region, pivot, side, price, worker.needed());
    let bound = worker.ascend(region, price, None)?;
    region.sites = all_sites;
    Ok(bound)
}

/// Sets the constraints for one side of a pivot, and gives its group: the hopeful nodes above `price`
/// that are joined to it.
pub(super) fn take_side<const D: usize>(
    region: &mut Region<D>,
    pivot: usize,
    side: Side,
    price: i64,
    needed: i64,
) -> Vec<u32> {
    let mut group = vec![pivot as u32];
    if region.sites[pivot].constraint == Constraint::Free && region.weights[pivot] > price {
        let admit = |site: &Site, weight: i64| weight > price && site.ceiling >= needed;
        group = region.spread(pivot, Constraint::Avoid, admit);
        // Two groups that meet would count as one.
        let mut around = group.iter().flat_map(|&node| region.neighbours(node as usize));
        if around.any(|next| region.sites[next].constraint == Constraint::Touch) {
            for node in group.drain(1..) {
                region.sites[node as usize].constraint = Constraint::Free;
            }
        }
    }
    match side {
        Side::Without => region.decide(pivot, Constraint::Avoid),
        Side::With if group.len() == 1 => region.decide(pivot, Constraint::Hold),
        Side::With => {
            for &node in &group {
                region.sites[node as usize].constraint = Constraint::Touch;
            }
        }
    }
    group
}
