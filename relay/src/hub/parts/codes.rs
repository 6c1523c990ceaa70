//! Where new room codes come from.

use tictactoe_core::{Reason, RoomCode};

pub enum Codes {
    Secure,
    #[cfg(feature = "simulation")]
    Seeded(fastrand::Rng),
}

impl Codes {
    pub fn draw(&mut self) -> Result<RoomCode, Reason> {
        let mut random = [0; 8];
        match self {
            Codes::Secure => getrandom::fill(&mut random).map_err(|error| {
                tracing::error!(%error, "the system gave no random bytes for a room code");
                Reason::NoRandomness
            })?,
            #[cfg(feature = "simulation")]
            Codes::Seeded(seeded) => seeded.fill(&mut random),
        }
        Ok(RoomCode::from_random(random))
    }
}
