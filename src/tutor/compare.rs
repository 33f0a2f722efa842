//! All methods on one board, side by side.

use std::time::{Duration, Instant};

use anyhow::Result;
use tetromax::{ErrorKind, Grid, Method, Query, Step};

use crate::draw::BOLD;
use crate::system::progress::Bar;

/// A quick method is repeated for this long, and its best time counts.
const MEASURE_FOR: Duration = Duration::from_millis(20);

pub fn table(grid: &Grid<'_>) -> Result<String> {
    let methods: Vec<Method> = Method::TEXTBOOK.iter().copied().chain([Method::Auto]).collect();
    let mut rows = vec![["method", "answer", "placements examined", "time"].map(String::from)];
    let (bar, mut notes) = (Bar::default(), String::new());
    for (done, &method) in methods.iter().enumerate() {
        bar.update(Some(done as f64 / methods.len() as f64), || format!("running {method}"));
        match measure(grid, method) {
            Err(error) if error.kind() == ErrorKind::Limit && method != Method::Auto => {
                rows.push([method.name(), "refused", "", ""].map(String::from));
                notes += &format!("{}\n", error.to_string().lines().next().unwrap_or_default());
            }
            row => rows.push(row?),
        }
    }

    let [name, answer, count, time] =
        [0, 1, 2, 3].map(|col| rows.iter().map(|row| row[col].len()).max().unwrap_or(0));
    let lines: Vec<String> = rows
        .iter()
        .map(|[a, b, c, d]| {
            format!("{a:name$}  {b:>answer$}  {c:>count$}  {d:>time$}").trim_end().to_string()
        })
        .collect();
    let legend = "Repeats count: a walk finds most pieces from both ends. auto adds up no placement on its own.";
    Ok(format!("{BOLD}{}{BOLD:#}\n{}\n\n{notes}{legend}\n", lines[0], lines[1..].join("\n")))
}

fn measure(grid: &Grid<'_>, method: Method) -> tetromax::Result<[String; 4]> {
    let (query, began) = (Query::new().method(method), Instant::now());
    let solution = query.solve(grid)?;
    let mut fastest = began.elapsed();
    while began.elapsed() < MEASURE_FOR {
        let again = Instant::now();
        query.solve(grid)?;
        fastest = fastest.min(again.elapsed());
    }
    // Counting is a run of its own, so that it costs the timed runs nothing.
    let mut examined = 0_u64;
    if method != Method::Auto {
        method
            .trace(grid, None, |step| examined += u64::from(matches!(step, Step::Piece { .. })))?;
    }
    Ok([
        method.to_string(),
        solution.best().map_or("none".into(), |best| best.sum().to_string()),
        if method == Method::Auto { "shared sums".into() } else { examined.to_string() },
        format!("{:.3} ms", fastest.as_secs_f64() * 1e3),
    ])
}
