//! Looks ahead by alpha-beta, one move deeper each time, until it is told to stop.
//!
//! It looks less far down unpromising lines, but a line that it cuts short yields an estimate.
//! So a win or a loss that it reports is proved.

use fastrand::Rng;

use super::network::{Network, Node};
use super::ordering::{History, Queue};
use super::position::{Move, Position};
use super::score::{self, Score, WIN};
use super::table::{Bound, Entry, Table};

/// The size of a transposition table that holds a few seconds of search.
pub const TABLE_BYTES: usize = 16 << 20;
/// The depth limit: no game has more moves.
const MAX_DEPTH: i32 = 81;
/// How often the caller is asked whether to stop: some tens of microseconds.
const NODES_BETWEEN_CHECKS: u64 = 256;
/// The margin for pruning: a position that leads by this much for each move of depth left is not
/// searched.
const SAFE_LEAD: Score = 35;
/// A move is searched one move less deep for each multiple of this by which its estimate is below
/// alpha.
const SHORTFALL: Score = 50;
/// The least depth at which the table is used. A shallower search is quicker than a look-up.
const DEPTH_WORTH_REMEMBERING: i32 = 2;
/// From this depth it pays to have the network rank the moves.
const DEPTH_TO_RANK_BY_NETWORK: i32 = 4;

/// The best move found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The move.
    pub best: Move,
    /// How well the mover stands with it.
    pub score: Score,
    /// How many positions the search visited.
    pub nodes: u64,
}

/// How far a search may go, and how it misjudges the moves that it chooses between.
pub(super) struct Effort {
    most_nodes: u64,
    /// What is added to each move's estimate, by board and cell.
    bonuses: [[Score; 9]; 9],
}

impl Effort {
    pub fn exact(most_nodes: u64) -> Effort {
        Effort { most_nodes, bonuses: Default::default() }
    }

    pub fn erring(most_nodes: u64, error: Score, random: &mut Rng) -> Effort {
        Effort { most_nodes, bonuses: [[(); 9]; 9].map(|it| it.map(|()| random.i32(0..=error))) }
    }

    fn bonus(&self, candidate: Move) -> Score {
        self.bonuses[candidate.board()][candidate.cell()]
    }
}

/// A searcher, and what it remembers between moves.
pub struct Search {
    network: Network,
    table: Table,
    history: History,
}

impl Search {
    /// `table_bytes`, a power of two, is all the memory that searching takes.
    pub fn new(network: Network, table_bytes: usize) -> Search {
        Search { network, table: Table::new(table_bytes), history: History::default() }
    }

    /// Searches until the result is proved or `should_stop`, given the nodes visited, says so.
    /// There is no finding if the game is over.
    pub fn run(
        &mut self,
        position: Position,
        should_stop: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Finding> {
        self.run_with(position, &Effort::exact(u64::MAX), should_stop)
    }

    pub(super) fn forget(&mut self) {
        self.table.clear();
        self.history = History::default();
    }

    pub(super) fn run_with(
        &mut self,
        position: Position,
        effort: &Effort,
        should_stop: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Finding> {
        if let Some(best) = position.winning_move() {
            return Some(Finding { best, score: WIN - 1, nodes: 1 });
        }
        let Search { network, table, history } = self;
        let root = network.node(position);
        let rank = |m| score::shifted(static_score(network, &root, m), effort.bonus(m));
        let mut ranked: Vec<_> = Queue::new(&position, rank).collect();
        let mut score = static_score(network, &root, *ranked.first()?);
        let mut run = Run { network, table, history, effort, should_stop, nodes: 0 };
        for depth in 2..=MAX_DEPTH {
            if score::is_proved(score) || run.deepen(&root, &mut ranked, depth, &mut score).is_err()
            {
                break;
            }
        }
        Some(Finding { best: ranked[0], score, nodes: run.nodes })
    }

    /// Each legal move with its estimate from the network, without any search.
    pub fn static_scores(&self, position: Position) -> Vec<(Move, Score)> {
        let root = self.network.node(position);
        position.moves().iter().map(|&m| (m, static_score(&self.network, &root, m))).collect()
    }
}

/// The caller has said to stop.
struct Stopped;

/// The search for one move.
struct Run<'a> {
    network: &'a Network,
    table: &'a mut Table,
    history: &'a mut History,
    effort: &'a Effort,
    should_stop: &'a mut dyn FnMut(u64) -> bool,
    nodes: u64,
}

/// The alpha-beta bounds, the depth left to search, and the distance from the root (`ply`).
#[derive(Clone, Copy)]
struct Window {
    alpha: Score,
    beta: Score,
    depth: i32,
    ply: i32,
}

impl Run<'_> {
    /// Searches every root move to `depth`. It keeps the best at the front of `ranked`, so that an
    /// unfinished pass still counts.
    fn deepen(
        &mut self,
        root: &Node,
        ranked: &mut [Move],
        depth: i32,
        best_score: &mut Score,
    ) -> Result<(), Stopped> {
        let mut window = Window { alpha: -WIN, beta: WIN, depth, ply: 0 };
        for index in 0..ranked.len() {
            let bonus = self.effort.bonus(ranked[index]);
            let eased = Window { alpha: score::shifted(window.alpha, -bonus), ..window };
            let score = score::shifted(self.try_move(root, ranked[index], index, eased)?, bonus);
            if score > window.alpha {
                window.alpha = score;
                ranked[..=index].rotate_right(1);
                // One move that loses does not prove that the others do.
                *best_score = score.max(-score::BEST_ESTIMATE);
            }
        }
        *best_score = window.alpha;
        Ok(())
    }

