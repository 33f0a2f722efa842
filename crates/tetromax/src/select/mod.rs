//! Ways to select several placements from what an engine finds.

mod cover;
pub(crate) mod in_turn;
mod joint;
mod margin;

pub(crate) use in_turn::ShortList;

use crate::compact::Compact;
use crate::disc::{Disc, Ground, Picker, reach};
use crate::engine::{Doubt, Engine, Found, Job, Mass, Terrain};
use crate::grid::{Cell, Grid};
use crate::machine::sort_by;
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
    /// The discs whose union has the best sum, or the fewest that hold an amount.
    Cover(Disc, Option<Amount>),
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
    /// For a cover: the sum that is covered already.
    pub before: Option<Value>,
    /// If no cover holds the amount: the most that one adds.
    pub coverable: Option<Value>,
    /// Whether the grid has missing cells, if the engine has looked.
    pub has_missing: Option<bool>,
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
    /// The best distinct placements, as many as the job keeps.
    pub fn find(&self, terrain: Terrain<'_>, job: Job<'_>) -> Result<Selected> {
        self.select(terrain, None, job)
    }

    /// In turn if there is a `clearance`.
    fn select(
        &self,
        terrain: Terrain<'_>,
        clearance: Option<&Clearance>,
        job: Job<'_>,
    ) -> Result<Selected> {
        let engine: &dyn Engine = match self {
            Self::Scan(scan) => scan,
            Self::Search(search) => search,
            Self::Compact(compact) => compact,
            Self::Textbook(method) => method,
            Self::Disc(disc) => {
                if let Some(shape) = disc.to_scan(terrain, job.goal) {
                    let mut selected =
                        Self::Scan(Scan(vec![shape])).select(terrain, clearance, job)?;
                    selected.placements.iter_mut().for_each(Placement::mark_centre);
                    return Ok(selected);
                }
                let mut picker = Picker::new(disc, terrain, job)?;
                let all = Window::all(terrain.grid.size());
                let selected = match clearance {
                    Some(clearance) => in_turn::select(all, clearance, job, &mut |lost, job| {
                        picker.next(lost, job)
                    })?,
                    None => picker.next(&[], job)?.into(),
                };
                return Ok(Selected { has_missing: Some(picker.has_missing), ..selected });
            }
        };
        on_grid(terrain, terrain.window(), |grid, window| match clearance {
            Some(clearance) => in_turn::on_grid(engine, grid, window, clearance, job),
            None => engine.find(grid, job).map(Selected::from),
        })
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
        match self {
            Self::Overlapping(finder) => finder.select(terrain, None, job),
            Self::InTurn(finder) => finder.select(terrain, Some(clearance), job),
            Self::Joint(scan) => on_grid(terrain, terrain.window(), |grid, _| {
                joint::select(scan, grid, clearance.apart, job)
            }),
            Self::JointDiscs(disc) => {
                let centres = terrain.centres(&Region::of(terrain.grid, f64::is_nan));
                let job = Job { centres: centres.as_ref(), ..job };
                on_grid(terrain, Window::all(terrain.grid.size()), |grid, _| {
                    margin::select(disc, terrain.overhang, grid, clearance.apart, job)
                })
            }
            Self::Cover(disc, amount) => cover::select(disc, *amount, terrain, job),
            Self::Reach(ground, amount) => {
                let mass = Mass::of(&Terrain { zones: &terrain.zones.unbarred(), ..terrain }, job)?;
                let (found, radius) = reach::smallest(ground, terrain, mass, *amount, job)?;
                let proven = usize::from(found.bound.is_none());
                Ok(Selected { radius, proven, grid_sum: Some(mass.value()), ..found.into() })
            }
        }
    }

    /// Exchanges rows and columns in its piece. Regions look the same either way.
    pub fn transpose(&mut self) {
        let (Self::Overlapping(finder) | Self::InTurn(finder)) = self else { return };
        match finder {
            Finder::Scan(scan) => {
                scan.0 = scan.0.iter().map(Shape::transposed).collect();
                sort_by(&mut scan.0, Ord::cmp);
            }
            Finder::Disc(disc) => disc.ground.transpose(),
            Finder::Search(_) | Finder::Compact(_) | Finder::Textbook(_) => {}
        }
    }

    /// Whether it is the number of discs that is to be least.
    pub fn counts_discs(&self) -> bool {
        matches!(self, Self::Cover(_, Some(_)))
    }

    /// The sphere, if it measures discs on that.
    pub fn round_ground(&self) -> Option<&Ground> {
        let ground = match (self, self.finder()) {
            (Self::Reach(ground, _), _) => ground,
            (Self::Cover(disc, _), _) | (_, Some(Finder::Disc(disc))) => &disc.ground,
            _ => return None,
        };
        (!ground.is_flat()).then_some(ground)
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

    /// From a selection on the grid with rows and columns exchanged.
    pub fn from_turned(selected: Result<Self>) -> Result<Self> {
        let selected = selected.map_err(|error| error.relocated(|(row, col)| (col, row)))?;
        Ok(Self {
            placements: selected.placements.into_iter().map(Placement::transposed).collect(),
            ..selected
        })
    }

    /// From a selection in a window of the grid, whose first cell lies at `corner`.
    pub fn from_window(selected: Result<Self>, corner: Cell) -> Result<Self> {
        let moved = |(row, col): Cell| (row + corner.0, col + corner.1);
        let selected = selected.map_err(|error| error.relocated(moved))?;
        let placements = selected.placements.into_iter().map(|found| found.moved(corner));
        Ok(Self { placements: placements.collect(), ..selected })
    }
}

/// Selects on a window of the terrain as a plain grid.
fn on_grid(
    terrain: Terrain<'_>,
    window: Window,
    select: impl FnOnce(&Grid<'_>, Window) -> Result<Selected>,
) -> Result<Selected> {
    Selected::from_window(terrain.as_grid(window, |grid| select(grid, window)), window.corner)
}
