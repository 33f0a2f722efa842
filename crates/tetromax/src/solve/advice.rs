//! What a user should know about an answer: why it falls short, or why it may not be what they meant.

use super::plan::Plan;
use super::query::{Given, Query};
use super::ruler::rounded;
use super::solution::share;
use crate::engine::Doubt;
use crate::grid::Dimensions;
use crate::map::{Map, Unit};
use crate::message::{Hint, Message, Setting, Warning};
use crate::number::{Amount, TIE_WIDTH, Value};
use crate::piece::{Orient, Placement, Run, Shape, Window, least_span};
use crate::search::Search;
use crate::select::{Finder, Selected, Selection};

/// Smaller pieces are puzzles more often than regions, and nobody minds their outline.
const REGION_SIZE: usize = 100;

/// With this many times the least perimeter, much of a region is one cell wide.
const STRAGGLING: usize = 3;

/// A disc with more than this many times the usual cells may have won by them alone.
const CROWDED: usize = 2;

/// Cell sizes within this share of each other are the same, given the digits that files keep.
const SAME_CELL: f64 = 0.01;

/// Rows whose angle has at least this cosine, a degree or so, run the same way.
const SAME_DIRECTION: f64 = 0.9998;

/// All that is known once the placements are selected.
pub(super) struct Outcome<'a> {
    pub query: &'a Query,
    pub plan: &'a Plan,
    pub selected: &'a Selected,
    pub size: Dimensions,
    /// Known only if the plan minds.
    pub has_missing: bool,
}

