//! What stands around a puzzle's board: the way to other days, another try, and the result.

use super::painter::Painter;
use crate::model::puzzle::{AttemptStage, Puzzle};
use crate::model::status::Beside;

section! { PuzzleView { earlier earlier_number later later_number try_again puzzle_result } }

impl PuzzleView {
    pub fn paint(&mut self, p: &Painter, puzzle: &Puzzle) {
        let today = p.app.moment.todays_puzzle();
        let number = puzzle.number;
        let stage = puzzle.stage();
        self.earlier.state("aria-disabled", number <= 1);
        self.later.state("aria-disabled", number >= today);
        p.offer(&mut self.earlier_number, (number > 1).then(|| (number - 1).into()));
        p.offer(&mut self.later_number, (number < today).then(|| (number + 1).into()));
        self.try_again
            .state(
                "aria-disabled",
                !matches!(stage, Some(AttemptStage::Refuted | AttemptStage::Solved)),
            )
            .maybe("class", (stage == Some(AttemptStage::Refuted)).then_some("primary"));
        self.puzzle_result.show(stage == Some(AttemptStage::Solved));
        let result = p.words(p.frame.text_to_copy().unwrap_or_default());
        self.puzzle_result.part("link").set_value(&result);
        p.note(self.puzzle_result.part("note"), Beside::Link);
    }
}
