//! Ways to select several placements from what an engine finds.

mod cover;
pub(crate) mod in_turn;
mod joint;
mod margin;

pub(crate) use in_turn::ShortList;

use crate::compact::Compact;
use crate::disc::{Disc, Ground, reach};
use crate::engine::{Doubt, Engine, Found, Job, Mass, Terrain, Zones};
use crate::grid::{Cell, Grid};
use crate::message::Result;
use crate::number::{Amount, Value};
use crate::piece::{Clearance, Placement, Region, Shape, Window};
use crate::scan::Scan;
use crate::search::Search;
use crate::textbook::Method;

/// A piece in cells, with the engine that finds its best placements.
pub(crate) enum Finder {
    Scan(Scan),
    Search(Search),
    Compact(Compact),
    Textbook(Method),
    Disc(Disc),
}

/// How placements are selected.
pub(crate) enum Selection {
    /// The best distinct placements, even if they share cells.
    Overlapping(Finder),
    /// The best, then the best that keeps clear of it, and so on.
    InTurn(Finder),
    /// Those with the best total, each clear of the others.
    Joint(Scan),
    /// The same for a disc that may hang over the grid's edge, or whose centres are given.
    JointDiscs(Shape),
    /// The discs whose union has the best sum.
    Cover(Disc),
    /// The smallest disc that holds an amount.
    Reach(Ground, Amount),
}

#[derive(Debug, Default)]
pub(crate) struct Selected {
    /// Best first.
    pub placements: Vec<Placement>,
    /// If the selection is not proven: a limit on the best sum, or on the total of a joint choice.
    pub bound: Option<Value>,
    pub doubt: Doubt,
    /// How many placements, from the first, are proven.
    pub proven: usize,
    /// The radius, if that was to be found.
    pub radius: Option<f64>,
    /// The grid's sum, if the answer is a share of it.
    pub grid_sum: Option<Value>,
}

impl From<Found> for Selected {
    fn from(Found { placements, bound, doubt }: Found) -> Self {
        let proven = match (placements.first(), bound) {
            (Some(best), Some(bound)) => usize::from(best.sum() == bound),
            _ => placements.len(),
        };
        Self { placements, bound, doubt, proven, ..Self::default() }
    }
}

impl Finder {
    fn engine(&self) -> &dyn Engine {
        match self {
            Self::Scan(scan) => scan,
            Self::Search(search) => search,
            Self::Compact(compact) => compact,
            Self::Textbook(method) => method,
            Self::Disc(disc) => disc,
        }
    }

    /// The best distinct placements, as many as the job keeps.
    pub fn find(&self, terrain: Terrain<'_>, job: Job<'_>) -> Result<Selected> {
        on_grid(terrain, job, self.is_disc(), |grid, _, job| {
            self.engine().find(grid, job).map(Selected::from)
        })
    }

    fn is_disc(&self) -> bool {
        matches!(self, Self::Disc(_))
    }
}

impl Selection {
    /// What finds placements one at a time, unless the selection does that itself.
    pub fn finder(&self) -> Option<&Finder> {
        match self {
            Self::Overlapping(finder) | Self::InTurn(finder) => Some(finder),
            _ => None,
        }
    }

    /// Selects as many placements as the job keeps.
    pub fn select(
        &self,
        terrain: Terrain<'_>,
        clearance: &Clearance,
        job: Job<'_>,
    ) -> Result<Selected> {
        let mass = || {
            let zones =
                &Zones { barred: Region::new(terrain.grid.size(), []), ..terrain.zones.clone() };
            Terrain { zones, ..terrain }.as_grid(terrain.window(), |grid| Mass::of(grid, job))
        };
        match self {
            Self::Overlapping(finder) => finder.find(terrain, job),
            Self::InTurn(finder) => on_grid(terrain, job, finder.is_disc(), |grid, window, job| {
                in_turn::on_grid(finder.engine(), grid, window, clearance, job)
            }),
            Self::Joint(scan) => on_grid(terrain, job, false, |grid, _, job| {
                joint::select(scan, grid, clearance.apart, job)
            }),
            Self::JointDiscs(disc) => on_grid(terrain, job, true, |grid, _, job| {
                margin::select(disc, terrain.overhang, grid, clearance.apart, job)
            }),
            Self::Cover(disc) => {
                let grid_sum = Some(mass()?.value());
                let mut zones = terrain.zones.clone();
                zones.void.add(terrain.zones.covered.runs());
                let terrain = Terrain { zones: &zones, ..terrain };
                let cover =
                    on_grid(terrain, job, true, |grid, _, job| cover::select(disc, grid, job))?;
                Ok(Selected { grid_sum, ..cover })
            }
            Self::Reach(ground, amount) => on_grid(terrain, job, true, |grid, _, job| {
                let mass = mass()?;
                let need = match *amount {
                    Amount::Sum(sum) => mass.scale.at_least(sum),
                    Amount::Percent(percent) => mass.percent(percent),
                };
                let (found, radius) = reach::smallest(ground, grid, (mass.scale, need), job)?;
                let proven = usize::from(found.bound.is_none());
                Ok(Selected { radius, proven, grid_sum: Some(mass.value()), ..found.into() })
            }),
        }
    }
}

impl Selected {
    /// With what each placement covers of the cells as the user gave them.
    pub fn inspected(mut self, terrain: Terrain<'_>) -> Self {
        for placement in &mut self.placements {
            placement.inspect(terrain.grid, &terrain.zones.void);
        }
        self
    }

    /// Selects in a window of the grid whose first cell lies at `corner`, and speaks of the grid.
    pub fn from_window(selected: Result<Self>, corner: Cell) -> Result<Self> {
        let moved = |(row, col): Cell| (row + corner.0, col + corner.1);
        let selected = selected.map_err(|error| error.relocated(moved))?;
        let placements = selected.placements.into_iter().map(|found| found.moved(corner));
        Ok(Self { placements: placements.collect(), ..selected })
    }
}

/// Selects on the terrain as a plain grid, cut down to where pieces can lie.
fn on_grid(
    terrain: Terrain<'_>,
    job: Job<'_>,
    is_disc: bool,
    select: impl FnOnce(&Grid<'_>, Window, Job<'_>) -> Result<Selected>,
) -> Result<Selected> {
    let window = if is_disc { Window::all(terrain.grid.size()) } else { terrain.window() };
    let centres =
        if is_disc { terrain.centres(&Region::of(terrain.grid, f64::is_nan)) } else { None };
    let job = Job { centres: centres.as_ref(), ..job };
    Selected::from_window(terrain.as_grid(window, |grid| select(grid, window, job)), window.corner)
}
