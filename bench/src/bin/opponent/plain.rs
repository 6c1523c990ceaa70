//! The baseline: Monte Carlo tree search with random playouts and a solver, and nothing else.

use std::ops::Range;

use engine::grid;
use engine::ultimate::{Move, Position};
use fastrand::Rng;

/// UCT's weight on exploring, for points from 0 to 1.
const EXPLORATION: f32 = 0.7;
const PLAYOUTS_BETWEEN_CHECKS: u64 = 64;
const WIN: f32 = 1.0;
const TIE: f32 = 0.5;
const LOSS: f32 = 0.0;

/// A move. Points are those of the side that made it.
#[derive(Default)]
struct Node {
    played: Move,
    visits: f32,
    points: f32,
    proved: Option<f32>,
    children: Range<usize>,
}

pub struct Plain {
    tree: Vec<Node>,
    random: Rng,
}

impl Plain {
    pub fn new(seed: u64) -> Plain {
        Plain { tree: Vec::new(), random: Rng::with_seed(seed) }
    }

    /// The best move when `should_stop`, given the playouts so far, says so.
    pub fn choose(
        &mut self,
        position: Position,
        mut should_stop: impl FnMut(u64) -> bool,
    ) -> Option<Move> {
        self.tree.clear();
        self.tree.push(Node::default());
        self.expand(0, position);
        let mut playouts = 0;
        while self.tree[0].proved.is_none() {
            self.visit(0, position);
            playouts += 1;
            if playouts % PLAYOUTS_BETWEEN_CHECKS == 0 && should_stop(playouts) {
                break;
            }
        }
        // A proved tie is visited for as long as nothing looks better, so it needs no rule here.
        let rank = |node: &&Node| {
            let is_proved = |points| node.proved == Some(points);
            let is_the_proof = self.tree[0].proved.is_some() && node.proved.is_some();
            (is_proved(WIN), !is_proved(LOSS), is_the_proof, node.visits as u32)
        };
        self.children(0).iter().max_by_key(rank).map(|node| node.played)
    }

    /// Goes down to a new node and plays out. Returns the points of the move into `position`.
    fn visit(&mut self, index: usize, position: Position) -> f32 {
        let node = &self.tree[index];
        let points = match node.proved {
            Some(points) => points,
            None if node.visits == 0.0 => play_out(position, &mut self.random),
            None => {
                if node.children.is_empty() {
                    self.expand(index, position);
                }
                let child = self.select(index);
                let points = WIN - self.visit(child, position.after(self.tree[child].played));
                if self.tree[child].proved.is_some() {
                    self.solve(index);
                }
                self.tree[index].proved.unwrap_or(points)
            }
        };
        self.tree[index].visits += 1.0;
        self.tree[index].points += points;
        points
    }

    fn expand(&mut self, index: usize, position: Position) {
        let first = self.tree.len();
        self.tree.extend(position.moves().into_iter().map(|played| {
            let after = position.after(played);
            let proved = after.is_over().then_some(if after.is_lost() { WIN } else { TIE });
            Node { played, proved, ..Node::default() }
        }));
        self.tree[index].children = first..self.tree.len();
        self.solve(index);
    }

    fn select(&self, index: usize) -> usize {
        let spread = EXPLORATION * self.tree[index].visits.ln().sqrt();
        let mut best = (self.tree[index].children.start, f32::MIN);
        for child in self.tree[index].children.clone() {
            let Node { visits, points, proved, .. } = self.tree[child];
            let urgency = match proved {
                Some(WIN) => return child,
                Some(points) => points,
                None if visits == 0.0 => return child,
                None => points / visits + spread / visits.sqrt(),
            };
            if urgency > best.1 {
                best = (child, urgency);
            }
        }
        best.0
    }

    /// A node is proved by one reply that wins, or by all of its replies.
    fn solve(&mut self, index: usize) {
        let mut replies = self.children(index).iter().map(|child| child.proved);
        self.tree[index].proved = if replies.clone().any(|proved| proved == Some(WIN)) {
            Some(LOSS)
        } else {
            replies.try_fold(WIN, |worst, proved| Some(worst.min(WIN - proved?)))
        };
    }

    fn children(&self, index: usize) -> &[Node] {
        &self.tree[self.tree[index].children.clone()]
    }
}

/// Plays at random to the end. Returns the points of the side that has just moved.
fn play_out(mut position: Position, random: &mut Rng) -> f32 {
    let mover = position.mover();
    while let Some(chosen) = random_move(&position, random) {
        position.play(chosen);
    }
    match (position.is_lost(), position.mover() == mover) {
        (true, true) => WIN,
        (true, false) => LOSS,
        (false, _) => TIE,
    }
}

/// For each set of cells, their number and then the cells themselves.
static CELLS: [(u8, [u8; 9]); 512] = {
    let mut table = [(0, [0; 9]); 512];
    let mut index = 0;
    while index < table.len() * 9 {
        let set = index / 9;
        let cell = index % 9;
        if set >> cell & 1 == 1 {
            table[set].1[table[set].0 as usize] = cell as u8;
            table[set].0 += 1;
        }
        index += 1;
    }
    table
};

fn random_move(position: &Position, random: &mut Rng) -> Option<Move> {
    let boards = || grid::members(position.playable());
    let free = |board| &CELLS[usize::from(position.free(board))];
    let count: u32 = boards().map(|board| u32::from(free(board).0)).sum();
    let mut index = random.choice(0..count)? as u8;
    for board in boards() {
        let (count, cells) = free(board);
        if index < *count {
            return Some(Move::new(board, cells[usize::from(index)].into()));
        }
        index -= count;
    }
    None
}
