//! Reads the values of options.

use engine::Strength;
use tictactoe_core::Mark;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Clock, ClockError};

use crate::address::with_plain_digits;

/// A level of the computer.
#[derive(Clone, Copy)]
pub struct LevelOption {
    pub strength: Strength,
    /// Whether it was called `perfect`, which only a solved game can be played at.
    is_perfect: bool,
}

impl LevelOption {
    /// Says why it cannot play this game, if it cannot.
    pub fn check(self, variant: Variant) -> Result<(), String> {
        if self.is_perfect && !variant.is_solved() {
            let game = variant.as_str();
            return Err(format!("nobody plays {game} perfectly: use easy, medium or hard"));
        }
        Ok(())
    }
}

pub fn level(text: &str) -> Result<LevelOption, &'static str> {
    let strength = Strength::parse(&with_plain_digits(text), Variant::Classic);
    let strength = strength.ok_or("expected easy, medium or perfect (or hard), or 1 to 10")?;
    Ok(LevelOption { strength, is_perfect: text.trim().eq_ignore_ascii_case("perfect") })
}

pub fn variant(text: &str) -> Result<Variant, &'static str> {
    Variant::parse(text.trim()).ok_or("expected classic, vanishing or ultimate")
}

pub fn mark(text: &str) -> Result<Mark, &'static str> {
    Mark::parse(text.trim()).ok_or("expected x or o")
}

pub fn milliseconds(text: &str) -> Result<u64, &'static str> {
    let milliseconds = with_plain_digits(text).parse().ok();
    milliseconds.filter(|ms| (1..=3_600_000).contains(ms)).ok_or("expected 1 to 3600000")
}

pub fn clock(text: &str) -> Result<Clock, ClockError> {
    with_plain_digits(text).parse()
}
