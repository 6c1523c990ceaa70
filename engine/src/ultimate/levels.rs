//! The ten levels of ultimate. The weak ones err as people do: they do not see far, they misjudge
//! what they see, and the first three do not notice where a move sends their opponent.

use fastrand::Rng;

use super::network::Network;
use super::position::{Move, Position};
use super::score::Score;
use super::search::{Effort, Finding, Search, TABLE_BYTES};
use crate::strength::Strength;

/// How often the first level notices that it can win a small board.
const NOTICES_A_BOARD: f32 = 0.4;
/// Enough for the longest search that counts nodes, and quick to clear.
const COUNTED_TABLE_BYTES: usize = 1 << 20;

/// How a level chooses. An error is the most that it overrates a move by.
#[derive(Clone, Copy)]
enum Style {
    /// Often takes a small board, and otherwise plays anywhere.
    Grabs,
    /// Judges the marks that a move leaves, as if the opponent could then play in any board.
    Gathers { error: Score },
    /// Judges the position that a move leaves, and sees a win in one for either side.
    Glances { error: Score },
    /// Searches a fixed number of positions.
    Counts { nodes: u64, error: Score },
    /// Searches until it is told to stop. Its error only varies its games.
    Thinks { error: Score },
}

/// `docs/computer.md` has each level's score against the one below.
const LADDER: [Style; 10] = [
    Style::Grabs,
    Style::Gathers { error: 1_000 },
    Style::Gathers { error: 250 },
    Style::Glances { error: 400 },
    Style::Counts { nodes: 30, error: 220 },
    Style::Counts { nodes: 160, error: 120 },
    Style::Counts { nodes: 900, error: 85 },
    Style::Counts { nodes: 5_000, error: 60 },
    Style::Counts { nodes: 30_000, error: 35 },
    Style::Thinks { error: 4 },
];

/// The computer at ultimate, at any level.
pub struct Player {
    network: Network,
    /// Forgets everything before each search, so that a position always gets the same finding.
    counted: Search,
    /// Keeps its table from move to move. It is large, so it is made when first needed.
    timed: Option<Search>,
}

impl Player {
    /// A player that judges positions with `network`.
    pub fn new(network: Network) -> Player {
        Player { counted: Search::new(network.clone(), COUNTED_TABLE_BYTES), timed: None, network }
    }

    /// Chooses a move, unless the game is over. Every level takes a win when it has one. Only the
    /// top level calls `should_stop`, with the nodes that it has visited.
    pub fn choose(
        &mut self,
        position: Position,
        strength: Strength,
        random: &mut Rng,
        should_stop: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Move> {
        let moves = position.moves();
        if moves.len() < 2 || position.winning_move().is_some() {
            return position.winning_move().or(moves.first().copied());
        }
        match strength.pick(&LADDER) {
            Style::Grabs => grab(position, random),
            Style::Gathers { error } => {
                let gathered = |&candidate| {
                    let marks = position.after(candidate).with_a_free_move();
                    Finding { candidate, score: -self.network.estimate(marks) }
                };
                misjudge(moves.iter().map(gathered), error, random)
            }
            Style::Glances { error } => misjudge(self.counted.glance(position), error, random),
            Style::Counts { nodes, error } => {
                Some(self.count(position, &Effort::erring(nodes, error, random)).first()?.candidate)
            }
            Style::Thinks { error } => {
                let search = || Search::new(self.network.clone(), TABLE_BYTES);
                let effort = Effort::erring(u64::MAX, error, random);
                let timed = self.timed.get_or_insert_with(search);
                Some(timed.rank(position, &effort, should_stop).first()?.candidate)
            }
        }
    }

    /// The `wanted` best moves that a search of this many nodes finds. They are the same on every
    /// device and every time.
    pub fn assess(&mut self, position: Position, nodes: u64, wanted: usize) -> Vec<Finding> {
        self.count(position, &Effort::exact(nodes, wanted))
    }

    fn count(&mut self, position: Position, effort: &Effort) -> Vec<Finding> {
        self.counted.forget();
        self.counted.rank(position, effort, &mut |_| false)
    }
}

fn grab(position: Position, random: &mut Rng) -> Option<Move> {
    let mut takers = position.moves();
    takers.retain(|m| position.winning_cells(position.mover(), m.board()) >> m.cell() & 1 == 1);
    match random.choice(takers) {
        Some(taker) if random.f32() < NOTICES_A_BOARD => Some(taker),
        _ => random.choice(position.moves()),
    }
}

/// The best of some moves, once each has been overrated by up to `error`.
fn misjudge(
    findings: impl IntoIterator<Item = Finding>,
    error: Score,
    random: &mut Rng,
) -> Option<Move> {
    let best = findings.into_iter().max_by_key(|it| it.score + random.i32(0..=error));
    best.map(|it| it.candidate)
}
