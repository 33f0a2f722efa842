//! Labels and totals that could pass for data: each is read right, or the first range offered is right.

use tetromax::{ReadOptions, Reader};

use super::{Random, flag, gives, read_with};

/// Five days at ten sites, with no order and no total in it.
const VALUES: [[i64; 5]; 10] = [
    [52, 7, 88, 41, 63],
    [19, 94, 35, 70, 12],
    [81, 46, 3, 27, 99],
    [38, 65, 72, 90, 24],
    [6, 21, 57, 14, 85],
    [97, 83, 29, 68, 47],
    [44, 10, 91, 55, 8],
    [73, 59, 16, 2, 66],
    [25, 32, 78, 86, 31],
    [60, 77, 49, 33, 54],
];

const DAYS: &str = "mon,tue,wed,thu,fri";

fn joined(values: &[i64], gap: &str) -> String {
    values.iter().map(i64::to_string).collect::<Vec<String>>().join(gap)
}

fn as_grid(rows: &[impl AsRef<[i64]>]) -> String {
    rows.iter().map(|row| joined(row.as_ref(), " ")).collect::<Vec<String>>().join("/")
}

/// A line for each row of `VALUES`, which `line` makes of its number and its cells.
fn rows(line: impl Fn(usize, String) -> String) -> String {
    VALUES.iter().enumerate().map(|(row, cells)| line(row, joined(cells, ",")) + "\n").collect()
}

fn named_rows() -> String {
    rows(|row, cells| format!("site{row},{cells}"))
}

fn totals(rows: &[impl AsRef<[i64]>]) -> Vec<i64> {
    let total = |col| rows.iter().map(|row| row.as_ref()[col]).sum();
    (0..rows[0].as_ref().len()).map(total).collect()
}

/// The warning or the refusal that `text` draws, and the range that is its first hint.
pub(super) fn offered_range(text: &str) -> Option<(String, String)> {
    let message = match read_with(text.as_bytes(), &ReadOptions::new()) {
        Ok((_, layout)) => layout.warnings().first()?.worded(flag),
        Err(error) => error.worded(flag),
    };
    let range = message.split("--").nth(1)?.strip_prefix("range ")?.split([' ', ';']).next()?;
    Some((message.clone(), range.into()))
}

/// Asserts that `text` is offered `range`, and that this gives `expected`. Gives the message.
#[track_caller]
fn offers(text: &str, range: &str, expected: &str) -> String {
    let (message, offered) = offered_range(text).expect(text);
    assert_eq!(offered, range, "{message}");
    let options = ReadOptions::new().range(range.parse().unwrap());
    let (grid, layout) = read_with(text.as_bytes(), &options).unwrap();
    assert_eq!((grid.as_str(), layout.warnings()), (expected, &[][..]));
    message
}

