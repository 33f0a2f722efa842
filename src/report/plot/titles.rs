//! The words above a figure. They claim only what is proven, and hold none of the user's text.

use tetromax::{Grid, Map, Unit};
use tetromax_terminal::draw::counted;

use super::digits::{brief, contrasted, sum};
use super::{Answer, MOST_PLACEMENTS};
use crate::report::answer::{Placed, radius_on_map};

/// The sums of this many placements are named.
const LISTED_SUMS: usize = 4;

pub fn title(map: Option<&Map>, answer: &Answer) -> String {
    let radius_name = |radius: f64| match map {
        Some(_) => radius_on_map(radius).to_string(),
        None => brief(radius),
    };
    let Some(&Placed { sum: first, .. }) = answer.pieces.first() else {
        return match answer.bound {
            None => "No placement fits".into(),
            Some(_) => "No placement found so far".into(),
        };
    };
    let (noun, best) = match answer.total {
        Some(total) => ("total", total),
        None => ("sum", first),
    };
    if let Some(radius) = answer.shares.radius {
        let proof = if answer.bound.is_some() { " so far, not proven" } else { "" };
        return format!("Smallest disc{proof}: radius {}, sum {}", radius_name(radius), sum(first));
    }
    if answer.counts_discs {
        let proof = answer.bound.map(|least| format!(" so far, not proven (at least {least})"));
        return format!(
            "Fewest discs{}: {}, total {}",
            proof.unwrap_or_default(),
            answer.pieces.len(),
            sum(best)
        );
    }
    let is_first_proven = answer.total.is_none() && answer.proven > 0;
    match answer.bound {
        Some(bound) if bound != best && !is_first_proven => {
            let [best, bound] = contrasted([best, bound]);
            format!("Best {noun} so far {best}, not proven (bound {bound})")
        }
        _ => format!("Best {noun} {}", sum(best)),
    }
}

pub fn details(grid: &Grid<'_>, map: Option<&Map>, answer: &Answer) -> String {
    let mut details = vec![format!("{} × {} grid", grid.rows(), grid.cols())];
    if let Some(map) = map.filter(|map| map.unit() != Unit::Unstated) {
        details.extend(map.epsg().map(|code| format!("EPSG:{code}")));
    }
    if let Some(best) = answer.pieces.first() {
        let count = counted(best.size(), "cell");
        details.push(match best.hectares {
            Some(area) => format!("{count}, {} ha", brief(area)),
            None => count,
        });
    }
    // The title has the first sum, unless it has the total.
    let in_title = usize::from(answer.total.is_none());
    for (rank, &Placed { sum: value, .. }) in
        (1..).zip(&answer.pieces).take(LISTED_SUMS).skip(in_title)
    {
        details.push(format!("#{rank}: {}", sum(value)));
    }
    let count = answer.pieces.len();
    if count > MOST_PLACEMENTS {
        details.push(format!("the first {MOST_PLACEMENTS} of {count} placements"));
    } else if count > LISTED_SUMS {
        details.push(format!("{count} placements"));
    }
    if answer.bound.is_some() && answer.total.is_none() && answer.proven > 0 {
        details.push(format!("proven up to #{}", answer.proven));
    }
    details.join("  ·  ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_doubts_only_what_is_not_proven() {
        let grid = Grid::new(1, 2, vec![9, 7]).unwrap();
        let words = |proven: usize, bound: Option<i32>, total: Option<i32>| {
            let placed = |sum: i32, col: usize| Placed {
                sum: sum.into(),
                runs: vec![(0, col).into()],
                centre: None,
                filled: None,
                hectares: None,
                site: None,
            };
            let pieces = vec![placed(9, 0), placed(7, 1)];
            let answer = Answer {
                pieces,
                proven,
                bound: bound.map(Into::into),
                total: total.map(Into::into),
                ..Answer::default()
            };
            let details = details(&grid, None, &answer).replace("  ·  ", "; ");
            format!(
                "{}: {}",
                title(None, &answer),
                details.trim_start_matches("1 × 2 grid; 1 cell; ")
            )
        };
        assert_eq!(words(2, None, None), "Best sum 9: #2: 7");
        assert_eq!(words(1, Some(9), None), "Best sum 9: #2: 7; proven up to #1");
        assert_eq!(words(0, Some(12), None), "Best sum so far 9, not proven (bound 12): #2: 7");
        assert_eq!(words(2, None, Some(16)), "Best total 16: #1: 9; #2: 7");
        assert_eq!(
            words(0, Some(17), Some(16)),
            "Best total so far 16, not proven (bound 17): #1: 9; #2: 7"
        );
    }
}
