//! What maps and plots show of a solution, as plain data that the Python package can hold too.

use tetromax::{Cell, Length, Run, Solution, Value};

/// From a radius of so many metres on, whole ones are enough.
const LONG_RADIUS: f64 = 100.0;

/// A [`Placement`](tetromax::Placement) as plain data.
pub struct Placed {
    /// In a cover, of only the cells that it adds.
    pub sum: Value,
    /// Sorted.
    pub runs: Vec<Run>,
    /// For a disc.
    pub centre: Option<Cell>,
    /// How many cells are missing, if any may be.
    pub filled: Option<usize>,
    /// Its area on the ground, if that is known.
    pub hectares: Option<f64>,
    /// The properties of the candidate at its centre, as a JSON object.
    pub site: Option<String>,
}

/// A [`Solution`] as plain data.
#[derive(Default)]
pub struct Answer {
    /// The placements, best first.
    pub pieces: Vec<Placed>,
    /// How many of them, from the first, are proven.
    pub proven: usize,
    /// For an answer that is not proven: the limit of the total if there is one, else of a sum.
    pub bound: Option<Value>,
    /// Whether it is the fewest discs for an amount, so that the bound is on their count.
    pub counts_discs: bool,
    /// The total of placements that were chosen jointly.
    pub total: Option<Value>,
    /// What it says of the amount that is held.
    pub shares: Shares,
}

/// The fields of a reach or a cover.
#[derive(Clone, Copy, Default)]
pub struct Shares {
    /// The radius, if that was to be found.
    pub radius: Option<f64>,
    /// The share of the grid that the placements hold.
    pub share: Option<f64>,
    /// The sum that existing sites cover.
    pub before: Option<Value>,
    /// The share that those and the placements hold together.
    pub coverage: Option<f64>,
}

impl Placed {
    /// The number of its cells.
    pub fn size(&self) -> usize {
        self.runs.iter().map(|run| run.end - run.start).sum()
    }
}

impl From<&Solution> for Answer {
    fn from(solution: &Solution) -> Self {
        let hectares = solution.hectares().unwrap_or_default();
        let pieces = solution.placements().iter().enumerate().map(|(index, found)| Placed {
            sum: found.sum(),
            runs: found.runs().collect(),
            centre: found.centre(),
            filled: found.filled(),
            hectares: hectares.get(index).copied(),
            site: found.site().map(String::from),
        });
        Self {
            pieces: pieces.collect(),
            proven: solution.proven(),
            bound: solution.bound(),
            counts_discs: solution.counts_discs(),
            total: solution.total(),
            shares: solution.into(),
        }
    }
}

impl From<&Solution> for Shares {
    fn from(solution: &Solution) -> Self {
        let (before, coverage) = (solution.before(), solution.coverage());
        Self { radius: solution.radius(), share: solution.share(), before, coverage }
    }
}

/// A radius on a map, to the metre or else to three digits.
pub fn radius_on_map(metres: f64) -> Length {
    let digits = || format!("{metres:.2e}").parse().unwrap_or(metres);
    Length::Metres(if metres >= LONG_RADIUS { metres.round() } else { digits() })
}
