//! Lines and rings as lists of points: dividing them, closing them, and cutting them.

use crate::map::globe::Point;

/// An edge is divided at most so many times, which makes metres of a way round the globe.
const MOST_HALVINGS: usize = 24;

/// The least and the greatest.
pub(super) fn range_of(numbers: impl Iterator<Item = f64>) -> Point {
    numbers.fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), one| {
        (least.min(one), most.max(one))
    })
}

/// Where a point lies in other coordinates, given where the one before it does.
type Convert<'a> = &'a dyn Fn(Point, Option<Point>) -> Option<Point>;

/// A path in other coordinates, with as many more points as keep its edges within a `tolerance` of their course.
pub(super) fn divided(path: &[Point], convert: Convert<'_>, tolerance: f64) -> Option<Vec<Point>> {
    let Some(&first) = path.first() else { return Some(Vec::new()) };
    let mut converted = vec![convert(first, None)?];
    let between = |from: Point, to: Point, share: f64| {
        (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
    };
    for ends in path.windows(2) {
        let (mut from, mut ahead) = (ends[0], vec![(ends[1], 0)]);
        while let Some((to, halvings)) = ahead.pop() {
            let start = converted[converted.len() - 1];
            let end = convert(to, Some(start))?;
            let mut is_straight = true;
            // An edge that bends both ways is back on its course halfway.
            for share in [0.5, 0.25] {
                let (point, chord) =
                    (convert(between(from, to, share), Some(start))?, between(start, end, share));
                is_straight &=
                    (point.0 - chord.0).abs().max((point.1 - chord.1).abs()) <= tolerance;
            }
            if is_straight || halvings == MOST_HALVINGS {
                converted.push(end);
                from = to;
            } else {
                ahead.extend([(to, halvings + 1), (between(from, to, 0.5), halvings + 1)]);
            }
        }
    }
    Some(converted)
}

/// A ring round a pole ends a turn from where it began, and is closed over that pole. No ring spans
/// more than a turn, so that it does not overlap itself in the next.
pub(super) fn close_round_the_globe(ring: &mut Vec<Point>) {
    let (first, last) = (ring[0], ring[ring.len() - 1]);
    if (last.0 - first.0).abs() > 180.0 {
        let pole = 90_f64.copysign(ring.iter().map(|point| point.1).sum());
        ring.extend([(last.0, pole), (first.0, pole), first]);
    } else {
        let (west, _) = range_of(ring.iter().map(|point| point.0));
        ring.iter_mut().for_each(|point| point.0 = point.0.min(west + 360.0));
    }
}

/// The part of a path where `depth` is not negative. What it leaves out, it goes along the border for.
pub(super) fn cut(path: &[Point], is_ring: bool, depth: impl Fn(Point) -> f64) -> Vec<Point> {
    let mut kept = Vec::from_iter(path.first().copied().filter(|&first| depth(first) >= 0.0));
    for ends in path.windows(2) {
        let (from, to) = (ends[0], ends[1]);
        if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
            let share = depth(from) / (depth(from) - depth(to));
            kept.push((from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1)));
        }
        kept.extend((depth(to) >= 0.0).then_some(to));
    }
    if is_ring && kept.first() != kept.last() {
        kept.push(kept[0]);
    }
    kept
}