#[test]
fn an_edge_that_could_be_data_draws_a_warning() {
    let total = joined(&totals(&VALUES), ",");
    let means: Vec<String> =
        totals(&VALUES).iter().map(|&sum| (sum as f64 / 10.0).to_string()).collect();
    let sum = |row: usize| VALUES[row].iter().sum::<i64>();
    let ids = [731, 402, 958, 517, 846, 690, 473, 922, 585, 764];
    let ranks = [3, 11, 18, 30, 41, 47, 58, 72, 80, 95];
    let field = |row: usize| if row < 6 { 10 } else { 14 };
    for (text, range, why) in [
        (
            format!(
                "date,{DAYS}\n{}",
                rows(|row, cells| format!("{},{cells}", 20_240_101 + 3 * row))
            ),
            "B2:F11",
            "column A (\"date\") counts as data, but runs in order",
        ),
        (
            format!("plot,{DAYS}\n{}", rows(|row, cells| format!("{},{cells}", ids[row]))),
            "B2:F11",
            "another magnitude",
        ),
        (
            format!("age,{DAYS}\n{}", rows(|row, cells| format!("{},{cells}", ranks[row]))),
            "B2:F11",
            "runs in order",
        ),
        (
            format!("dose,400,900,2700,8100,9900\n{}", named_rows()),
            "B2:F11",
            "row 1 (\"dose\") counts as data, but is of another magnitude",
        ),
        (
            format!("field,,,,,\n{}", rows(|row, cells| format!("{},{cells}", field(row)))),
            "B2:F11",
            "as a key does",
        ),
        (
            format!(
                "temperature,{DAYS}\n{}",
                rows(|row, cells| format!("{},{cells}", if row == 0 { "24.5" } else { "" }))
            ),
            "B2:F11",
            "holds one number",
        ),
        (format!("{0}\n{0}", rows(|_, cells| cells)), "A1:E10", "blank line"),
        (format!("{0}# frame 2\n{0}", rows(|_, cells| cells + ",")), "A1:E10", "comment"),
        (format!(",{DAYS}\n,2019,2020,2021,2022,2023\n{}", named_rows()), "B3:F12", "row 2"),
        (
            format!(
                "site,year,{DAYS}\n{}",
                rows(|row, cells| format!("s{},{},{cells}", row / 5, 2001 + row % 5))
            ),
            "C2:G11",
            "column B (\"year\")",
        ),
        (
            format!(
                "year,half,{DAYS}\n{}",
                rows(|row, cells| format!("{},{},{cells}", 2020 + row / 3, 1 + row % 3))
            ),
            "C2:G11",
            "column B (\"half\")",
        ),
        (
            format!(
                "lat,lon,{DAYS}\n{}",
                rows(|row, cells| format!("3{},9{},{cells}", ids[row], ids[9 - row]))
            ),
            "C2:G11",
            "column B",
        ),
        (format!(",{DAYS}\nKorea,{total}\n{}", named_rows()), "B3:F12", "is the sum of the others"),
        (
            format!("{}{total}\n", rows(|_, cells| cells)),
            "A1:E10",
            "row 11 counts as data, but is the sum",
        ),
        (
            format!(",{DAYS}\n{}∑,{total}\nØ,{}\nSource,,,,,\n", named_rows(), means.join(",")),
            "B2:F11",
            "is the mean",
        ),
        (format!(",{DAYS}\n{}∑,{total}\nAs of,2024,,,,\n", named_rows()), "B2:F11", "row 12"),
        (
            format!(
                "id2,{DAYS},week\n{}",
                rows(|row, cells| format!("{},{cells},{}", ids[row], sum(row)))
            ),
            "B2:F11",
            "column G (\"week\") counts as data, but is the sum",
        ),
        (
            format!(",{DAYS},nm\n{}", rows(|row, cells| format!("s{row},{cells},50"))),
            "B2:F11",
            "as a key does",
        ),
        (
            format!(
                "0,301,302,303,304,305\n{}",
                rows(|row, cells| format!("{},{cells}", 400 - row))
            ),
            "B2:F11",
            "row 1",
        ),
        // Rows count as a spreadsheet shows them.
        (
            format!("# a\n\n,{DAYS}\n{}∑,{total}\n", named_rows()).replace('\n', "\r\r\n"),
            "B7:F26",
            "row 27",
        ),
        (
            format!(
                "sep=,\n,{DAYS}\n{}∑,{total}\n",
                rows(|row, cells| format!("\"site\n{row}\",{cells}"))
            ),
            "B2:F11",
            "row 12",
        ),
    ] {
        let message = offers(&text, range, &as_grid(&VALUES));
        assert!(message.contains(why), "{message}");

        // It keeps its answer, and the options that the warning names silence it.
        let (grid, _) = read_with(text.as_bytes(), &ReadOptions::new()).unwrap();
        let mut options = ReadOptions::new();
        if message.contains("--no-header") {
            options = options.header(false);
        }
        if message.contains("--no-index") {
            options = options.index(false);
        }
        let (same, layout) = read_with(text.as_bytes(), &options).unwrap();
        assert_eq!((same, layout.warnings().is_empty()), (grid, message.contains("--no-")));
    }
}

