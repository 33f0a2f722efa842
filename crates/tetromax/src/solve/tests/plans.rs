//! Choices that leave an answer as it is, and decide its time and memory.

use super::ones;
use crate::machine::Machine;
use crate::select::Finder;
use crate::{Area, Method, Query, ReadOptions, Reader};

#[test]
fn given_shapes_and_small_sizes_are_streamed() {
    let (any, machine) = (Query::new, Machine::new(None).unwrap());
    // The last column of this table may turn out to be no more than a separator at each row's end.
    let (table, open_ended) = ("7,2\n3,9\n", "7,2,\n3,9,\n");
    for (query, text, is_streamed) in [
        (any(), table, true),
        (any(), open_ended, true),
        (any().top(3), table, true),
        (any().disc(1.0).fill(0), table, true),
        (any().disc(1.0).fill(0), open_ended, false),
        (any().size(9), table, false),
        (any().area(Area::Percent(50.0)), table, false),
        (any().top(2).joint(true), table, false),
        (any().method(Method::Table), table, false),
    ] {
        let mut reader = Reader::new(text.as_bytes(), &ReadOptions::new()).unwrap();
        let plan = query.plan_by_header(query.question().unwrap(), reader.layout(), None).unwrap();
        let streamed = plan.and_then(|plan| plan.stream(&mut reader, &machine).unwrap());
        assert_eq!(streamed.is_some(), is_streamed, "{query:?} on {text:?}");
    }
}

#[test]
fn sizes_are_scanned_up_to_eight_and_six_with_diagonals() {
    let is_scanned = |(size, diagonal)| {
        let plan = Query::new().size(size).diagonal(diagonal).plan((9, 9), &mut |_| Ok(0));
        matches!(plan.unwrap().selection.finder(), Some(Finder::Scan(_)))
    };
    assert_eq!(
        [(8, false), (9, false), (6, true), (7, true)].map(is_scanned),
        [true, false, true, false]
    );
}

#[test]
fn the_largest_list_with_diagonals_has_the_published_count() {
    // OEIS A006770.
    assert_eq!(Query::new().size(8).diagonal(true).orientations().unwrap().len(), 147_941);
}

#[test]
fn a_joint_choice_without_a_list_is_refused_at_once_unless_it_is_of_one() {
    let joint = |top: usize| Query::new().size(9).top(top).joint(true);
    assert_eq!(joint(1).solve(&ones(3, 3)).unwrap().total(), Some(9.into()));
    for top in [2, 3] {
        let error = joint(top).plan((9, 9), &mut |_| Ok(0)).err().unwrap();
        assert!(error.to_string().contains("too many to list"), "{error}");
    }
}

#[test]
fn a_tolerance_is_in_percent() {
    let (query, machine) = (Query::new().tolerance(5.0), Machine::new(None).unwrap());
    let goal = query.job(1, &machine).goal;
    assert_eq!(
        [105, 106].map(|bound| goal.is_close_enough(100.into(), bound.into())),
        [true, false]
    );
}
