//! Cuts bytes into lines of clean text.

use std::io::{BufRead, Read};

/// Far more than any answer needs. It bounds the memory that one line can take.
const MAX_LINE_BYTES: u64 = 1024;
const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// A line without its ending or the spaces around it.
pub type InputLine = Result<String, Unreadable>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("That line is too long.")]
    TooLong,
    #[error("That line is not UTF-8 text.")]
    NotText,
}

/// The next line, or `None` at the end. Input that cannot be read has ended too.
pub fn read(input: &mut impl BufRead) -> Option<InputLine> {
    let mut bytes = Vec::new();
    let count = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).ok()?;
    if count == 0 {
        return None;
    }
    if count as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
        return Some(Err(Unreadable::TooLong));
    }
    let is_padding = |c: char| c.is_whitespace() || c == BYTE_ORDER_MARK;
    let text = str::from_utf8(&bytes).map_err(|_| Unreadable::NotText);
    Some(text.map(|text| text.trim_matches(is_padding).to_owned()))
}
