//! Why a student's work cannot play.

/// A fault of one submission. Any other error is this machine's, and stops the league.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Unfit {
    /// One line.
    pub cause: String,
    /// What the compiler said, if it came to that.
    pub details: String,
}

impl Unfit {
    pub(super) fn because(cause: impl Into<String>) -> Unfit {
        Unfit { cause: cause.into(), details: String::new() }
    }
}
