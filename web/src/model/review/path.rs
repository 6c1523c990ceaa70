//! Where the player is in a review, and the lines that they have tried in place of the game's.

use engine::after;
use tictactoe_core::rules::{AnyGame, Point, Rules};

pub struct Path {
    game: AnyGame,
    /// Each to its last move, in the order that they were begun.
    tried: Vec<AnyGame>,
    /// The moves that are being stepped through: the game's own, or a line that was tried.
    line: AnyGame,
    /// How many of them are on the board.
    turn: usize,
}

/// An entry in the list of moves.
pub struct ListedMove {
    /// The position that it leads to.
    pub position: AnyGame,
    /// Whether it was only tried, and not played in the game.
    pub is_tried: bool,
    /// Whether it does not follow from the entry before it.
    pub is_break: bool,
}

impl Path {
    /// Starts at the end of the game.
    pub fn new(game: AnyGame, tried: Vec<AnyGame>) -> Path {
        Path { game, tried, line: game, turn: game.turn() }
    }

    pub fn position(&self) -> AnyGame {
        self.line.rewound(self.turn)
    }

    pub fn tried(&self) -> &[AnyGame] {
        &self.tried
    }

    /// How many moves the position has in common with the game.
    pub fn turns_in_common(&self) -> usize {
        turns_in_common(&self.game, &self.line).min(self.turn)
    }

    /// Whether the position never came about in the game.
    pub fn has_left_the_game(&self) -> bool {
        self.turn > self.turns_in_common()
    }

    /// The move that leads on from here, unless this is the end of the line.
    pub fn next_move(&self) -> Option<Point> {
        self.line.played(self.turn)
    }

    /// Goes to a position of the game.
    pub fn go_to_turn(&mut self, turn: usize) {
        self.go_to(self.game.rewound(turn));
    }

    /// Goes to any position. From there the game leads on if it can, and else a line that was
    /// tried. A position that is on neither is kept as tried.
    pub fn go_to(&mut self, position: AnyGame) {
        let leads_there = |line: &&AnyGame| leads_through(line, &position);
        let known =
            [&self.game, &self.line].into_iter().chain(&self.tried).find(leads_there).copied();
        if known.is_none() {
            match self.tried.iter_mut().find(|line| leads_through(&position, line)) {
                Some(shorter) => *shorter = position,
                None => self.tried.push(position),
            }
        }
        self.line = known.unwrap_or(position);
        self.turn = position.turn();
    }

    /// Takes one move off the board.
    pub fn step_back(&mut self) {
        self.go_to(self.line.rewound(self.turn.saturating_sub(1)));
    }

    /// Plays a move, if it is legal.
    pub fn play(&mut self, point: Point) {
        if let Some(next) = after(&self.position(), point) {
            self.go_to(next);
        }
    }

    /// The game's moves. A line that was tried comes after the move that it replaces.
    pub fn list(&self) -> Vec<ListedMove> {
        let mut positions = Vec::from_iter(positions_of(&self.game, 0));
        for line in &self.tried {
            let shared = positions.iter().map(|it| turns_in_common(it, line)).max().unwrap_or(0);
            let fork = line.rewound(shared);
            let replaced = positions.iter().position(|it| follows(it, &fork));
            let place = replaced.map_or(positions.len(), |it| it + 1);
            for (offset, position) in positions_of(line, shared).enumerate() {
                positions.insert(place + offset, position);
            }
        }
        let mut previous = self.game.rewound(0);
        let listed = |position| ListedMove {
            position,
            is_tried: !leads_through(&self.game, &position),
            is_break: !follows(&position, &std::mem::replace(&mut previous, position)),
        };
        positions.into_iter().map(listed).collect()
    }
}

/// The position after each move of a line, leaving out its first `skipped` moves.
fn positions_of(line: &AnyGame, skipped: usize) -> impl Iterator<Item = AnyGame> {
    (skipped..line.turn()).map(|turn| line.rewound(turn + 1))
}

fn turns_in_common(one: &AnyGame, other: &AnyGame) -> usize {
    one.moves().zip(other.moves()).take_while(|(one, other)| one == other).count()
}

fn leads_through(line: &AnyGame, position: &AnyGame) -> bool {
    turns_in_common(line, position) == position.turn()
}

fn follows(position: &AnyGame, earlier: &AnyGame) -> bool {
    position.turn() == earlier.turn() + 1 && leads_through(position, earlier)
}