impl Outcome<'_> {
    /// Whether the placements count together.
    pub fn has_total(&self) -> bool {
        self.query.selection.joint || self.query.selection.cover
    }

    pub fn shortfall(&self) -> Option<Warning> {
        match self.selected.bound {
            Some(bound) => Some(Warning::without_hint(self.what_is_not_proven(bound))),
            None if self.selected.placements.is_empty() => Some(self.why_nothing_fits()),
            None => None,
        }
    }

    fn what_is_not_proven(&self, bound: Value) -> String {
        let (found, wanted) = (self.selected.placements.len(), self.plan.count);
        let measure = if self.has_total() { "total" } else { "sum" };
        let known = match self.selected.proven {
            0 if self.selected.radius.is_some() => {
                format!(
                    "a smaller disc may hold the amount, and none of this size holds more than {bound}"
                )
            }
            0 if self.plan.selection.counts_discs() => {
                format!("no fewer than {bound} discs will do")
            }
            0 => format!("no {measure} is better than {bound}"),
            proven if proven == wanted => {
                "no sum is better, but another placement may win a tie".into()
            }
            1 => "the first sum is proven, but the rest of the list is not".into(),
            proven => {
                format!("the first {proven} sums are proven, but the rest of the list is not")
            }
        };
        let unproven = "so this is the best so far and not proven optimal";
        let cause = match self.selected.doubt {
            Doubt::Stopped => "stopped early",
            Doubt::Rounding => "the values are too far apart in size to compare these sums exactly",
            Doubt::Memory => "the proof would outgrow its ceiling on memory",
        };
        match found {
            0 => format!("{cause}, before any answer was found: {known}"),
            _ if found < wanted => {
                format!("{cause}, with {found} of the {wanted} placements, {unproven}: {known}")
            }
            _ => format!("{cause}, {unproven}: {known}"),
        }
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.plan.notes.clone();
        if self.avoids_missing() && self.is_region() {
            notes.push("the grid has missing cells, and no region covers one".into());
        }
        notes.extend(self.fewer_than_wanted());
        notes.extend(self.gain_of_cover());
        notes
    }

    fn gain_of_cover(&self) -> Option<String> {
        let Selected { ref placements, before, grid_sum, .. } = *self.selected;
        let (before, grid_sum) = (before?, grid_sum?);
        let discs = match placements.len() {
            0 => return None,
            1 => "1 disc takes".into(),
            count => format!("{count} discs take"),
        };
        let [from, to] =
            [before, before + Placement::total(placements)].map(|sum| percent(sum, grid_sum));
        Some(format!("{discs} the coverage from {from} to {to}"))
    }

    fn avoids_missing(&self) -> bool {
        self.has_missing && !self.selected.placements.is_empty()
    }

    /// A region bends round a missing cell, where a fixed piece loses every place that has one.
    fn is_region(&self) -> bool {
        matches!(self.plan.selection.finder(), Some(Finder::Compact(_)))
    }

    /// For a proven list that is shorter than was asked for.
    fn fewer_than_wanted(&self) -> Option<String> {
        let (found, wanted) = (self.selected.placements.len(), self.plan.count);
        let why = match self.plan.selection {
            Selection::InTurn(..) => "there is no room for another",
            Selection::Cover(..) => "all is covered that can be",
            _ => "there is no other",
        };
        (self.selected.bound.is_none() && (1..wanted).contains(&found))
            .then(|| format!("after {found} of the {wanted} placements {why}"))
    }

    fn why_nothing_fits(&self) -> Warning {
        let (rows, cols) = self.size;
        let none = format!("no placement fits on this {rows}x{cols} grid");
        if let (Some(amount), Some(grid_sum)) = (self.query.piece.reach, self.selected.grid_sum) {
            return Warning::without_hint(self.why_nothing_holds(amount, grid_sum));
        }
        if let Some(size) = self.plan.piece_size.filter(|&size| size > rows.saturating_mul(cols)) {
            return Warning::without_hint(Message::PieceTooLarge { rows, cols, size });
        }
        if let Some((height, width)) = self.span_beyond_grid() {
            return Warning::without_hint(format!(
                "{none}: the piece spans {height}x{width} cells"
            ));
        }
        match self.plan.selection.finder() {
            Some(Finder::Compact(compact)) if compact.boxes_within(rows, cols).next().is_none() => {
                Warning::new(
                    format!(
                        "{none}: it is too narrow for a compact piece of {} cells",
                        compact.size
                    ),
                    Hint::new(
                        "a higher ratio for {} allows longer pieces",
                        [Setting::Named("compact")],
                    ),
                )
            }
            _ if self.query.selection.joint && self.plan.count > 1 => Warning::new(
                format!(
                    "no {} placements fit together on this {rows}x{cols} grid",
                    self.plan.count
                ),
                Hint::new("lower {}", [Setting::Named("top")]),
            ),
            _ if self.query.masks.has_any() => {
                Warning::without_hint(format!("{none} where the masks allow it"))
            }
            _ if self.query.overhangs() => {
                Warning::without_hint(format!("{none}: no cell holds a value"))
            }
            Some(Finder::Disc(_)) => Warning::new(
                format!("{none}: the disc would cover a missing cell or cross the edge everywhere"),
                self.how_to_fill(),
            ),
            // The piece would fit on a whole grid of this size.
            _ => Warning::new(
                format!("{none}: the piece would cover a missing cell everywhere"),
                self.how_to_fill(),
            ),
        }
    }

    fn why_nothing_holds(&self, amount: Amount, grid_sum: Value) -> String {
        let which = if self.query.masks.has_any() { "that the masks allow " } else { "" };
        let sum_and_share = |sum: Value| format!("{sum}, or {}", percent(sum, grid_sum));
        match (self.selected.before, self.selected.coverable) {
            (None, _) => format!("no disc {which}holds {amount}: the grid's sum is {grid_sum}"),
            (Some(before), None) => {
                format!(
                    "no disc is needed for {amount}: {}, is covered already",
                    sum_and_share(before)
                )
            }
            (Some(before), Some(added)) => format!(
                "no choice of discs {which}holds {amount}: at most {}, can be covered",
                sum_and_share(before + added)
            ),
        }
    }

    /// The rows and columns of the smallest piece, if none fits within the grid's.
    fn span_beyond_grid(&self) -> Option<Dimensions> {
        if self.query.overhangs() || self.plan.given.iter().any(|given| given.may_fit(self.size)) {
            return None;
        }
        let spans = self.plan.given.iter().map(|given| (given.shape.rows(), given.shape.cols()));
        spans.min_by_key(|(rows, cols)| rows * cols)
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = self.plan.marks.warnings.clone();
        warnings.extend(self.undeclared_marker());
        warnings.extend(self.mostly_filled());
        if self.avoids_missing() && !self.is_region() {
            warnings.push(Warning::new(
                "the grid has missing cells, and a placement that would cover one is ruled out",
                self.how_to_fill(),
            ));
        }
        for piece in self.query.piece.given.iter().flatten() {
            if let Given::Footprint { has_weights, map, .. } = piece {
                if *has_weights {
                    warnings.push(Warning::without_hint(
                        "the footprint holds values other than 0 and 1, which are not used as weights: each cell that is not 0 counts once",
                    ));
                }
                if let (Some(grid), Some(footprint)) = (&self.plan.map, map) {
                    warnings.extend(other_cells(grid, footprint));
                }
            }
        }
        warnings.extend(self.turned_footprint());
        warnings.extend(self.straggling_region());
        warnings.extend(self.crowded_disc());
        warnings
    }

    /// Zero would be the best of costs, and put the cheapest field in the sea.
    fn how_to_fill(&self) -> Hint {
        if self.query.minimize {
            Hint::new(
                "if a piece may cover them, give them a cost with {}",
                [Setting::Named("fill")],
            )
        } else if matches!(self.query.piece.given.as_deref(), Some([Given::Disc { .. }])) {
            Hint::new(
                "{} lets a disc hang over them and the edge, and {} counts missing cells as zero",
                [Setting::Switch("overhang", true), Setting::value("fill", 0)],
            )
        } else {
            Hint::new("{} counts missing cells as zero", [Setting::value("fill", 0)])
        }
    }

    fn undeclared_marker(&self) -> Option<Warning> {
        let marker = self.selected.placements.iter().find_map(|found| found.covered.marker())?;
        Some(Warning::new(
            format!(
                "the answer covers the value {marker}, which files often use for missing cells"
            ),
            Hint::new("if this one does, pass {}", [Setting::value("nodata", marker)]),
        ))
    }

    fn mostly_filled(&self) -> Option<Warning> {
        // A disc that overhangs covers missing cells with no fill too.
        let fill = self.query.fill.filter(|_| !self.query.overhangs())?;
        let best = self.selected.placements.first()?;
        let (filled, size) = (best.covered.missing as usize, best.size());
        (2 * filled > size).then(|| {
            Warning::new(
                format!(
                    "{filled} of the best placement's {size} cells are missing, and count as {fill}"
                ),
                Hint::new("without {} it covers none", [Setting::Named("fill")]),
            )
        })
    }

    /// A footprint is often a place on the map, which nobody means to turn.
    fn turned_footprint(&self) -> Option<Warning> {
        if self.query.piece.orient.is_some() {
            return None;
        }
        let is_as_given =
            |placed: &Shape| self.plan.given.iter().any(|given| given.shape == *placed);
        let is_from_footprint = |placed: &Shape| {
            self.query.piece.given.iter().flatten().any(|piece| {
                matches!(piece, Given::Footprint { shape, .. } if shape.size() == placed.size() && shape.orientations(Orient::Free).contains(placed))
            })
        };
        let best = self.selected.placements.first()?.shape();
        (!is_as_given(&best) && is_from_footprint(&best)).then(|| {
            Warning::new(
                "the best placement has the footprint turned or mirrored",
                Hint::new("{} keeps it as it is", [Setting::value("orient", "fixed")]),
            )
        })
    }

    /// Towards a pole a disc takes ever more cells, which is all that it wins by if they hold no counts.
    fn crowded_disc(&self) -> Option<Warning> {
        let ground = self.plan.selection.round_ground().filter(|_| self.query.density.is_none())?;
        let radius = match self.query.piece.given.as_deref() {
            Some([Given::Disc { radius }]) => radius.number(),
            _ => self.selected.radius?,
        };
        let Window { corner, rows, cols } = self.plan.marks.window;
        let (row, col) = ((corner.0 + rows / 2) as isize, (corner.1 + cols / 2) as isize);
        let middle = if self.plan.is_turned { (col, row) } else { (row, col) };
        let usual: usize =
            ground.runs(middle, ground.including(radius)).into_iter().map(Run::len).sum();
        let cells = self.selected.placements.first()?.size();
        (usual > 0 && cells > CROWDED * usual).then(|| {
            Warning::new(
                format!("the best disc has {cells} cells, where one at the map's middle has {usual}"),
                Hint::new(
                    "if the values are no counts, but densities or levels, {} weighs each by its cell's area",
                    [Setting::value("density", "km2")],
                ),
            )
        })
    }

    fn straggling_region(&self) -> Option<Warning> {
        let &Finder::Search(Search { size: size @ REGION_SIZE.., diagonal: false }) =
            self.plan.selection.finder()?
        else {
            return None;
        };
        let times = self.selected.placements.first()?.shape().perimeter() / (2 * least_span(size));
        (times >= STRAGGLING).then(|| {
            Warning::new(
                format!("the best piece straggles, with at least {times} times the perimeter of a square of its size"),
                Hint::new("{} finds the best one with a short border", [Setting::Switch("compact", true)]),
            )
        })
    }
}

