//! What the matches of one load have done.

use std::fmt;
use std::time::Duration;

use anyhow::Result;
use hdrhistogram::Histogram;

/// The counts for one stretch of time.
#[derive(Clone)]
pub struct Sample {
    pub moves: u64,
    pub games: u64,
    /// Refusals and lost connections, since the load began and not just in this stretch.
    pub errors: u64,
    /// From sending a move until it is seen, in microseconds.
    latency: Histogram<u64>,
}

impl Sample {
    pub fn new() -> Result<Sample> {
        Ok(Sample { moves: 0, games: 0, errors: 0, latency: Histogram::new(3)? })
    }

    pub fn clear(&mut self) {
        self.moves = 0;
        self.games = 0;
        self.latency.reset();
    }

    pub fn count_move(&mut self, latency: Duration) {
        self.moves += 1;
        self.latency += latency.as_micros() as u64;
    }

    pub fn millis_at(&self, quantile: f64) -> f64 {
        self.latency.value_at_quantile(quantile) as f64 / 1000.0
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} moves, {} games, {} errors; latency", self.moves, self.games, self.errors)?;
        for (name, quantile) in
            [("p50", 0.5), ("p90", 0.9), ("p99", 0.99), ("p99.9", 0.999), ("max", 1.0)]
        {
            write!(f, " {name} {:.2} ms", self.millis_at(quantile))?;
        }
        Ok(())
    }
}
