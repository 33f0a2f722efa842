//! A query's masks on its grid, and the zones that they make for a selection.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::mask::{Laid, Mask};
use super::query::Masks;
use crate::engine::Zones;
use crate::grid::{Cell, Dimensions};
use crate::map::{Feature, Map, Sheet, Taken, Taking};
use crate::message::{Error, Hint, Result, Setting, Warning};
use crate::piece::{Clearance, Placement, Region, Run, Site, Span, Window};
use crate::select::Selection;

#[derive(Debug)]
pub(super) struct Marks {
    /// The cells beyond the edge of the world.
    nowhere: Region,
    /// Those, and all that are not within the user's mask.
    pub outside: Region,
    /// The box around that mask.
    pub window: Window,
    pub excluded: Region,
    /// The cells of the candidates, and those among them that a point lies in.
    centres: Option<(Region, Region)>,
    /// The cells of each candidate with its properties. Points come first.
    candidates: Vec<(Run, Arc<str>)>,
    existing: Option<Existing>,
    pub warnings: Vec<Warning>,
}

#[derive(Debug)]
struct Existing {
    /// With this margin all round the grid.
    areas: Region,
    margin: Dimensions,
    points: Vec<Site>,
}

impl Marks {
    /// All but the existing sites, which are laid once it is known how far they matter.
    pub fn new(masks: &Masks, size: Dimensions, map: Option<&Map>) -> Result<Self> {
        let nowhere = map.map_or(Region::new(size, []), |map| map.beyond_the_edge(size));
        if !nowhere.is_empty() && nowhere.complement().is_empty() {
            let hint = "to take its coordinates as they are, name their unit with {}";
            return Err(Error::query(
                "by its projection, this map lies beyond the edge of the world",
            )
            .hint(Hint::new(hint, [Setting::Named("map_unit")])));
        }
        let mut marks = Self {
            outside: nowhere.clone(),
            nowhere,
            window: Window::all(size),
            excluded: Region::new(size, []),
            centres: None,
            candidates: Vec::new(),
            existing: None,
            warnings: Vec::new(),
        };
        let sheet = Sheet { map, size, margin: (0, 0) };
        if let Some(mask) = &masks.within {
            let name = "the mask to stay within";
            let within = cells(&marks.lay(mask, name, sheet, Taking::Held, |_, _| {})?)
                .without(&marks.nowhere);
            marks.window = Window::around(within.runs()).ok_or_else(|| holds_no_cell(name))?;
            marks.outside = within.complement();
        }
        for mask in &masks.exclude {
            let laid = marks.lay(mask, "the mask to exclude", sheet, Taking::Reached, |_, _| {})?;
            marks.excluded.add(cells(&laid).runs());
        }
        if !marks.excluded.is_empty()
            && marks.outside.complement().without(&marks.excluded).is_empty()
        {
            return Err(Error::query("the mask to exclude leaves nothing"));
        }
        if let Some(mask) = &masks.centres {
            marks.lay_centres(mask, sheet)?;
        }
        Ok(marks)
    }

    fn lay(
        &mut self,
        mask: &Mask,
        name: &str,
        sheet: Sheet<'_>,
        taking: Taking,
        note: impl FnMut(&Feature, &Taken),
    ) -> Result<Laid> {
        let mut laid = mask.laid(name, sheet, taking, note)?;
        if laid.is_away {
            return Err(Error::query(format!("{name} misses the grid")).hint(match sheet.map {
                None => "the grid lies on no map, so x counts its columns and y its rows",
                Some(_) => "see that it has longitude before latitude, and is in the projection that it names; if it names none, numbers within ±360 and ±90 count as degrees",
            }));
        }
        self.warnings.extend(laid.doubt.take());
        Ok(laid)
    }

    fn lay_centres(&mut self, mask: &Mask, sheet: Sheet<'_>) -> Result<()> {
        let name = "the mask of centres";
        let (mut of_points, mut of_areas) = (Vec::new(), Vec::new());
        let laid = self.lay(mask, name, sheet, Taking::Held, |feature, taken| {
            let Some(properties) = &feature.properties else { return };
            let points =
                taken.points.iter().filter_map(|&point| Window::all(sheet.size).clip(point?));
            of_points.extend(points.map(|run| (run, properties.clone())));
            of_areas.extend(taken.runs.iter().map(|&run| (run, properties.clone())));
        })?;
        self.candidates = [of_points, of_areas].concat();

        let all = laid.points.len() + laid.lost_points;
        if let off @ 1.. = all - laid.points_on_grid().count() {
            let doubt = format!("left out {off} of the {all} candidates, for lying off the grid");
            self.warnings.push(Warning::without_hint(doubt));
        }
        let centres = Some(cells(&laid))
            .filter(|cells| !cells.is_empty())
            .ok_or_else(|| holds_no_cell(name))?;
        self.centres = Some((centres, Region::new(sheet.size, laid.points_on_grid())));
        Ok(())
    }

