//! Finds what a move is worth by alpha-beta.
//!
//! It looks less far down unpromising lines, but a line that it cuts short yields an estimate.
//! So a win or a loss that it reports is proved.

use super::corrections::Corrections;
use super::line::Line;
use super::network::Network;
use super::ordering::{History, Queue};
use super::position::Move;
use super::pruning::Window;
use super::score::{self, Score, WIN};
use super::table::{Bound, Entry, Table};

/// How often the caller is asked whether to stop: some tens of microseconds.
const NODES_BETWEEN_CHECKS: u64 = 256;
/// The least depth at which the table is used. A shallower search is quicker than a look-up.
const DEPTH_WORTH_REMEMBERING: i32 = 2;
/// From this depth a position that is new to the table is searched one move less deep.
const DEPTH_TO_DOUBT_NEW_LINES: i32 = 4;
/// From this depth it pays to have the network rank the moves.
const DEPTH_TO_RANK_BY_NETWORK: i32 = 5;
/// So much of a move's promise counts as much as one unit of its estimate.
const PROMISE_PER_SCORE: i32 = 22;

/// The search has reached its limit.
pub struct Stopped;

/// Counts the positions visited, and ends the search.
pub struct Limit<'a> {
    nodes: u64,
    most_nodes: u64,
    should_stop: &'a mut dyn FnMut(u64) -> bool,
}

impl<'a> Limit<'a> {
    pub fn new(most_nodes: u64, should_stop: &'a mut dyn FnMut(u64) -> bool) -> Limit<'a> {
        Limit { nodes: 0, most_nodes, should_stop }
    }

    #[inline]
    fn visit(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        let is_time_to_ask = self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS);
        let is_reached =
            self.nodes > self.most_nodes || (is_time_to_ask && (self.should_stop)(self.nodes));
        if is_reached { Err(Stopped) } else { Ok(()) }
    }
}

/// The line that is being searched, and all that the search has learnt.
pub struct Tree {
    pub line: Line,
    table: Table,
    history: History,
    corrections: Corrections,
}

/// The best of the moves that have been tried in a position.
struct Choice {
    best: Move,
    score: Score,
    tried: usize,
}

impl Tree {
    pub fn new(network: Network, table_bytes: usize) -> Tree {
        Tree {
            line: Line::new(network),
            table: Table::new(table_bytes),
            history: History::default(),
            corrections: Corrections::default(),
        }
    }

    pub fn forget(&mut self) {
        self.table.clear();
        self.history = History::default();
        self.corrections = Corrections::default();
    }

    /// The score of a move that has `rivals` before it. If there are any, it is expected to be no
    /// better than they are, which is checked cheaply before it gets a full search.
    #[inline(always)]
    pub fn try_move(
        &mut self,
        candidate: Move,
        rivals: usize,
        window: Window,
        limit: &mut Limit,
    ) -> Result<Score, Stopped> {
        let estimate = self.play(window.ply, candidate);
        if rivals > 0 && window.depth > 1 {
            let reduction = window.reduction(estimate, rivals);
            let score =
                -self.search(-estimate, window.reply(window.alpha + 1, reduction), limit)?;
            if score <= window.alpha || (reduction == 0 && score >= window.beta) {
                return Ok(score);
            }
        }
        Ok(-self.search(-estimate, window.reply(window.beta, 0), limit)?)
    }

    /// Goes on from `ply` with a move, and returns its corrected estimate.
    #[inline(always)]
    fn play(&mut self, ply: usize, candidate: Move) -> Score {
        let score = self.line.play(ply, candidate);
        let child = self.line.at(ply + 1);
        if child.is_certain { score } else { -self.corrections.apply(&child.position, -score) }
    }

    #[inline(always)]
    fn search(
        &mut self,
        estimate: Score,
        window: Window,
        limit: &mut Limit,
    ) -> Result<Score, Stopped> {
        limit.visit()?;
        let node = self.line.at(window.ply);
        if node.is_certain || window.depth <= 0 {
            Ok(estimate)
        } else if let Some(score) = window.cut_short(&node.position, estimate) {
            Ok(score)
        } else if window.depth < DEPTH_WORTH_REMEMBERING {
            Ok(self.choose(None, window, limit)?.score)
        } else {
            self.recall_or_search(estimate, window, limit)
        }
    }

    fn recall_or_search(
        &mut self,
        estimate: Score,
        mut window: Window,
        limit: &mut Limit,
    ) -> Result<Score, Stopped> {
        let Window { alpha, beta, depth, ply } = window;
        let key = self.line.at(ply).position.key();
        let known = self.table.get(key);
        if let Some(known) = known {
            let score = score::nearer(known.score.into(), -(ply as i32));
            if i32::from(known.depth) >= depth && known.bound.settles(score, alpha, beta) {
                return Ok(score);
            }
        } else if depth >= DEPTH_TO_DOUBT_NEW_LINES {
            window.depth -= 1;
        }
        let Choice { best, score, .. } = self.choose(known.map(|it| it.best), window, limit)?;
        let bound = Bound::of(score, alpha, beta);
        if !score::is_proved(score) && bound.settles(score, estimate, estimate) {
            let node = self.line.at(ply);
            self.corrections.record(&node.position, score - node.score, depth);
        }
        let stored = score::nearer(score, ply as i32) as i16;
        self.table.put(key, Entry { score: stored, depth: window.depth as u8, bound, best });
        Ok(score)
    }

    /// The move that is `remembered` is often enough, so the others are ranked only after it.
    fn choose(
        &mut self,
        remembered: Option<Move>,
        window: Window,
        limit: &mut Limit,
    ) -> Result<Choice, Stopped> {
        let mut choice = Choice { best: Move::default(), score: -WIN, tried: 0 };
        if let Some(first) = remembered {
            self.consider(first, &mut choice, window, limit)?;
        }
        if choice.score < window.beta {
            let mut queue = Queue::default();
            self.rank(&mut queue, window);
            while choice.score < window.beta
                && let Some(candidate) = queue.find(|&it| Some(it) != remembered)
            {
                self.consider(candidate, &mut choice, window, limit)?;
            }
        }
        Ok(choice)
    }

    #[inline(always)]
    fn rank(&mut self, queue: &mut Queue, Window { depth, ply, .. }: Window) {
        let position = self.line.at(ply).position;
        queue.fill(&position, |candidate| {
            let promise = self.history.promise(&position, candidate);
            if depth < DEPTH_TO_RANK_BY_NETWORK {
                promise
            } else {
                self.play(ply, candidate) + promise / PROMISE_PER_SCORE
            }
        });
    }

    #[inline(always)]
    fn consider(
        &mut self,
        candidate: Move,
        choice: &mut Choice,
        window: Window,
        limit: &mut Limit,
    ) -> Result<(), Stopped> {
        let window = Window { alpha: window.alpha.max(choice.score), ..window };
        let score = self.try_move(candidate, choice.tried, window, limit)?;
        choice.tried += 1;
        if score > choice.score {
            choice.best = candidate;
            choice.score = score;
        }
        let position = &self.line.at(window.ply).position;
        self.history.record(position, candidate, window.depth, score >= window.beta);
        Ok(())
    }
}
