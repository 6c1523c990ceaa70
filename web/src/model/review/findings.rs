//! What the computer has found out about a game, and which position it should look at next.

use std::cmp::Reverse;

use engine::{Analysis, Answer, Mistake, Unassessed};
use tictactoe_core::Mark;
use tictactoe_core::rules::{AnyGame, Rules};

use crate::model::order::sorted_by_key;

#[derive(Default)]
pub struct Findings {
    pub analysis: Analysis,
    /// X's expected result from 0 to 100, by the number of moves played, as far as it is known.
    pub x_shares: Vec<u8>,
    /// The player's mistakes, or both sides' if the game was not theirs, worst first. It is `None`
    /// until all are known.
    pub mistakes: Option<Vec<Mistake>>,
    /// The next position to assess, if that needs the engine.
    pub next_to_assess: Option<AnyGame>,
}

impl Findings {
    /// Works out all that can be without the engine, beginning with the position that is shown.
    pub fn catch_up(&mut self, game: &AnyGame, you: Option<Mark>, shown: &AnyGame) {
        self.next_to_assess = None;
        while let Err(Unassessed(position)) = self.work_out(game, you, shown) {
            let Some(answer) = Answer::on_the_spot(&position) else {
                self.next_to_assess = Some(*position);
                return;
            };
            self.analysis.learn(*position, answer);
        }
    }

    /// What was wrong with the move that led to a position.
    pub fn judge_last_move(&self, position: &AnyGame) -> Result<Option<Mistake>, Unassessed> {
        let Some((_, point)) = position.last_move() else { return Ok(None) };
        self.analysis.judge(&position.rewound(position.turn() - 1), point)
    }

    fn work_out(
        &mut self,
        game: &AnyGame,
        you: Option<Mark>,
        shown: &AnyGame,
    ) -> Result<(), Unassessed> {
        self.analysis.of(shown)?;
        self.judge_last_move(shown)?;
        for turn in self.x_shares.len()..=game.turn() {
            self.x_shares.push(self.analysis.of(&game.rewound(turn))?.x_share);
        }
        if self.mistakes.is_none() {
            let all = self.analysis.mistakes(game)?.into_iter();
            let own = all.filter(|it| you.is_none_or(|you| you == it.mark));
            self.mistakes = Some(sorted_by_key(own, |it| Reverse((it.cost, it.turn))));
        }
        Ok(())
    }
}
