//! Turns columns back into values, trusting none of them.

use std::error::Error;
use std::fmt::Display;
use std::str::FromStr;

use rusqlite::types::Type;
use rusqlite::{Result, Row, RowIndex};
use tictactoe_core::series::{Clock, Ending};
use tictactoe_core::{Fingerprint, RoomCode};

pub fn damaged(cause: impl Into<Box<dyn Error + Send + Sync>>) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(usize::MAX, Type::Text, cause.into())
}

/// Reads a text column that may be null.
pub fn optional<T>(
    row: &Row,
    column: impl RowIndex + Display,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>> {
    let read = |text| parse(text).ok_or_else(|| damaged(format!("bad column {column}")));
    row.get_ref(column)?.as_str_or_null().map_err(damaged)?.map(read).transpose()
}

pub fn required<T>(
    row: &Row,
    column: impl RowIndex + Display,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<T> {
    optional(row, column, parse)?.ok_or_else(|| damaged(format!("empty column {column}")))
}

pub fn parsed<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

pub fn code(row: &Row) -> Result<RoomCode> {
    required(row, "code", parsed)
}

pub fn clock(row: &Row) -> Result<Option<Clock>> {
    let increment = row.get("increment")?;
    Ok(row
        .get::<_, Option<u32>>("move_seconds")?
        .map(|seconds| Clock::from_parts(seconds, increment)))
}

pub fn token(row: &Row, column: &str) -> Result<Option<Fingerprint>> {
    Ok(row.get::<_, Option<[u8; 16]>>(column)?.map(Fingerprint))
}

/// Writes an ending. One that has no stored form fails the commit, so that it is never lost.
pub fn ending_text(ending: Ending) -> Result<&'static str> {
    match ending {
        Ending::Time => Ok("time"),
        Ending::Resigned => Ok("resigned"),
        Ending::Removed => Ok("removed"),
        Ending::Unknown => Err(damaged("an ending has no stored form")),
    }
}

pub fn ending(text: &str) -> Option<Ending> {
    [Ending::Time, Ending::Resigned, Ending::Removed]
        .into_iter()
        .find(|&it| ending_text(it).ok() == Some(text))
}
