//! What the computer has found out about a game, and which position it should look at next.

use engine::{Analysis, Answer, Mistake, Summary, Unassessed};
use tictactoe_core::rules::{AnyGame, Rules};

use super::path::Path;

#[derive(Default)]
pub struct Findings {
    pub analysis: Analysis,
    /// X's expected result from 0 to 100, by the number of moves played, as far as it is known.
    pub x_shares: Vec<u8>,
    /// It is `None` until the whole game has been gone through.
    pub summary: Option<Summary>,
    /// The next position to assess, if that needs the engine.
    pub next_to_assess: Option<AnyGame>,
}

impl Findings {
    /// Works out all that can be without the engine, beginning with the position that is shown.
    pub fn catch_up(&mut self, game: &AnyGame, path: &Path) {
        self.next_to_assess = None;
        while let Err(Unassessed(position)) = self.work_out(game, path) {
            let Some(answer) = Answer::on_the_spot(&position) else {
                self.next_to_assess = Some(*position);
                return;
            };
            self.analysis.learn(*position, answer);
        }
    }

    /// What was wrong with the move that led to a position.
    pub fn judge_last_move(&self, position: &AnyGame) -> Result<Option<Mistake>, Unassessed> {
        self.judge_move(position, position.turn().saturating_sub(1))
    }

    /// What was wrong with the move that a game had after `turn` others.
    pub fn judge_move(&self, game: &AnyGame, turn: usize) -> Result<Option<Mistake>, Unassessed> {
        game.played(turn).map_or(Ok(None), |point| self.analysis.judge(&game.rewound(turn), point))
    }

    fn work_out(&mut self, game: &AnyGame, path: &Path) -> Result<(), Unassessed> {
        let shown = &path.position();
        self.analysis.of(shown)?;
        self.judge_last_move(shown)?;
        self.judge_move(game, shown.turn())?;
        for turn in self.x_shares.len()..=game.turn() {
            self.x_shares.push(self.analysis.of(&game.rewound(turn))?.x_share);
        }
        if self.summary.is_none() {
            self.summary = Some(self.analysis.summary(game)?);
        }
        // A reload leaves lines that were tried, whose mistakes are to be marked again.
        path.tried().iter().try_for_each(|line| self.analysis.summary(line).map(drop))
    }
}
