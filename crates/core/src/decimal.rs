//! Decimals as a player sees them. A number keeps all its digits, but is compared at the four places that are shown.
//!
//! `numbers.gd` in the Godot runner does the same sums in the same order.

const PARTS: f64 = 10_000.0;
/// From here on, a float has no digits to spare after the fourth place.
const LARGEST_ROUNDED: f64 = 1e11;
/// The least that is not shown as 0.
pub(crate) const LEAST_SHOWN: f64 = 0.00005;
const ROUNDING_ERROR: f64 = 1e-9;

/// The float nearest to the half that lies above so many ten-thousandths.
fn half_above(parts: f64) -> f64 {
    (2.0 * parts + 1.0) / (2.0 * PARTS)
}

fn parts_of(size: f64) -> f64 {
    let parts = (size * PARTS).floor();
    parts + f64::from(size >= half_above(parts))
}

/// The number that is shown. Of two numbers, the larger is never shown as the smaller.
pub fn as_shown(number: f64) -> f64 {
    if number.abs() >= LARGEST_ROUNDED { number } else { (parts_of(number.abs()) / PARTS).copysign(number) }
}

/// The two, ready to compare. Only near neighbours need rounding.
#[inline]
pub fn comparable(one: f64, other: f64) -> (f64, f64) {
    if one != other && (one - other).abs() < 0.001 { (as_shown(one), as_shown(other)) } else { (one, other) }
}

/// The least and the most that are shown as this number is.
pub fn shown_alike(number: f64) -> [f64; 2] {
    let size = number.abs();
    let [least, most] = match parts_of(size) {
        _ if size > LARGEST_ROUNDED => [size, size],
        0.0 => [-LEAST_SHOWN.next_down(), LEAST_SHOWN.next_down()],
        parts => [half_above(parts - 1.0), half_above(parts).next_down().min(LARGEST_ROUNDED)],
    };
    if number < 0.0 { [-most, -least] } else { [least, most] }
}

/// Adds, so that `0.1 + 0.2 - 0.3` is truly 0 as a weight, a chance or a divisor.
#[inline]
pub fn sum(one: f64, other: f64) -> f64 {
    let sum = one + other;
    if sum.abs() < ROUNDING_ERROR { 0.0 } else { sum }
}

/// With the sign of the divisor, which is not 0. It is never shown as the divisor itself, so `0.3 % 0.1` is 0.
pub fn remainder(number: f64, divisor: f64) -> f64 {
    let rest = number % divisor;
    let rest = if rest != 0.0 && (rest < 0.0) != (divisor < 0.0) { rest + divisor } else { rest };
    let (shown, whole) = comparable(rest, divisor);
    if shown == whole || rest.abs() < ROUNDING_ERROR { 0.0 } else { rest }
}

/// Reads a finite number as `str::parse` does. It goes by way of JSON, whose reader a page has already: a second reader
/// would add 12 KB to every story's export.
pub fn parse(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let sign = if digits.starts_with('-') { "-" } else { "" };
    let digits = digits.strip_prefix(['-', '+']).unwrap_or(digits);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let is_number = whole.len() + fraction.len() > 0 && whole.bytes().all(|byte| byte.is_ascii_digit());
    let whole = Some(whole.trim_start_matches('0')).filter(|whole| !whole.is_empty()).unwrap_or("0");
    let json = (is_number && text.trim_end() == text).then(|| [sign, whole, ".", fraction, "0", exponent].concat())?;
    serde_json::from_str::<serde_json::Value>(&json).ok()?.as_f64()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Value;

    #[test]
    fn a_number_is_read_as_the_standard_library_reads_it() {
        let pieces = ["", "-", "+", ".", "0", "007", "1", "123456789012345678901", "e", "E-3", "e999", " ", "x", "inf"];
        let longer = |texts: Vec<String>, _| {
            texts.iter().flat_map(|text| pieces.map(|piece| format!("{text}{piece}"))).collect::<Vec<_>>()
        };
        for text in (0..4).fold(vec![String::new()], longer) {
            let expected = text.parse().ok().filter(|number: &f64| number.is_finite());
            assert_eq!(parse(&text).map(f64::to_bits), expected.map(f64::to_bits), "{text:?}");
        }
    }

    fn samples() -> impl Iterator<Item = f64> {
        let halves = (0..3_000).flat_map(|step| [0.0, 1.0, 7e3, 9e9].map(|whole| whole + f64::from(step) / 20_000.0));
        halves.flat_map(|near| [near.next_down(), near, near.next_up()]).flat_map(|size| [size, -size])
    }

    #[test]
    fn a_number_is_compared_as_it_is_printed() {
        for number in samples() {
            assert_eq!(as_shown(number), Value::Number(number).to_string().parse::<f64>().unwrap(), "{number}");
            assert_eq!(Value::Number(number).holds(), as_shown(number) != 0.0, "{number}");
        }
    }

    #[test]
    fn the_range_that_is_shown_alike_is_exact() {
        for number in samples().chain([LARGEST_ROUNDED.next_down(), LARGEST_ROUNDED, LARGEST_ROUNDED.next_up(), 1e300])
        {
            let ([least, most], shown) = (shown_alike(number), as_shown(number));
            assert_eq!([as_shown(least), as_shown(most)], [shown; 2], "{number}");
            assert!(as_shown(least.next_down()) < shown && as_shown(most.next_up()) > shown, "{number}");
        }
    }
}
