//! What stands around a puzzle's board: its steps, the way to other puzzles, and the result.

use super::painter::Painter;
use crate::model::puzzle::{AttemptStage, Puzzle};
use crate::model::status::Beside;

section! { PuzzleView { puzzle_back puzzle_on try_again another_puzzle earlier later puzzle_result } }

impl PuzzleView {
    pub fn paint(&mut self, p: &Painter, puzzle: &Puzzle) {
        let stage = puzzle.attempt.as_ref().map(|it| it.stage());
        let moves_made = puzzle.attempt.as_ref().map_or(0, |it| it.moves_made());
        let is_refuted = stage == Some(AttemptStage::Refuted);
        let is_won = stage == Some(AttemptStage::Won);
        self.puzzle_back.state("aria-disabled", puzzle.steps_back == moves_made);
        self.puzzle_on.state("aria-disabled", puzzle.steps_back == 0);
        self.try_again
            .state("aria-disabled", !is_refuted && !is_won)
            .maybe("class", is_refuted.then_some("primary"));
        self.another_puzzle.maybe("class", is_won.then_some("primary"));
        self.earlier.state("aria-disabled", puzzle.number <= 1);
        self.later.state("aria-disabled", puzzle.number >= p.app.moment.todays_puzzle());
        self.puzzle_result.show(p.frame.front.is_solved);
        let result = p.words(p.frame.text_to_copy().unwrap_or_default());
        self.puzzle_result.part("link").set_value(&result);
        p.note(self.puzzle_result.part("note"), Beside::Link);
    }
}
