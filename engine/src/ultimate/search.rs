//! Ranks the moves of a position, looking one move deeper each time, until it is told to stop.

use std::cmp::Reverse;

use fastrand::Rng;

use super::line;
use super::network::Network;
use super::position::{Move, Position};
use super::pruning::Window;
use super::score::{self, Score, WIN};
use super::tree::{Limit, Stopped, Tree};

/// Holds about a second of search. A larger table is slower, since it misses the cache more often.
pub const TABLE_BYTES: usize = 4 << 20;

/// A move, and how well the mover stands with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The move.
    pub candidate: Move,
    /// Its score.
    pub score: Score,
}

/// How far a search may go, and what it is to find.
pub(super) struct Effort {
    most_nodes: u64,
    /// How many of the best moves get a true score.
    wanted: usize,
    /// What is added to each move's estimate, by board and cell.
    bonuses: [[Score; 9]; 9],
}

impl Effort {
    pub fn exact(most_nodes: u64, wanted: usize) -> Effort {
        Effort { most_nodes, wanted, bonuses: Default::default() }
    }

    /// For one move, chosen after each has been overrated by up to `error`.
    pub fn erring(most_nodes: u64, error: Score, random: &mut Rng) -> Effort {
        let bonuses = [[(); 9]; 9].map(|it| it.map(|()| random.i32(0..=error)));
        Effort { most_nodes, wanted: 1, bonuses }
    }

    fn bonus(&self, candidate: Move) -> Score {
        self.bonuses[candidate.board()][candidate.cell()]
    }
}

/// A searcher, and what it remembers between moves.
pub struct Search {
    tree: Tree,
}

impl Search {
    /// `table_bytes`, a power of two, is nearly all the memory that searching takes.
    pub fn new(network: Network, table_bytes: usize) -> Search {
        Search { tree: Tree::new(network, table_bytes) }
    }

    /// The best move that a search of so many positions finds, unless the game is over.
    pub fn best(&mut self, position: Position, nodes: u64) -> Option<Finding> {
        self.rank(position, &Effort::exact(nodes, 1), &mut |_| false).first().copied()
    }

    /// Each legal move with its estimate from the network, without any search.
    pub fn glance(&mut self, position: Position) -> Vec<Finding> {
        let line = &mut self.tree.line;
        line.start(position);
        let finding = |candidate| Finding { candidate, score: line.play(0, candidate) };
        position.moves().into_iter().map(finding).collect()
    }

    pub(super) fn forget(&mut self) {
        self.tree.forget();
    }

    /// The best moves, from the very best down. `should_stop` is given the positions visited.
    pub(super) fn rank(
        &mut self,
        position: Position,
        effort: &Effort,
        should_stop: &mut dyn FnMut(u64) -> bool,
    ) -> Vec<Finding> {
        let mut ranked = self.glance(position);
        for finding in &mut ranked {
            finding.score = score::shifted(finding.score, effort.bonus(finding.candidate));
        }
        ranked.sort_by_key(|it| Reverse(it.score));
        let limit = &mut Limit::new(effort.most_nodes, should_stop);
        for depth in 2..=line::LONGEST as i32 {
            let is_settled = |it: &Finding| score::plies(it.score).is_some_and(|it| it < depth);
            if ranked.iter().take(effort.wanted).all(is_settled)
                || self.deepen(&mut ranked, depth, effort, limit).is_err()
            {
                break;
            }
        }
        ranked.truncate(effort.wanted);
        ranked.sort_by_key(|it| Reverse(it.score));
        ranked
    }

    /// Searches every move to `depth`. It keeps the best at the front of `ranked`, so that an
    /// unfinished pass still counts.
    fn deepen(
        &mut self,
        ranked: &mut [Finding],
        depth: i32,
        effort: &Effort,
        limit: &mut Limit,
    ) -> Result<(), Stopped> {
        // A loss is taken in only with the whole pass: it does not prove that other moves lose.
        let mut found = Vec::with_capacity(ranked.len());
        for index in 0..ranked.len() {
            let Finding { candidate, score: earlier } = ranked[index];
            let to_beat = found.get(effort.wanted - 1).map_or(-WIN, |it: &Finding| it.score);
            let bonus = effort.bonus(candidate);
            let window =
                Window { alpha: score::shifted(to_beat, -bonus), beta: WIN, depth, ply: 0 };
            let rivals = index.saturating_sub(effort.wanted - 1);
            let score = self.tree.try_move(candidate, rivals, window, limit)?;
            let score = score::keeping_a_win(earlier, score::shifted(score, bonus));
            let place =
                if score > to_beat { found.partition_point(|it| it.score >= score) } else { index };
            found.insert(place, Finding { candidate, score });
            if score >= -score::BEST_ESTIMATE {
                ranked[..=index].copy_from_slice(&found);
            }
        }
        ranked.copy_from_slice(&found);
        Ok(())
    }
}
