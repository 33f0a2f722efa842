//! The parser, the kernels and the methods, each beside a plain peer whose answer it must match.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tetromax::{Grid, Method, Query, ReadOptions, Reader, Shape, Value};

const SIDE: usize = 500;

fn values() -> Vec<i32> {
    let states = std::iter::successors(Some(1_u64), |state| {
        Some(state.wrapping_mul(0x2545_f491_4f6c_dd1d).wrapping_add(1))
    });
    states.take(SIDE * SIDE).map(|state| 1 + (state >> 40) as i32 % 1000).collect()
}

fn best(query: &Query, grid: &Grid<'_>) -> Value {
    query.solve(grid).unwrap().placements()[0].sum()
}

fn parser(criterion: &mut Criterion) {
    type Spelling = fn(i32) -> String;
    let spellings: [(&str, Spelling); 3] = [
        ("short", |value| value.to_string()),
        ("signed", |value| ((value - 500) * 9973).to_string()),
        ("decimal", |value| (f64::from(value) / 100.0).to_string()),
    ];
    let mut group = criterion.benchmark_group("parser");
    for (name, spell) in spellings {
        let line = |row: &[i32]| {
            row.iter().map(|&value| spell(value)).collect::<Vec<_>>().join(" ") + "\n"
        };
        // With a size on top, no time goes to looking for separators and labels.
        let rows: String = values().chunks(SIDE).map(line).collect();
        let text = format!("{SIDE} {SIDE}\n{rows}");
        // The best single cell is the cheapest query, so the time is the parser's.
        let query = Query::new().size(1).threads(1);
        let ours = || {
            query
                .solve_reader(Reader::new(text.as_bytes(), &ReadOptions::new()).unwrap())
                .unwrap()
                .0
        };
        let plain = || {
            rows.split_ascii_whitespace().map(|word| word.parse().unwrap()).fold(f64::MIN, f64::max)
        };
        assert_eq!(ours().placements()[0].sum().to_f64(), plain());
        group.throughput(Throughput::Bytes(text.len() as u64));
        group.bench_function(format!("{name}/tetromax"), |bencher| bencher.iter(ours));
        group.bench_function(format!("{name}/std"), |bencher| bencher.iter(plain));
    }
}

/// Adds up every cell of every placement.
fn plain_best(values: &[i32], shapes: &[Shape]) -> i32 {
    let best_of = |shape: &Shape| {
        let (rows, cols) = (SIDE - shape.rows(), SIDE - shape.cols());
        let corners = (0..=rows).flat_map(|row| (0..=cols).map(move |col| row * SIDE + col));
        corners
            .map(|corner| {
                shape.cells().iter().map(|&(row, col)| values[corner + row * SIDE + col]).sum()
            })
            .max()
    };
    shapes.iter().filter_map(best_of).max().unwrap()
}

fn kernels(criterion: &mut Criterion) {
    let values = values();
    let scaled = |factor: i64| {
        Grid::new(
            SIDE,
            SIDE,
            values.iter().map(|&value| i64::from(value) * factor).collect::<Vec<_>>(),
        )
        .unwrap()
    };
    let decimals =
        Grid::new(SIDE, SIDE, values.iter().map(|&value| f64::from(value)).collect::<Vec<_>>())
            .unwrap();
    let grids = [
        ("small", 1, scaled(1)),
        ("large", 100, scaled(100)),
        ("huge", 1 << 32, scaled(1 << 32)),
        ("decimal", 1, decimals),
    ];
    let disc = (0..21 * 21_usize)
        .map(|cell| (cell / 21, cell % 21))
        .filter(|(row, col)| row.abs_diff(10).pow(2) + col.abs_diff(10).pow(2) <= 100);
    let queries = [
        ("tetromino", Query::new()),
        ("pentomino", Query::new().size(5)),
        ("disc", Query::new().shapes(Shape::new(disc))),
    ];

    let mut group = criterion.benchmark_group("kernel");
    group.throughput(Throughput::Elements(values.len() as u64)).sample_size(20);
    for (piece, query) in queries {
        let (shapes, query) = (query.orientations().unwrap(), query.threads(1));
        let expected = i64::from(plain_best(&values, &shapes));
        group.bench_function(format!("{piece}/plain"), |bencher| {
            bencher.iter(|| plain_best(&values, &shapes))
        });
        for (kind, factor, grid) in &grids {
            assert_eq!(best(&query, grid), (expected * factor).into());
            group.bench_function(format!("{piece}/{kind}"), |bencher| {
                bencher.iter(|| best(&query, grid))
            });
        }
    }
}

fn methods(criterion: &mut Criterion) {
    let grid = Grid::new(SIDE, SIDE, values()).unwrap();
    let mut group = criterion.benchmark_group("method");
    group.sample_size(10);
    for &method in Method::TEXTBOOK.iter().chain([&Method::Auto]) {
        let query = Query::new().method(method);
        assert_eq!(best(&query, &grid), best(&Query::new(), &grid));
        group.bench_function(method.name(), |bencher| bencher.iter(|| best(&query, &grid)));
    }
}

criterion_group!(benches, parser, kernels, methods);
criterion_main!(benches);
