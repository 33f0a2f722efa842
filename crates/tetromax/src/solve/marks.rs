//! A query's masks on its grid, and the zones that they make for a selection.

use super::mask::{Laid, Mask};
use super::query::Masks;
use crate::engine::Zones;
use crate::grid::Cell;
use crate::map::Map;
use crate::message::{Error, Result};
use crate::piece::{Clearance, Region, Window};
use crate::select::Selection;

pub(super) struct Marks {
    pub outside: Region,
    excluded: Region,
    centres: Option<Region>,
    existing: Option<Laid>,
}

impl Marks {
    pub fn new(masks: &Masks, size: Cell, map: Option<&Map>) -> Result<Self> {
        let lay = |mask: &Option<Mask>, name: &str| {
            mask.as_ref().map(|mask| mask.laid(name, size, map)).transpose()
        };
        let marked = |mask: &Option<Mask>, name: &str| match lay(mask, name)? {
            Some(laid) if laid.cells.is_empty() => {
                Err(Error::query(format!("{name} holds no cell, and so leaves nothing")))
            }
            laid => Ok(laid.map(|laid| laid.cells)),
        };
        let within = marked(&masks.within, "the mask to stay within")?;
        let outside = within.map_or(Region::new(size, []), |within| within.complement());
        let mut excluded = Region::new(size, []);
        for mask in &masks.exclude {
            excluded.add(mask.laid("the mask to exclude", size, map)?.cells.runs());
        }
        if !excluded.is_empty() && outside.complement().without(&excluded).is_empty() {
            return Err(Error::query("the mask to exclude leaves nothing"));
        }
        let centres = marked(&masks.centres, "the mask of centres")?;
        let existing = lay(&masks.existing, "the mask of existing sites")?;
        Ok(Self { outside, excluded, centres, existing })
    }

    pub fn zones(self, selection: &Selection, clearance: &Clearance, overhang: bool) -> Zones {
        let size = self.outside.size();
        let none = || Region::new(size, []);
        let mut zones = Zones {
            barred: self.excluded,
            void: none(),
            covered: none(),
            centres: self.centres,
            sites: none(),
        };
        if !overhang {
            zones.barred.add(self.outside.runs());
        } else if !self.outside.is_empty() {
            let inside = self.outside.complement();
            zones.centres =
                Some(zones.centres.map_or(inside.clone(), |own| own.intersection(&inside)));
            zones.void = self.outside;
        }
        match (self.existing, selection) {
            (Some(Laid { cells, points }), Selection::Cover(disc)) => {
                zones.covered = cells;
                points.into_iter().for_each(|point| zones.covered.add(disc.runs(point)));
            }
            (Some(Laid { cells, .. }), _) => {
                zones.barred.add(clearance.around(cells.runs(), Window::all(size)));
            }
            (None, _) => {}
        }
        zones
    }
}
