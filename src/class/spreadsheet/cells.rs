//! Text, numbers and ids, as a spreadsheet leaves them in a cell.

use crate::support::text;

/// A spreadsheet takes a cell that starts with one of these for a formula.
pub const FORMULA: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
const DECIMAL_MARKS: [char; 2] = ['.', ','];
const THOUSANDS_MARKS: [char; 7] =
    ['.', ',', ' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// A cell that a spreadsheet shows as text, and never works out.
pub fn as_text(text: &str) -> String {
    let mark = if text.trim_start().starts_with(FORMULA) { "'" } else { "" };
    mark.to_owned() + &text::printable(text)
}

/// Reads `7.5`, `7,5`, `1,000.00` and `2.5E+01`. A lone mark is the decimal
/// one, so ask for its [`ambiguity`] wherever a thousand is possible.
pub fn number(cell: &str) -> Option<f64> {
    let (digits, exponent) = split_exponent(cell).unwrap_or((cell, "0"));
    let (whole, fraction) = match digits.rfind(DECIMAL_MARKS) {
        // A mark that comes twice is between thousands.
        Some(at) if !digits[..at].contains(&digits[at..=at]) => {
            (&digits[..at], &digits[at + 1..])
        }
        _ => (digits, ""),
    };
    let whole = match is_in_thousands(whole) {
        true => whole.replace(THOUSANDS_MARKS, ""),
        false => whole.to_owned(),
    };
    let value = format!("0{whole}.{fraction}e{exponent}").parse::<f64>().ok();
    value.filter(|value| value.is_finite() && is_digits(&(whole + fraction)))
}

/// Why a cell such as `1,000` or `1.250` could be either of two numbers.
pub fn ambiguity(cell: &str) -> Option<String> {
    let (whole, rest) = cell.split_once(DECIMAL_MARKS)?;
    let small = number(cell)?;
    (is_in_thousands(cell) && is_digits(whole) && is_digits(rest))
        .then(|| format!("`{cell}` may mean {small} or {whole}{rest}"))
}

/// `2.5` and `+01` of `2.5E+01`.
fn split_exponent(cell: &str) -> Option<(&str, &str)> {
    let (digits, exponent) = cell.split_once(['E', 'e'])?;
    is_digits(exponent.strip_prefix(['+', '-'])?).then_some((digits, exponent))
}

/// As `1,000` and `12 345 678` are.
fn is_in_thousands(text: &str) -> bool {
    text.split_once(THOUSANDS_MARKS).is_some_and(|(first, rest)| {
        let mut groups = rest.split(THOUSANDS_MARKS);
        is_digits(first)
            && first.len() <= 3
            && !first.starts_with('0')
            && groups.all(|group| is_digits(group) && group.len() == 3)
    })
}

/// The id in a cell, or why a spreadsheet has left it unreadable.
pub fn id(cell: &str) -> Result<&str, String> {
    let is_rounded = cell.contains('+') && number(cell).is_some();
    // Some countries write a student number as `12.345.678`.
    let has_thousands = cell.contains(',') && is_in_thousands(cell);
    if is_rounded || has_thousands || ambiguity(cell).is_some() {
        return Err(format!(
            "`{cell}` is an id that a spreadsheet has written as a number. \
             Format the column as text, with every digit and no separator"
        ));
    }
    Ok(without_decimals(cell))
}

/// `4101` of `4101.0`. Anything but a whole number stays as it is.
pub fn without_decimals(id: &str) -> &str {
    match id.split_once(DECIMAL_MARKS) {
        Some((whole, zeros))
            if is_digits(whole)
                && is_digits(zeros)
                && zeros.bytes().all(|digit| digit == b'0')
                && !is_in_thousands(id) =>
        {
            whole
        }
        _ => id,
    }
}

/// What is the same in an id before and after a spreadsheet has taken it for a
/// number: `004101` and `4101.0` are both `4101`.
pub fn without_zeros(id: &str) -> &str {
    let id = without_decimals(id);
    if is_digits(id) { id.trim_start_matches('0') } else { id }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_have_either_decimal_mark() {
        for (cell, value) in [
            ("7", 7.0),
            ("7,5", 7.5),
            (".5", 0.5),
            ("1,000.25", 1000.25),
            ("1.000,25", 1000.25),
            ("1\u{a0}000", 1000.0),
            ("1,000,000", 1e6),
            ("2,500E+01", 25.0),
            ("0.125", 0.125),
        ] {
            assert_eq!((number(cell), ambiguity(cell)), (Some(value), None));
        }
        for cell in ["-1", "1e3", "", "EX", "1.5.2030", "1 5", "1E+999", "."] {
            assert_eq!(number(cell), None, "{cell}");
        }
        assert_eq!(
            ambiguity("1.250").unwrap(),
            "`1.250` may mean 1.25 or 1250"
        );
    }

    #[test]
    fn an_id_is_found_again_or_refused() {
        for cell in ["4101", "004101", "4101.0", "4101,00", "4101.000"] {
            assert_eq!(without_zeros(cell), "4101");
        }
        for cell in ["0091", "1.10", "v1.0", "12.345.678", "12e3", "1+2"] {
            assert_eq!(id(cell), Ok(cell));
        }
        for cell in ["1.2E+17", "4,101", "4.000", "1,234,567"] {
            assert!(id(cell).is_err(), "{cell}");
        }
    }
}
