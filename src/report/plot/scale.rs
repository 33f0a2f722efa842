//! Values to colours, on the viridis scale.

use tetromax::Grid;

use super::scene::Rgb;

/// Palette entries below this are the scale, from low to high.
pub const STEPS: u8 = 253;
pub const OUTSIDE: u8 = STEPS;
pub const EXCLUDED: u8 = STEPS + 1;
pub const MISSING: u8 = STEPS + 2;

/// Those of the last three entries. The scale has none like them.
const OTHER_COLOURS: [Rgb; 3] = [[246, 238, 220], [176, 110, 60], [218, 218, 222]];

/// Above this entry the colours are light enough for dark text.
const LIGHT: u8 = 153;

/// The scale is judged from at least this many values, if the grid has them.
const SAMPLE: usize = 50_000;
/// A full sample keeps one value in this many. It is odd, so that a grid's even width leaves no pattern.
const THINNING: usize = 3;

/// Values are crowded if the middle half of them gets less than this share of the colours.
const CROWDED: f64 = 1.0 / 6.0;
/// The ends of that half, a little low so that rounding keeps a lone outlier out of a small one.
const MIDDLE_HALF: (f64, f64) = (0.24, 0.74);
/// A scale by rank is linear within each of this many steps.
const RANK_STEPS: usize = 32;

pub struct Scale {
    /// The values at equal steps of colour, rising. Empty if every cell is missing.
    knots: Vec<f64>,
    pub has_missing: bool,
}

impl Scale {
    /// Linear, unless that would give most values nearly the same colour. Then it goes by rank.
    pub fn of(grid: &Grid<'_>) -> Self {
        let cells =
            (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| grid.get(row, col)));
        let (mut least, mut most, mut present) = (f64::INFINITY, f64::NEG_INFINITY, 0);
        let (mut sample, mut stride) = (Vec::new(), 1);
        for value in cells.flatten().map(|value| value.to_f64()) {
            (least, most) = (least.min(value), most.max(value));
            if present % stride == 0 {
                sample.push(value);
            }
            if sample.len() == THINNING * SAMPLE {
                sample = sample.into_iter().step_by(THINNING).collect();
                stride *= THINNING;
            }
            present += 1;
        }
        let has_missing = present < grid.rows() * grid.cols();
        if present == 0 {
            return Self { knots: Vec::new(), has_missing };
        }

        sample.extend([least, most]);
        sample.sort_unstable_by(f64::total_cmp);
        // Ranks go by cells, but a sea of zeros must not take half of the colours.
        let most_alike = (sample.len() / RANK_STEPS).max(1);
        let alike = sample.chunk_by(|a, b| a == b);
        let sample: Vec<f64> =
            alike.flat_map(|alike| alike.iter().take(most_alike)).copied().collect();
        let at = |share: f64| sample[(share * (sample.len() - 1) as f64).round() as usize];
        let middle = at(MIDDLE_HALF.1) - at(MIDDLE_HALF.0);
        let is_crowded = sample.len() > 2 && middle < CROWDED * (most - least);
        let steps = (sample.len() - 1).min(RANK_STEPS);
        let mut knots = vec![least, most];
        if is_crowded {
            knots = (0..=steps).map(|step| at(step as f64 / steps as f64)).collect();
            knots.dedup();
        }
        Self { knots, has_missing }
    }

    pub fn is_by_rank(&self) -> bool {
        self.knots.len() > 2
    }

    pub fn palette() -> Vec<Rgb> {
        let scale = (0..STEPS.into())
            .map(|step| colorous::VIRIDIS.eval_rational(step, STEPS.into()).as_array());
        scale.chain(OTHER_COLOURS).collect()
    }

    pub fn entry(&self, value: Option<f64>) -> u8 {
        let Some(value) = value else { return MISSING };
        let above = self.knots.partition_point(|&knot| knot < value).clamp(1, self.knots.len() - 1);
        let (low, high) = (self.knots[above - 1], self.knots[above]);
        let within = if high > low { ((value - low) / (high - low)).clamp(0.0, 1.0) } else { 0.5 };
        let share = ((above - 1) as f64 + within) / (self.knots.len() - 1) as f64;
        (share * f64::from(STEPS - 1)).round() as u8
    }

    pub fn is_light(&self, value: f64) -> bool {
        self.entry(Some(value)) > LIGHT
    }

    /// The value that lies a `share` of the way up the scale.
    pub fn value_at(&self, share: f64) -> Option<f64> {
        let position = share * self.knots.len().checked_sub(1)? as f64;
        let below = (position as usize).min(self.knots.len() - 2);
        Some(
            self.knots[below]
                + (position - below as f64) * (self.knots[below + 1] - self.knots[below]),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_go_by_cells_and_not_by_distinct_values() {
        let values = (0..9000).map(|cell| cell % 9).chain((1..=1000).map(|town| town * town));
        let scale = Scale::of(&Grid::new(100, 100, values.collect::<Vec<i32>>()).unwrap());
        assert!(scale.entry(Some(8.0)) - scale.entry(Some(0.0)) > 100);
    }

    #[test]
    fn one_outlier_does_not_wash_out_the_rest() {
        let scale = Scale::of(
            &Grid::new(10, 10, (1..100).chain([1_000_000]).collect::<Vec<i32>>()).unwrap(),
        );
        assert!(scale.entry(Some(75.0)) - scale.entry(Some(25.0)) > 100);
        assert_eq!(
            [scale.entry(Some(1.0)), scale.entry(Some(1e6)), scale.entry(None)],
            [0, STEPS - 1, MISSING]
        );
        assert!(
            !Scale::of(&Grid::new(10, 10, (0..100).collect::<Vec<i32>>()).unwrap()).is_by_rank()
        );
    }
}
