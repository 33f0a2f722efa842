//! The keywords of `tetromax.solve`, as a query.

use std::time::{Duration, Instant};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tetromax::{Amount, Area, Length, Query, Shape};

use crate::keywords::{Keywords, typed, wrong_type};
use crate::number::{Count, Number};
use crate::source::{Marked, Source};
use crate::wording::{Remarks, exception, exception_after};

/// A number, or a text that may have a unit.
#[derive(FromPyObject)]
enum Quantity<N> {
    Text(String),
    Number(N),
}

/// A `bool` is a number too, so it comes first.
#[derive(FromPyObject)]
enum Compact {
    Switch(bool),
    Ratio(f64),
}

const NUMBER: &str = "a number";
const QUANTITY: &str = "a number or a string";
const SIDES: &str = r#"a height and a width, such as (3, 8) or "300mx800m""#;

/// What is said of the files of a footprint and of masks goes to `remarks`.
pub fn query(keywords: &Keywords<'_>, remarks: &mut Remarks) -> PyResult<Query> {
    let mut query = with_goal(with_piece(Query::new(), keywords)?, keywords)?;
    match keywords.any("footprint")?.map(|given| given.extract()).transpose()? {
        Some(Source::Array(array)) => {
            let (grid, map) = (array.grid(remarks)?, array.map()?);
            query = query.footprint(&grid, map.as_ref()).map_err(exception)?;
        }
        Some(Source::File(file)) => {
            let subject = format!("the footprint {}: ", file.name);
            let read = query.footprint_file(&file.path);
            let (with_footprint, layout) =
                read.map_err(|error| exception_after(&subject, &error))?;
            remarks.add(layout.notes(), layout.warnings(), &subject);
            query = with_footprint;
        }
        None => {}
    }
    let adders: [(&str, fn(_, _) -> _); 4] = [
        ("exclude", Query::exclude),
        ("within", Query::within),
        ("centres", Query::centres),
        ("existing", Query::existing),
    ];
    for (name, add) in adders {
        for marked in keywords.get::<Vec<Marked<'_>>>(name, "a mask")?.unwrap_or_default() {
            query = add(query, marked.mask(remarks)?);
        }
    }
    Ok(query)
}

fn with_piece(mut query: Query, keywords: &Keywords<'_>) -> PyResult<Query> {
    query = query.diagonal(keywords.is_on("diagonal")?).overhang(keywords.is_on("overhang")?);
    match keywords.get("size", "an integer or a string")? {
        Some(Quantity::Number(Count(cells))) => query = query.area(Area::Cells(cells)),
        Some(Quantity::Text(text)) => {
            query = query.area(text.parse().map_err(exception)?).typed_as(&text)
        }
        None => {}
    }
    match keywords.get("compact", "True or a number")? {
        Some(Compact::Switch(true)) => query = query.compact(Query::COMPACT),
        Some(Compact::Ratio(ratio)) => query = query.compact(ratio),
        _ => {}
    }
    if let Some(texts) = keywords.texts("shapes")? {
        let letters = texts.iter().flat_map(|text| text.split(','));
        query = query.shapes(
            letters.map(Shape::tetromino).collect::<Result<Vec<_>, _>>().map_err(exception)?,
        );
    }
    if let Some(drawings) = keywords.texts("shape")? {
        let shapes: Result<Vec<Shape>, _> =
            drawings.iter().map(|drawing| drawing.parse()).collect();
        query = query.shapes(shapes.map_err(exception)?);
    }
    if let Some(radius) = keywords.get("disc", QUANTITY)? {
        let radius = length(radius, &mut query)?;
        query = query.disc(radius);
    }
    if let Some(rect) = keywords.any("rect")? {
        let [height, width] = sides(&rect)?;
        let (height, width) = (length(height, &mut query)?, length(width, &mut query)?);
        query = query.rect(height, width);
    }
    if let Some(orient) = keywords.parsed("orient")? {
        query = query.orient(orient);
    }
    match keywords.get::<Quantity<Number>>("reach", QUANTITY)? {
        Some(Quantity::Number(sum)) => query = query.reach(Amount::Sum(sum.into())),
        Some(Quantity::Text(text)) => query = query.reach(text.parse().map_err(exception)?),
        None => {}
    }
    Ok(query)
}

fn with_goal(mut query: Query, keywords: &Keywords<'_>) -> PyResult<Query> {
    query = query.minimize(keywords.is_on("min")?).allow_overlap(keywords.is_on("allow_overlap")?);
    query = query.joint(keywords.is_on("joint")?).cover(keywords.is_on("cover")?);
    if let Some(Count(top)) = keywords.get("top", "an integer")? {
        query = query.top(top);
    }
    if let Some(distance) = keywords.get("apart", QUANTITY)? {
        let distance = length(distance, &mut query)?;
        query = query.apart(distance);
    }
    if let Some(value) = keywords.get::<Number>("fill", NUMBER)? {
        query = query.fill(value);
    }
    if let Some(unit) = keywords.parsed("density")? {
        query = query.density(unit);
    }
    if let Some(method) = keywords.parsed("method")? {
        query = query.method(method);
    }
    if let Some(Count(threads)) = keywords.get("threads", "an integer")? {
        query = query.threads(threads);
    }
    if let Some(seconds) = keywords.get("time_limit", NUMBER)? {
        query = query.deadline(deadline(seconds)?);
    }
    if let Some(percent) = keywords.get("tolerance", NUMBER)? {
        query = query.tolerance(percent);
    }
    Ok(query)
}

/// The query keeps a text, for its notes.
fn length(given: Quantity<f64>, query: &mut Query) -> PyResult<Length> {
    match given {
        Quantity::Number(cells) => Ok(Length::Cells(cells)),
        Quantity::Text(text) => {
            *query = std::mem::take(query).typed_as(&text);
            text.parse().map_err(exception)
        }
    }
}

fn sides(rect: &Bound<'_, PyAny>) -> PyResult<[Quantity<f64>; 2]> {
    let sides: Vec<Quantity<f64>> = match rect.extract::<String>() {
        Ok(text) => text.split(['x', 'X', '×']).map(|side| Quantity::Text(side.into())).collect(),
        Err(_) => {
            let items = rect.try_iter().map_err(|_| wrong_type(rect, "rect", SIDES))?;
            items.map(|side| typed(&side?, "a side of rect", QUANTITY)).collect::<PyResult<_>>()?
        }
    };
    sides
        .try_into()
        .map_err(|_| PyValueError::new_err(format!("rect must be {SIDES}, not {rect:?}")))
}

fn deadline(seconds: f64) -> PyResult<Instant> {
    let limit = Duration::try_from_secs_f64(seconds).ok();
    limit.and_then(|limit| Instant::now().checked_add(limit)).ok_or_else(|| {
        PyValueError::new_err("time_limit must be a finite number of seconds, from 0")
    })
}
