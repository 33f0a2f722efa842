//! How often the checks for labels and totals raise a false alarm, or miss, on generated tables.

use tetromax::ReadOptions;

use super::edges::offered_range;
use super::{Random, read_with};

/// A grid with no labels and no totals, of the family that `kind` picks.
fn ordinary_grid(kind: usize, rows: usize, cols: usize, random: &mut Random) -> Vec<Vec<f64>> {
    // Terrain is a sum of waves, each smaller and shorter than the one before.
    let longest = 12.0 + 80.0 * random.share();
    let waves: Vec<[f64; 4]> = (0..8)
        .map(|wave| {
            let (length, turn) = (longest / 1.4_f64.powi(wave), std::f64::consts::TAU);
            let (down, across) = (turn * random.share()).sin_cos();
            [
                length * length / longest,
                turn * down / length,
                turn * across / length,
                turn * random.share(),
            ]
        })
        .collect();
    let slope = [random.normal() * 10.0, random.normal() * 10.0];
    let mut cell = |row: f64, col: f64| {
        let height = || -> f64 {
            waves
                .iter()
                .map(|[size, down, across, phase]| size * (down * row + across * col + phase).sin())
                .sum()
        };
        match kind {
            0 => 1.0 + random.below(1000) as f64,
            1 => random.below(10) as f64,
            2 => random.below(2) as f64,
            3 => (100.0 * random.normal().exp()).round(),
            4 => (100.0 * random.normal()).round() / 100.0,
            5 => (500.0 * (random.share() - 0.8)).max(0.0).round(),
            6 => (500.0 + 3.0 * height()).round(),
            7 => (10.0 * height()).max(0.0).round() / 10.0,
            8 => (500.0 + height() + 3.0 * random.normal()).round(),
            9 => 1e9 + random.below(100) as f64,
            _ => (500.0 + slope[0] * row + slope[1] * col + random.normal()).round(),
        }
    };
    (0..rows).map(|row| (0..cols).map(|col| cell(row as f64, col as f64)).collect()).collect()
}

#[test]
fn ordinary_grids_raise_under_one_alarm_in_100() {
    const KINDS: usize = 11;
    const EACH: usize = 300;
    let mut random = Random(14500);
    let mut alarms = [0; KINDS];
    for (kind, alarms) in alarms.iter_mut().enumerate() {
        for number in 0..EACH {
            // Small grids have the most coincidences.
            let most = [6, 12, 24, 60][number % 4];
            let [rows, cols] = [(); 2].map(|()| 3 + random.below(most - 2));
            let line = |row: &Vec<f64>| {
                row.iter().map(f64::to_string).collect::<Vec<_>>().join(",") + "\n"
            };
            let mut text: String =
                ordinary_grid(kind, rows, cols, &mut random).iter().map(line).collect();
            if number % 3 == 0 {
                text.insert_str(0, &(vec!["name"; cols].join(",") + "\n"));
            }
            let read = read_with(text.as_bytes(), &ReadOptions::new());
            *alarms += usize::from(!read.is_ok_and(|(_, layout)| layout.warnings().is_empty()));
        }
    }
    println!("alarms in {EACH} grids of each kind: {alarms:?}");
    assert!(100 * alarms.iter().sum::<usize>() < KINDS * EACH, "{alarms:?}");
}

/// A line of labels or totals to go with `lines`, of the family that `kind` picks, and its name.
fn extra_line(kind: usize, lines: &[Vec<f64>], random: &mut Random) -> (Vec<f64>, &'static str) {
    let (len, step) = (lines[0].len(), 1.0 + random.below(20) as f64);
    let sum = |at: usize| lines.iter().map(|line| line[at]).sum::<f64>();
    let value = |at: usize| match kind {
        0 => sum(at) + random.below(50) as f64,
        1 => sum(at),
        2 => (100.0 * sum(at) / lines.len() as f64).round() / 100.0,
        3 => step * (at + 1) as f64,
        4 => step + (2 * at / len) as f64,
        5 => step + (at % 2) as f64,
        _ => (100_000 + random.below(900_000)) as f64,
    };
    ((0..len).map(value).collect(), if kind == 0 { "Total" } else { "x" })
}

fn turned(lines: &[Vec<f64>]) -> Vec<Vec<f64>> {
    (0..lines[0].len()).map(|at| lines.iter().map(|line| line[at]).collect()).collect()
}

#[test]
fn under_one_in_100_labels_and_totals_is_missed() {
    const KINDS: usize = 7;
    const EACH: usize = 400;
    let mut random = Random(14500);
    let mut misses = [0; KINDS];
    for (kind, misses) in misses.iter_mut().enumerate() {
        for number in 0..EACH {
            // Four values are the fewest that count, and six that repeat a key.
            let least = [3, 3, 3, 4, 6, 6, 3][kind];
            let most = [1, 6, 20, 60][number % 4];
            let (count, len) = (3 + random.below(most), least + random.below(most));
            let family = [0, 3, 4, 0, 1][number % if kind < 2 { 5 } else { 4 }];
            let data = ordinary_grid(family, count, len, &mut random);
            let (extra, name) = extra_line(kind, &data, &mut random);
            let (mut lines, mut names) = (data.clone(), vec!["x"; count]);
            let at = if kind < 3 { count } else { 0 };
            lines.insert(at, extra);
            names.insert(at, name);

            let words = |line: &Vec<f64>| line.iter().map(f64::to_string).collect::<Vec<_>>();
            let (text, data): (Vec<String>, _) = if random.below(2) == 0 {
                let row = |(line, name)| format!("{name},{}", words(line).join(","));
                let header = ",x".repeat(len);
                ([header].into_iter().chain(lines.iter().zip(names).map(row)).collect(), data)
            } else {
                let rows = turned(&lines).into_iter().map(|line| words(&line).join(","));
                ([names.join(",")].into_iter().chain(rows).collect(), turned(&data))
            };
            let text = text.join("\n");
            let options = offered_range(&text).map_or(ReadOptions::new(), |(_, range)| {
                ReadOptions::new().range(range.parse().unwrap())
            });
            let read = read_with(text.as_bytes(), &options).ok();
            let values =
                |grid: &str| -> Vec<f64> { grid.split([' ', '/']).flat_map(str::parse).collect() };
            *misses += usize::from(read.is_none_or(|(grid, _)| values(&grid) != data.concat()));
        }
    }
    println!("misses in {EACH} tables of each kind: {misses:?}");
    assert!(100 * misses.iter().sum::<usize>() < KINDS * EACH, "{misses:?}");
}
