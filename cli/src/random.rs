//! Seeds and tokens from the system's random source.

use anyhow::{Context, Result};
use tictactoe_core::Token;

const NO_RANDOMNESS: &str = "the system gave no random bytes";

pub fn seed() -> Result<u64> {
    getrandom::u64().context(NO_RANDOMNESS)
}

/// The secret that will hold a seat.
pub fn token() -> Result<String> {
    let mut random = [0; 22];
    getrandom::fill(&mut random).context(NO_RANDOMNESS)?;
    Ok(Token::from_random(random).as_str().to_owned())
}
