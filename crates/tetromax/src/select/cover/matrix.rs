//! Some sites written out, with the values that lie between two ends of their ranges merged into a class.

use std::borrow::Cow;
use std::ops::Range;

use super::sites::{Id, Prefixes, Sites};
use crate::grid::Cell;

pub(super) struct Matrix {
    /// One for each class.
    values: Vec<i64>,
    pub reaches: Vec<Vec<Range<u32>>>,
    centres: Vec<Cell>,
}

/// For each class, the values that it was made of. Those of no class are 0, or beyond all sites.
pub(super) struct Classes(Vec<Range<usize>>);

/// What happens just before a value: by how many the sites that reach it change, and whether any range
/// starts or ends.
#[derive(Clone, Copy, Default)]
struct Edge {
    change: i32,
    /// Once the classes are made, it is how many come before.
    mark: u32,
}

impl Matrix {
    /// Its sites are numbered in the order of those `chosen`.
    pub fn new(sites: &dyn Sites, chosen: &[Id]) -> (Self, Classes) {
        let mut reaches: Vec<_> =
            chosen.iter().map(|&site| sites.ranges(site).into_owned()).collect();
        let mut edges = vec![Edge::default(); sites.values().len() + 1];
        for range in reaches.iter().flatten() {
            for (at, change) in [(range.start, 1), (range.end, -1)] {
                edges[at as usize] = Edge { change: edges[at as usize].change + change, mark: 1 };
            }
        }

        let (mut values, mut classes) = (Vec::new(), Vec::<Range<usize>>::new());
        let (mut reaching, mut is_new) = (0, false);
        for (at, (edge, &value)) in
            edges.iter_mut().zip(sites.values().iter().chain(&[0])).enumerate()
        {
            reaching += edge.change;
            is_new |= edge.mark > 0;
            edge.mark = values.len() as u32;
            if reaching > 0 && value > 0 {
                if std::mem::take(&mut is_new) {
                    values.push(0);
                    classes.push(at..at);
                }
                let last = values.len() - 1;
                values[last] += value;
                classes[last].end = at + 1;
            }
        }

        for ranges in &mut reaches {
            for range in ranges.iter_mut() {
                *range = edges[range.start as usize].mark..edges[range.end as usize].mark;
            }
            ranges.retain(|range| !range.is_empty());
            ranges.dedup_by(|next, kept| {
                let is_adjacent = kept.end == next.start;
                kept.end = if is_adjacent { next.end } else { kept.end };
                is_adjacent
            });
        }
        let centres = chosen.iter().map(|&site| sites.centre(site)).collect();
        (Self { values, reaches, centres }, Classes(classes))
    }
}

impl Sites for Matrix {
    fn values(&self) -> &[i64] {
        &self.values
    }

    fn centre(&self, site: Id) -> Cell {
        self.centres[site as usize]
    }

    fn ranges(&self, site: Id) -> Cow<'_, [Range<u32>]> {
        Cow::Borrowed(&self.reaches[site as usize])
    }

    fn weigh(&self, sites: &[Id], weights: &Prefixes, _: i64) -> Vec<i64> {
        sites.iter().map(|&site| weights.sum(&self.reaches[site as usize])).collect()
    }
}

impl Classes {
    /// The mean price of each class.
    pub fn merge(&self, values: &[i64], prices: &[f32]) -> Vec<f32> {
        let mean = |class: &Range<usize>| {
            let (mut all, mut priced) = (0.0, 0.0);
            for (&value, &price) in values[class.clone()].iter().zip(&prices[class.clone()]) {
                all += value as f64;
                priced += value as f64 * f64::from(price);
            }
            (priced / all) as f32
        };
        self.0.iter().map(mean).collect()
    }

    /// Moves the `prices` of each class's values so that their mean goes from `old` to `new`. Either they
    /// or what they lack of 1 shrink in proportion, so that none leaves its range.
    pub fn spread(&self, old: &[f32], new: &[f32], prices: &mut [f32]) {
        let mut done = 0;
        for ((class, &old), &new) in self.0.iter().zip(old).zip(new) {
            // What no site reaches keeps its full price.
            prices[done..class.start].fill(1.0);
            done = class.end;
            let (factor, end) =
                if new < old { (new / old, 0.0) } else { ((1.0 - new) / (1.0 - old), 1.0) };
            if factor < 1.0 {
                prices[class.clone()]
                    .iter_mut()
                    .for_each(|price| *price = end + (*price - end) * factor);
            }
        }
        prices[done..].fill(1.0);
    }
}
