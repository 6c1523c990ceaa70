//! Where the player is in a review: at one of the game's positions, or on a line that leaves it.

use engine::after;
use tictactoe_core::rules::{AnyGame, Point, Rules};

pub struct Path {
    game: AnyGame,
    /// The moves that are being stepped through: the game's own, or those that were tried.
    line: AnyGame,
    /// How many of them are on the board.
    turn: usize,
}

impl Path {
    /// Starts at a position that was chosen, or else at the end of the game.
    pub fn new(game: AnyGame, chosen: Option<AnyGame>) -> Path {
        let line = chosen.unwrap_or(game);
        let mut path = Path { game, line, turn: line.turn() };
        path.rejoin_if_possible();
        path
    }

    pub fn position(&self) -> AnyGame {
        self.line.rewound(self.turn)
    }

    /// How many moves the position has in common with the game.
    pub fn turns_in_common(&self) -> usize {
        let pairs = self.game.moves().zip(self.line.moves()).take(self.turn);
        pairs.take_while(|(played, tried)| played == tried).count()
    }

    /// Whether the position never came about in the game.
    pub fn has_left_the_game(&self) -> bool {
        self.turn > self.turns_in_common()
    }

    /// The move that leads on from here, unless this is the end of the line.
    pub fn next_move(&self) -> Option<Point> {
        self.line.moves().nth(self.turn)
    }

    /// Goes to a position of the game.
    pub fn go_to(&mut self, turn: usize) {
        self.line = self.game;
        self.turn = turn.min(self.game.turn());
    }

    /// Takes one move off the board. Once that leads back to the game, the line is forgotten.
    pub fn step_back(&mut self) {
        self.turn = self.turn.saturating_sub(1);
        self.rejoin_if_possible();
    }

    fn rejoin_if_possible(&mut self) {
        if !self.has_left_the_game() {
            self.line = self.game;
        }
    }

    /// Plays a move, if it is legal.
    pub fn play(&mut self, point: Point) {
        let Some(next) = after(&self.position(), point) else { return };
        if self.next_move() != Some(point) {
            self.line = next;
        }
        self.turn += 1;
    }
}
