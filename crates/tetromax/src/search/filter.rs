//! Bounds every cell of a region at once, for several multipliers, and drops the hopeless cells.
//!
//! A high multiplier is cheap and clears the plains. Lower ones are tighter around the peaks, down to
//! where the moats flood the region. So the sweep goes downward, and closes in on that point.

use super::region::Region;
use super::roots::Roots;
use super::state::{Ceiling, Search};
use crate::engine::Running;

/// How often the sweep halves its distance to a multiplier that flooded.
const BISECTIONS: usize = 4;

/// So many survivors for each cell of a piece suggest that a better piece is to be had.
const CROWD: usize = 100;

impl<const D: usize> Search<'_, D> {
    /// Gives what is left of `region`.
    pub(super) fn filter(&mut self, mut region: Region<D>) -> Running<Region<D>> {
        region = self.hopeful_part(region);
        let average = self.average_weight();
        let lightest = region.weights.iter().copied().min().unwrap_or(0);
        let span = (average - lightest).max(self.field.unit / 4).max(1);
        let mut step = span / 25 + 1;
        let mut lambda = (average - step).max(0);
        let (mut flooded, mut held, mut bisections) = (None, None, 0);

        while region.len() > 0 && bisections <= BISECTIONS {
            let started = self.clock.work;
            if self.ascent.unrooted(&region, self.size, lambda, &mut self.clock)? {
                let tightened = self.lower_ceilings(&region, lambda);
                region = self.hopeful_part(region);
                if region.len() > CROWD * self.size {
                    self.scout(
                        &region,
                        Roots::by_ceiling(self, &region),
                        (self.clock.work - started) / 8,
                    )?;
                    region = self.hopeful_part(region);
                }
                if held.is_some() && tightened * 10 < region.len() || lambda <= lightest {
                    break;
                }
                held = Some(lambda);
            } else {
                flooded = Some(lambda);
            }
            lambda = match (flooded, held) {
                (Some(low), Some(high)) => {
                    bisections += 1;
                    low.midpoint(high)
                }
                (Some(_), None) => lambda + step,
                _ => (lambda - step).max(lightest.min(lambda)),
            };
            step = if held.is_some() { (step + step / 2).min(span / 6 + 1) } else { 2 * step };
        }
        Ok(region)
    }

    fn hopeful_part(&mut self, region: Region<D>) -> Region<D> {
        let hopeful: Vec<usize> =
            region.nodes().filter(|&node| self.has_hope(&region, node)).collect();
        if hopeful.len() < region.len() { region.part(&hopeful, &mut self.numbers) } else { region }
    }

    /// Counts the cells whose ceiling fell, and that still have hope.
    fn lower_ceilings(&mut self, region: &Region<D>, lambda: i64) -> usize {
        let mut tightened = 0;
        for node in region.nodes() {
            let bound = self.ascent.bound_at(region, self.size, lambda, node);
            let ceiling = &mut self.ceilings[region.cells[node] as usize];
            if bound < ceiling.bound {
                *ceiling = Ceiling { bound, lambda };
                tightened += usize::from(bound >= self.incumbent.needed());
            }
        }
        tightened
    }
}
