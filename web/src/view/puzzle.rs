//! What stands around a puzzle's board: the way to other days, another try, and the result.

use super::painter::Painter;
use crate::model::any_screen::AnyScreen;
use crate::model::frame;
use crate::model::puzzle::Stage;
use crate::model::status::Beside;

section! { PuzzleView { earlier earlier_number later later_number try_again puzzle_result } }

impl PuzzleView {
    pub fn paint(&mut self, p: &Painter) {
        let AnyScreen::Puzzle(puzzle) = &p.app.at.screen else { return };
        let (number, stage) = (puzzle.progress.number, puzzle.stage());
        self.earlier.state("aria-disabled", number <= 1);
        self.later.state("aria-disabled", number >= puzzle.today);
        p.offer(&mut self.earlier_number, (number > 1).then(|| (number - 1).into()));
        p.offer(&mut self.later_number, (number < puzzle.today).then(|| (number + 1).into()));
        self.try_again
            .state("aria-disabled", !matches!(stage, Some(Stage::Refuted | Stage::Solved)))
            .maybe("class", (stage == Some(Stage::Refuted)).then_some("primary"));
        self.puzzle_result.show(stage == Some(Stage::Solved));
        let result = p.words(frame::copied(&p.app.at).unwrap_or_default());
        self.puzzle_result.part("link").set_value(&result);
        p.note(self.puzzle_result.part("note"), Beside::Link);
    }
}
