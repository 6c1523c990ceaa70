//! The names that a spreadsheet would not take for text. An apostrophe before one keeps it so.

use crate::identity::fold_to_ascii;

/// The months of each of the page's languages. Three letters of one are enough for a spreadsheet.
const MONTHS: &str = "january february march april may june july august september october november \
    december enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre \
    diciembre janvier février mars avril mai juin juillet août septembre octobre novembre décembre \
    jänner märz mrz juni juli oktober dezember janeiro fevereiro março maio junho julho setembro \
    outubro novembro dezembro يناير فبراير مارس أبريل مايو يونيو يوليو أغسطس سبتمبر أكتوبر نوفمبر ديسمبر";
/// What makes a number or a time of the digits around it, as in `1E5` and `5pm`.
const UNITS: &str = "e a p am pm";
const CHINESE_DATE: &str = "年月日时分秒〇一二三四五六七八九十";
const TRUTH_VALUES: &str = "true false verdadero falso vrai faux wahr falsch verdadeiro";

/// Whether a spreadsheet would run a name as a formula.
pub fn is_formula(name: &str) -> bool {
    name.starts_with(['=', '+', '-', '@'])
}

/// Whether a spreadsheet, in any of the page's languages, would take a name for a formula, a number,
/// a date or a truth value: `007`, `1E5`, `1-2`, `Mai5` or `WAHR`.
pub fn is_misread(name: &str) -> bool {
    if is_formula(name) {
        return true;
    }
    let is_digit = |c: &char| c.is_ascii_digit();
    let folded = name.chars().map(|c| lower_case(fold_to_ascii(c)));
    let letters: String =
        folded.clone().filter(|c| c.is_ascii_alphabetic() || !c.is_ascii()).collect();
    let is_among = |words: &str| words.split(' ').any(|word| word == letters);
    let is_month =
        letters.chars().count() >= 3 && MONTHS.split(' ').any(|it| it.starts_with(&letters));
    match folded.clone().position(|c| is_digit(&c)) {
        None => is_among(TRUTH_VALUES),
        Some(0) if is_among(UNITS) => true,
        Some(_) => is_month || letters.chars().all(|c| CHINESE_DATE.contains(c)),
    }
}

/// `char::to_lowercase` would add kilobytes of tables to the wasm, and Latin-1 is enough.
fn lower_case(c: char) -> char {
    match u8::try_from(c) {
        Ok(capital @ (b'A'..=b'Z' | 0xC0..=0xDE)) => char::from(capital + 32),
        _ => c,
    }
}
