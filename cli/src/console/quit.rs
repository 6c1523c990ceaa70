//! How every wait for the player can end.

/// The player has stopped: by `quit`, Ctrl-C, ending the input or closing the output.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the player has stopped")]
pub struct Quit;
