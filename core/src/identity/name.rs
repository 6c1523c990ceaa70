//! Players' names.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

const MAX_LETTERS: usize = 20;
const MAX_BYTES: usize = 200;

/// 1 to 20 letters and digits of any script, with the marks and joiners that it needs to spell
/// them, trimmed and in NFC.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

/// Why a text is not a [`Name`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// Nothing is left after trimming.
    #[error("A name needs at least one letter or digit.")]
    Empty,
    /// There are more than 20 letters and digits, or more than 200 bytes.
    #[error("That name is too long: 20 letters and digits at most.")]
    TooLong,
    /// There is a space, a symbol, an invisible character or a mark with no letter.
    #[error("A name is letters and digits only, with no spaces, symbols or emoji.")]
    NotLetters,
}

impl Name {
    /// The name as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name that a refused text was probably meant to be, such as `MaryJane` for `Mary Jane`.
    pub fn suggest(text: &str) -> Option<Name> {
        let chars: Vec<char> = text.nfc().collect();
        let mut kept = String::new();
        let mut repaired = None;
        for at in (0..chars.len()).filter(|&at| is_allowed(&chars, at)) {
            if kept.is_empty() && !is_letter_or_digit(chars[at]) {
                continue;
            }
            kept.push(chars[at]);
            match kept.parse() {
                Ok(name) => repaired = Some(name),
                Err(NameError::TooLong) => break,
                // The text so far ends in a joiner, which the next letter will make valid.
                Err(NameError::Empty | NameError::NotLetters) => {}
            }
        }
        repaired
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Name, NameError> {
        let name: String = text.trim().nfc().collect();
        let first = name.chars().next().ok_or(NameError::Empty)?;
        let chars: Vec<char> = name.chars().collect();
        if !is_letter_or_digit(first) || !(0..chars.len()).all(|at| is_allowed(&chars, at)) {
            return Err(NameError::NotLetters);
        }
        let letters = name.chars().filter(|&c| is_letter_or_digit(c)).count();
        if letters > MAX_LETTERS || name.len() > MAX_BYTES {
            return Err(NameError::TooLong);
        }
        Ok(Name(name))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn is_allowed(chars: &[char], at: usize) -> bool {
    let before = at.checked_sub(1).map(|before| chars[before]);
    let neighbours = before.zip(chars.get(at + 1).copied());
    is_spelling(chars[at])
        || neighbours.is_some_and(|(before, after)| {
            is_spelling(before) && is_spelling(after) && joins(before, chars[at])
        })
}

fn is_spelling(c: char) -> bool {
    (is_letter_or_digit(c) || is_combining(c)) && !is_invisible(c)
}

/// Whether some script needs `c` inside a word, after `before`. No invisible character may follow
/// an ASCII one, so nobody can forge a name that looks like another's.
fn joins(before: char, c: char) -> bool {
    match c {
        // Catalan's l·l.
        '\u{B7}' => before.eq_ignore_ascii_case(&'l'),
        // Hebrew's geresh and gershayim, Tibetan's tsheg, Mongolian's selectors and vowel
        // separator, the joiners of Persian and the Indic scripts, and the variants of ideographs.
        '\u{5F3}'
        | '\u{5F4}'
        | '\u{F0B}'
        | '\u{180B}'..='\u{180F}'
        | '\u{200C}'
        | '\u{200D}'
        | '\u{E0100}'..='\u{E01EF}' => !before.is_ascii(),
        _ => false,
    }
}

fn is_letter_or_digit(c: char) -> bool {
    c.general_category_group() == GeneralCategoryGroup::Letter
        || c.general_category() == GeneralCategory::DecimalNumber
}

/// Enclosing marks are left out: they turn a digit into a keycap emoji.
fn is_combining(c: char) -> bool {
    matches!(c.general_category(), GeneralCategory::NonspacingMark | GeneralCategory::SpacingMark)
}

/// The letters and marks that Unicode lists as default-ignorable: fillers and variation selectors.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{034F}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}' | '\u{180B}'..='\u{180F}'
        | '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FFA0}' | '\u{E0100}'..='\u{E01EF}')
}