    /// The score of the move ranked `index`. Any but the first is expected to be no better, which
    /// is checked cheaply before it gets a full search.
    #[inline]
    fn try_move(
        &mut self,
        node: &Node,
        candidate: Move,
        index: usize,
        window: Window,
    ) -> Result<Score, Stopped> {
        let Window { alpha, beta, depth, ply } = window;
        let child = self.network.after(node, candidate);
        let tries_null_window = index > 0 && depth > 1;
        let reduction = if tries_null_window { self.reduction(&child, index, window) } else { 0 };
        let mut search = |beta: Score, depth| {
            let window = Window { alpha: -beta, beta: -alpha, depth, ply: ply + 1 };
            self.search(&child, window).map(|score| -score)
        };
        if tries_null_window {
            let score = search(alpha + 1, depth - 1 - reduction)?;
            if score <= alpha || (reduction == 0 && score >= beta) {
                return Ok(score);
            }
        }
        search(beta, depth - 1)
    }

    /// How much less deep to look at `child`, which the move ranked `index` leads to.
    #[inline]
    fn reduction(&self, child: &Node, index: usize, Window { alpha, depth, .. }: Window) -> i32 {
        if depth < 3 {
            return 0;
        }
        let for_rank = (depth.ilog2() * (index + 1).ilog2()).div_ceil(2) as i32;
        let for_estimate = ((alpha + self.network.judge(child)) / SHORTFALL).clamp(0, 3);
        (for_rank + for_estimate).min(depth - 2)
    }

    fn search(&mut self, node: &Node, window: Window) -> Result<Score, Stopped> {
        let Window { alpha, beta, depth, ply } = window;
        self.nodes += 1;
        let is_time_to_ask = self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS);
        if self.nodes > self.effort.most_nodes || (is_time_to_ask && (self.should_stop)(self.nodes))
        {
            return Err(Stopped);
        }
        if let Some(score) = forced_score(&node.position, ply) {
            return Ok(score);
        }
        let estimate = self.network.judge(node);
        let is_null_window = beta - alpha == 1;
        let is_safe =
            is_null_window && !score::is_proved(beta) && estimate - SAFE_LEAD * depth >= beta;
        if depth <= 0 || is_safe {
            return Ok(estimate);
        }
        if depth < DEPTH_WORTH_REMEMBERING {
            return self.best_move(node, None, window).map(|(_, score)| score);
        }
        let key = node.position.key();
        let known = self.table.get(key);
        if let Some(known) = known.filter(|known| i32::from(known.depth) >= depth) {
            let score = score::nearer(known.score.into(), -ply);
            if known.bound.settles(score, alpha, beta) {
                return Ok(score);
            }
        }
        let (best, score) = self.best_move(node, known.map(|known| known.best), window)?;
        let bound = Bound::of(score, alpha, beta);
        let stored = score::nearer(score, ply);
        self.table.put(Entry { key, score: stored as i16, depth: depth as u8, bound, best });
        Ok(score)
    }

    fn best_move(
        &mut self,
        node: &Node,
        remembered: Option<Move>,
        mut window: Window,
    ) -> Result<(Move, Score), Stopped> {
        let position = &node.position;
        let queue = Queue::new(position, |candidate| {
            if Some(candidate) == remembered {
                i32::MAX
            } else if window.depth >= DEPTH_TO_RANK_BY_NETWORK {
                static_score(self.network, node, candidate)
                    + self.history.promise(position, candidate) / 16
            } else {
                self.history.promise(position, candidate)
            }
        });
        let credit = (window.depth * 8).min(128);
        let mut best = (Move::default(), -WIN);
        for (index, candidate) in queue.enumerate() {
            let score = self.try_move(node, candidate, index, window)?;
            if score > best.1 {
                best = (candidate, score);
            }
            if score >= window.beta {
                self.history.record(position, candidate, credit);
                break;
            }
            self.history.record(position, candidate, -credit / 4);
            window.alpha = window.alpha.max(score);
        }
        Ok(best)
    }
}

/// The score of a position that needs no search, `ply` moves from the root.
#[inline]
fn forced_score(position: &Position, ply: i32) -> Option<Score> {
    if position.is_lost() {
        Some(ply - WIN)
    } else if position.winning_move().is_some() {
        Some(WIN - ply - 1)
    } else {
        position.is_sure_tie().then_some(0)
    }
}

/// The score of a move, looking no further than the position that it leads to.
#[inline]
fn static_score(network: &Network, node: &Node, candidate: Move) -> Score {
    let child = network.after(node, candidate);
    -forced_score(&child.position, 1).unwrap_or_else(|| network.judge(&child))
}
