//! Turns columns back into values, trusting none of them.

use std::error::Error;
use std::str::FromStr;

use rusqlite::types::Type;
use rusqlite::{Result, Row};
use tictactoe_core::{Fingerprint, RoomCode};

pub fn damaged(cause: impl Into<Box<dyn Error + Send + Sync>>) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(usize::MAX, Type::Text, cause.into())
}

/// Reads a text column that may be null.
pub fn optional<T>(
    row: &Row,
    column: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>> {
    let read = |text: String| parse(&text).ok_or_else(|| damaged(format!("bad {column}")));
    row.get::<_, Option<String>>(column)?.map(read).transpose()
}

pub fn required<T>(row: &Row, column: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
    optional(row, column, parse)?.ok_or_else(|| damaged(format!("no {column}")))
}

pub fn parsed<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

pub fn code(row: &Row) -> Result<RoomCode> {
    required(row, "code", parsed)
}

pub fn token(row: &Row, column: &str) -> Result<Option<Fingerprint>> {
    Ok(row.get::<_, Option<[u8; 16]>>(column)?.map(Fingerprint))
}
