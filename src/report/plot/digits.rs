//! Numbers in a few digits.

use tetromax::Value;

/// The significant digits of a value in a cell or a legend, and of a sum in a title.
const VALUE_DIGITS: usize = 4;
const SUM_DIGITS: usize = 5;
/// These many tell any two floats apart.
const ALL_DIGITS: usize = 17;

/// Numbers get an exponent below the first of these, and from the others on.
const TINY: f64 = 1e-3;
const HUGE_VALUE: f64 = 1e7;
const HUGE_SUM: f64 = 1e15;

/// A value in a few characters.
pub fn brief(value: f64) -> String {
    rounded(value, VALUE_DIGITS, HUGE_VALUE)
}

/// A sum: exact if it is an integer.
pub fn sum(sum: Value) -> String {
    rounded_sum(sum, SUM_DIGITS)
}

/// Two sums, with as many digits as it takes to show that they differ.
pub fn contrasted(sums: [Value; 2]) -> [String; 2] {
    let mut pairs =
        (SUM_DIGITS..=ALL_DIGITS).map(|digits| sums.map(|sum| rounded_sum(sum, digits)));
    pairs.find(|[one, other]| one != other).unwrap_or_else(|| sums.map(sum))
}

/// The power of ten of a number's first digit. `log10` would load the system's maths library at
/// every start.
pub fn exponent(value: f64) -> i32 {
    let text = format!("{value:e}");
    text.split_once('e').and_then(|(_, exponent)| exponent.parse().ok()).unwrap_or(0)
}

fn rounded_sum(sum: Value, digits: usize) -> String {
    match sum.as_integer() {
        Some(whole) => whole.to_string(),
        None => rounded(sum.to_f64(), digits, HUGE_SUM),
    }
}

/// Without an exponent, every digit before the point is kept.
fn rounded(value: f64, digits: usize, huge: f64) -> String {
    if value == 0.0 {
        return "0".into();
    }
    if !(TINY..huge).contains(&value.abs()) {
        // The exponent takes the room of a digit.
        return format!("{value:.*e}", digits - 2);
    }
    let decimals = (digits as i32 - 1 - exponent(value)).max(0) as usize;
    let text = format!("{value:.decimals$}");
    if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_but_differ_where_they_must() {
        assert_eq!(
            [0.012_345_6, 2.5, -1200.4, 3e9].map(brief),
            ["0.01235", "2.5", "-1200", "3.00e9"]
        );
        assert_eq!(sum(440.570_515_692_234.into()), "440.57");
        assert_eq!(sum(11_131_281.74.into()), "11131282");
        assert_eq!(sum(Value::Integer(10_i128.pow(17) + 1)), "100000000000000001");
        assert_eq!(contrasted([440.5708.into(), 440.5721.into()]), ["440.571", "440.572"]);
    }
}