#[test]
fn a_table_that_is_refused_for_its_labels_gets_its_range() {
    let total = joined(&totals(&VALUES), ",");
    let years = "2019,2020,2021,2022,2023";
    for (text, range, why) in [
        (format!("site,{years}\n{}", named_rows()), "B2:F11", "years in order"),
        (format!("site,{years}\n{}∑,{total}\n", named_rows()), "B2:F11", "line 1"),
        (
            format!("lat,8,8.5,9,9.5,10\n{}", rows(|row, cells| format!("{},{cells}", 47 - row))),
            "B2:F11",
            "line 1",
        ),
        (
            format!("x,9,4,70,31,2\n{}", rows(|row, cells| format!("{},{cells}", row * 7 % 10))),
            "B2:F11",
            "\"x\"",
        ),
        (
            format!("n,{DAYS}\n{}", rows(|row, cells| format!("{row},{cells}"))),
            "B2:F11",
            "counts up",
        ),
        (
            format!("land,site,{DAYS}\n{}", rows(|row, cells| format!("north,s{row},{cells}"))),
            "C2:G11",
            "\"s0\"",
        ),
        (
            format!(
                ",{DAYS},note\n{}",
                rows(|row, cells| format!("s{row},{cells},{}", if row == 4 { "wet" } else { "" }))
            ),
            "B2:F11",
            "line 6",
        ),
        (
            format!(",,,,,,\n,,{DAYS}\n{}", rows(|row, cells| format!(",s{row},{cells}"))),
            "C3:G12",
            "\"s0\"",
        ),
        (
            rows(|row, cells| format!("{},{cells}", if row == 0 { "Frame 1" } else { "" })),
            "B1:F10",
            "Frame 1",
        ),
        (format!("7,3\n,{DAYS}\n{}", named_rows()), "B3:F12", "line 2"),
        (format!("Frame,1,,,\n{0}Frame,2,,,\n{0}", rows(|_, cells| cells)), "A2:E11", "Frame"),
        (
            format!("Frame,1,at,0.5,s\n{0}Frame,2,at,1,s\n{0}", rows(|_, cells| cells)),
            "A2:E11",
            "Frame",
        ),
        (format!("{years},Total\n{}", rows(|_, cells| cells + ",60")), "A2:E11", "Total"),
        (format!("Frame 1\n{0}Frame 2\n{0}", rows(|_, cells| cells)), "A2:E11", "Frame 2"),
        (
            format!("Frame 1\n{0}\nFrame 2\n{0}", rows(|_, cells| cells)).replace(',', " "),
            "A2:E11",
            "Frame",
        ),
        (format!(",{DAYS}\n{}∑,{total}\n\nSource: a survey\n", named_rows()), "B2:F11", "line 14"),
        (
            format!(
                "day,{DAYS}\n{}All,{total}\n",
                rows(|row, cells| format!("{},{cells}", row * 7 % 10))
            ),
            "B2:F11",
            "\"All\"",
        ),
        (format!(",{DAYS}\n{}\nSecond run\nsite0,1,2,3,4,5\n", named_rows()), "B2:F11", "line 13"),
    ] {
        assert!(read_with(text.as_bytes(), &ReadOptions::new()).is_err(), "{text}");
        let message = offers(&text, range, &as_grid(&VALUES));
        assert!(message.contains(why), "{message}");
        // `--header` is offered only where it is enough.
        if message.contains("or --header") {
            let (grid, _) = read_with(text.as_bytes(), &ReadOptions::new().header(true)).unwrap();
            assert_eq!(grid, as_grid(&VALUES));
        }
    }
}

#[test]
fn a_bad_cell_is_no_reason_to_leave_data_out() {
    for (bad_row, bad) in [(1, "5,B,7,8,9"), (4, "B,B,B,B,B"), (9, "5,6,B,8,9"), (4, "5,6")] {
        let text = rows(|row, cells| if row == bad_row { bad.into() } else { cells });
        let error = read_with(text.as_bytes(), &ReadOptions::new()).unwrap_err();
        assert_eq!(error.position().unwrap().0, bad_row as u64 + 1);
        assert!(!error.worded(flag).contains("--range"), "{error}");
        assert_eq!(error.worded(flag).contains("--nodata"), bad.contains('B'), "{error}");
    }
}

#[test]
fn the_ends_of_a_large_table_are_tested_too() {
    let mut random = Random(1);
    let mut cell = || random.below(201) as i64 - 100;
    let values: Vec<Vec<i64>> = (0..3000).map(|_| (0..60).map(|_| cell()).collect()).collect();
    let line = |cells: &[i64]| format!("r,{},{}\n", joined(cells, ","), cells.iter().sum::<i64>());
    let body: String = values.iter().map(|cells| line(cells)).collect();
    let text = format!("{body}{}", line(&totals(&values)));
    let message = offers(&text, "B1:BI3000", &as_grid(&values));
    assert_eq!(message.matches("counts as data").count(), 2, "{message}");
    offers(&format!("{body}\n{body}"), "B1:BI3000", &as_grid(&values));
    offers(&text.replace("r,", "r,s,"), "C1:BJ3000", &as_grid(&values));
    offers(&format!("{text}Source: a survey\n"), "B1:BI3000", &as_grid(&values));
}

