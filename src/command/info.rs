//! `tetromax info`.

use anyhow::Result;
use serde_json::json;
use tetromax::{Layout, Summary};

use super::Exit;
use super::input::{Input, say_notes};
use crate::draw::counted;
use crate::report::json::number;
use crate::system::console::{self, shortened};

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

impl Args {
    pub(super) fn run(self) -> Result<Exit> {
        let (summary, layout) = self.input.read(|reader| reader.summarize())?;
        say_notes(&self.input.name(), &layout);
        console::print(&if self.json {
            as_json(&summary, &layout)
        } else {
            as_text(&summary, &layout)
        })?;
        Ok(Exit::Success)
    }
}

/// The labels of the rows and of the columns, where there are any.
fn labels(layout: &Layout) -> [Option<Vec<String>>; 2] {
    let rows: Vec<String> = (0..layout.rows()).map_while(|row| layout.row_label(row)).collect();
    let cols: Vec<String> = (0..layout.cols()).map_while(|col| layout.col_label(col)).collect();
    [rows, cols].map(|labels| Some(labels).filter(|labels| !labels.is_empty()))
}

fn as_json(summary: &Summary, layout: &Layout) -> String {
    let [row_labels, col_labels] = labels(layout);
    let report = json!({
        "format": layout.format().to_string(),
        "rows": layout.rows(),
        "cols": layout.cols(),
        "missing": summary.missing,
        "min": summary.min.map(number),
        "max": summary.max.map(number),
        "sum": number(summary.sum),
        "row_labels": row_labels,
        "col_labels": col_labels,
        "notes": layout.notes(),
    });
    format!("{report}\n")
}

fn as_text(summary: &Summary, layout: &Layout) -> String {
    let some = |labels: Option<Vec<String>>| {
        let shown: Vec<String> =
            labels.iter().flatten().map(|label| shortened(label, 20)).collect();
        match &shown[..] {
            [] => "none".into(),
            [first, second, _, _, .., last] => format!("{first}, {second}, …, {last}"),
            all => all.join(", "),
        }
    };
    let [row_labels, col_labels] = labels(layout).map(some);
    let mut facts = vec![
        ("format", layout.format().to_string()),
        (
            "size",
            format!("{}, {}", counted(layout.rows(), "row"), counted(layout.cols(), "column")),
        ),
        ("row labels", row_labels),
        ("column labels", col_labels),
        ("missing cells", summary.missing.to_string()),
        (
            "range",
            summary
                .min
                .zip(summary.max)
                .map_or("none".into(), |(min, max)| format!("{min} to {max}")),
        ),
        ("sum", summary.sum.to_string()),
    ];
    facts.extend(
        layout.coordinates((0, 0)).map(|(x, y)| ("first cell at", format!("x {x}, y {y}"))),
    );
    facts.iter().map(|(name, fact)| format!("{name:15}{fact}\n")).collect()
}