/// Rounded down to a tenth, so that it never says that a share is reached when it is not.
fn percent(part: Value, grid_sum: Value) -> String {
    format!("{}%", (1000.0 * share(part, grid_sum) * (1.0 + TIE_WIDTH)).floor() / 10.0)
}

fn other_cells(grid: &Map, footprint: &Map) -> Option<Warning> {
    let (height, width) = grid.cell_sides();
    let [down, down_across, ..] = footprint.alignment(grid);
    if down.abs().max(down_across.abs()) < SAME_DIRECTION {
        return Some(Warning::without_hint(
            "the footprint's rows lie at an angle to the grid's, so it is turned on the ground",
        ));
    }
    let sides = |map: &Map, other: &Map| {
        let (height, width) = map.cell_sides();
        match (map.unit(), other.unit()) {
            (Unit::Length(metres), Unit::Length(_)) => (height * metres, width * metres),
            _ => (height, width),
        }
    };
    let (ours, theirs) = (sides(grid, footprint), sides(footprint, grid));
    let differs = |a: f64, b: f64| (a - b).abs() > SAME_CELL * a;
    (differs(ours.0, theirs.0) || differs(ours.1, theirs.1)).then(|| {
        let named = |(height, width): (f64, f64)| format!("{} by {}", rounded(height), rounded(width));
        Warning::new(
            format!("the footprint's cells are {} and the grid's {}, but each of its cells covers one of the grid", named(theirs), named(ours)),
            format!("in the grid's projection, resample it with `gdalwarp -tr {width} {height} in.tif out.tif`"),
        )
    })
}