#[test]
fn the_ends_of_a_wide_table_are_tested_too() {
    let mut random = Random(2);
    let values: Vec<Vec<i64>> =
        (0..200).map(|_| (0..3000).map(|_| random.below(99) as i64).collect()).collect();
    let line = |cells: &[i64]| format!("{},{}\r\n", joined(cells, ","), cells.iter().sum::<i64>());
    let text = String::from_iter(values.iter().map(|cells| line(cells))) + &line(&totals(&values));
    offers(&text, "A1:DKJ200", &as_grid(&values));
}

#[test]
fn the_samples_raise_no_alarm() {
    for text in [
        "1 2 3 4 5\n5 4 3 2 1\n2 3 4 5 6\n6 5 4 3 2\n1 2 1 2 1\n".into(),
        "1 2 3 4 5\n".repeat(4),
        "329,330,328,327,327,329,327\n347,347,345,348,346,348,347\n389,383,379,374,372,366,364"
            .into(),
        rows(|_, cells| cells + "\n"),
        "1 2 1 2 1 2 1 2 1 2\n2 1 2 1 2 1 2 1 2 1\n".repeat(2),
    ] {
        let (_, layout) = read_with(text.as_bytes(), &ReadOptions::new()).unwrap();
        assert_eq!(layout.warnings(), [], "{text}");
    }
}

#[test]
fn what_is_called_a_total_is_left_out() {
    let sites = |ending: &str| rows(|row, cells| format!("site{row},{cells}{ending}"));
    for (text, notes) in [
        (format!(",{DAYS}\n{}합 계,60,50,40,30,20\n", sites("")), 1),
        (format!(",{DAYS},Grand Total\n{}Total,1,2,3,4,5,6\n", sites(",7")), 2),
        (
            format!(
                ",{DAYS},sum,mean,\n{},,,,,,,,\nSum,1,2,3,4,5,6,7,\n\nMean (mm),1,2,3,4,5,,,",
                sites(",7,8,")
            ),
            4,
        ),
        (
            format!(
                ",계,{DAYS}\n전체,9,8,7,6,5,4\n{}",
                rows(|row, cells| format!("site{row},1,{cells}"))
            ),
            2,
        ),
    ] {
        let in_korean_windows = encoding_rs::EUC_KR.encode(&text).0.into_owned();
        for bytes in [text.as_bytes(), &in_korean_windows] {
            let layout = gives(bytes, &as_grid(&VALUES));
            assert_eq!(
                layout.notes().iter().filter(|note| note.contains("a total")).count(),
                notes
            );
            assert_eq!(
                layout.col_label(0).zip(layout.row_label(0)),
                Some(("mon".into(), "site0".into()))
            );
            assert!(layout.warnings().iter().all(|warning| warning.to_string().contains("UTF-8")));
        }
    }
}

#[test]
fn a_total_is_data_in_a_range_or_between_rows_or_where_all_are_called_so() {
    let table = "x,a,Total\nr,17,42\nTotal,52,51\n";
    for options in [
        ReadOptions::new().range("B2:".parse().unwrap()),
        ReadOptions::new().header(false).index(false),
    ] {
        assert_eq!(read_with(table.as_bytes(), &options).unwrap().0, "17 42/52 51");
    }
    gives("x,total 2019,total 2020\nr,17,42\nAll Saints,52,51\n", "17 42/52 51");
    // Each ends some chunk of the stream.
    let long = ",a,b\n".to_owned() + &"r,17,42\nSum,5,1\nSum,3,4\n".repeat(40_000);
    let (grid, _) = Reader::new(long.as_bytes(), &ReadOptions::new()).unwrap().into_grid().unwrap();
    assert_eq!(grid.rows(), 3 * 40_000 - 2);
    assert!((0..grid.rows()).all(|row| grid.get(row, 1) == Some([42, 1, 4][row % 3].into())));
}

#[test]
fn the_largest_block_is_offered() {
    let settings =
        "Mode,Absorbance,,,,\nWavelength,,,450,,\nFlashes,,,25,,\nArea,,,A1-H12,,\n,,,,,\n";
    offers(
        &format!("{settings}<>,1,2,3,4,5\n{}End,,done,,,\n", named_rows()),
        "B7:F16",
        &as_grid(&VALUES),
    );
}

#[test]
fn lines_of_cells_that_are_padded_to_three_digits_are_a_grid() {
    gives("205,093,117\n203,101,092\n", "205 93 117/203 101 92");
    for text in ["205,093,117\n", "205,093\n203,101\n", "5,093,117\n3,101,092\n"] {
        assert!(read_with(text.as_bytes(), &ReadOptions::new()).is_err(), "{text}");
    }
}