    /// Their polygons and lines count as far as the sheet's margin.
    pub fn lay_existing(&mut self, mask: &Mask, sheet: Sheet<'_>) -> Result<()> {
        let Laid { areas, points, doubt, .. } =
            mask.laid("the mask of existing sites", sheet, Taking::Held, |_, _| {})?;
        self.warnings.extend(doubt);
        self.existing = Some(Existing { areas, margin: sheet.margin, points });
        Ok(())
    }

    /// The cells of the existing sites themselves that lie on the grid.
    pub fn existing_cells(&self) -> Vec<Run> {
        let grid = Window::all(self.outside.size());
        self.existing
            .iter()
            .flat_map(|existing| existing.spans(false))
            .filter_map(|span| grid.clip(span))
            .collect()
    }

    /// With rows and columns exchanged if the plan `is_turned`.
    pub fn zones(
        &mut self,
        selection: &Selection,
        clearance: &Clearance,
        overhang: bool,
        is_turned: bool,
    ) -> Zones {
        let turned = |region: &Region| if is_turned { region.transposed() } else { region.clone() };
        let outside = turned(&self.outside);
        let grid = Window::all(outside.size());
        let none = || Region::new(grid.size(), []);
        let (centres, sites) =
            self.centres.as_ref().map(|(all, points)| (turned(all), turned(points))).unzip();
        let barred = turned(&self.excluded);
        let mut zones = Zones {
            barred,
            void: none(),
            covered: none(),
            centres,
            sites: sites.unwrap_or_else(none),
        };

        if let Some(existing) = &self.existing {
            let mut spans = existing.spans(is_turned);
            let is_in_vain = if let Selection::Cover(disc, _) = selection {
                zones.covered.add(spans.iter().filter_map(|&span| grid.clip(span)));
                existing.sites(is_turned).for_each(|site| zones.covered.add(disc.runs(site)));
                zones.covered.is_empty()
            } else {
                let near = clearance.around(spans.drain(..), grid);
                zones.barred.add(near.iter().copied());
                near.is_empty()
            };
            self.warnings.extend(
                is_in_vain.then(|| Warning::without_hint("no existing site reaches the grid")),
            );
        }

        // On the sphere, a disc around a cell beyond the edge of the world would not cover that cell.
        if !outside.is_empty() && (overhang || selection.round_ground().is_some()) {
            let inside = outside.complement();
            zones.centres =
                Some(zones.centres.map_or(inside.clone(), |own| own.intersection(&inside)));
        }
        if !overhang {
            zones.barred.add(outside.runs());
        } else {
            zones.barred = zones.barred.without(&turned(&self.nowhere));
            zones.void = outside;
        }
        zones
    }

    /// Gives each disc the properties of the first candidate in its centre's cell.
    pub fn name_sites(&self, placements: &mut [Placement]) {
        if self.candidates.is_empty() {
            return;
        }
        let mut unnamed: BTreeMap<Cell, &mut Placement> =
            placements.iter_mut().filter_map(|disc| Some((disc.centre?, disc))).collect();
        for (run, properties) in &self.candidates {
            for (_, disc) in unnamed.range_mut((run.row, run.start)..(run.row, run.end)) {
                disc.site.get_or_insert_with(|| properties.clone());
            }
        }
    }
}

impl Existing {
    fn sites(&self, is_turned: bool) -> impl Iterator<Item = Site> {
        self.points.iter().map(move |&(row, col)| if is_turned { (col, row) } else { (row, col) })
    }

    /// The cells of all, counted from the corner of the grid.
    fn spans(&self, is_turned: bool) -> Vec<Span> {
        let (areas, (down, across)) = match is_turned {
            true => (&self.areas.transposed(), (self.margin.1 as isize, self.margin.0 as isize)),
            false => (&self.areas, (self.margin.0 as isize, self.margin.1 as isize)),
        };
        let moved = |Span { row, start, end }| Span {
            row: row - down,
            start: start - across,
            end: end - across,
        };
        areas
            .runs()
            .map(Span::from)
            .map(moved)
            .chain(self.sites(is_turned).map(Span::from))
            .collect()
    }
}

/// All cells of a mask that has no margin.
fn cells(laid: &Laid) -> Region {
    let mut cells = laid.areas.clone();
    cells.add(laid.points_on_grid());
    cells
}

fn holds_no_cell(name: &str) -> Error {
    Error::query(format!("{name} holds no cell, and so leaves nothing"))
}
