//! What a check does when its time runs out, which no test of the command could wait for.

use std::time::Duration;

use super::*;
use crate::boards::TestSet;

#[test]
fn a_slow_program_gets_boards_of_every_kind_in_two_minutes() {
    let tests = TestSet::new(1, 500);
    for seconds in [0.05, 1.0, 2.0, 7.0] {
        let (mut spent, mut tried) = (Duration::ZERO, Vec::new());
        for (test, latest) in timetable::batches(&tests, timetable::TIME_FOR_A_CHECK).concat() {
            if spent <= latest {
                spent += Duration::from_secs_f64(seconds);
                tried.push(test);
            }
        }
        assert!(spent.as_secs() < 130, "{seconds}: {spent:?}");
        assert_eq!(tried.len() == tests.all.len(), seconds < 1.0);
        assert!(tried.iter().any(|test| test.board.area() == 500 * 500));
        for family in [Family::Random, Family::Planted, Family::Rival, Family::Decoy] {
            assert!(tried.iter().any(|test| test.family == family), "{seconds}: {family:?}");
        }
    }
}

/// Under Wine there is no `rustc`.
#[cfg(unix)]
#[test]
fn the_report_says_what_there_was_no_time_for() {
    let tests = &TestSet::new(1, 500);
    let report = |source: &str| {
        let options = Options::default();
        let setup = Setup {
            tests,
            time: Duration::ZERO,
            threads: 2,
            notify: &|_| {},
            announce: &|_| Ok(()),
        };
        let judgement = check_source(Path::new(source), options, setup).unwrap();
        report::text::Report::new(tetromax_terminal::Language::English, usize::MAX, None)
            .of(&judgement)
            .replace('\n', " ")
    };
    let right = report("tests/solutions/right.rs");
    assert!(right.contains(" on 4 boards"), "{right}");
    assert!(right.contains("left out 330 of the small boards and 12 of the large"), "{right}");
    let wrong = report("../../examples/only_walks.rs");
    assert!(wrong.contains("4x10 board") && wrong.contains("too long for all the"), "{wrong}");
}
