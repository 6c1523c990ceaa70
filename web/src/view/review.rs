//! What stands next to a review's board: who stands better, the steps, the offers and the best moves.

use tictactoe_core::Mark;
use tictactoe_core::rules::Rules;

use super::list::List;
use super::painter::Painter;
use crate::model::review::{Lesson, Review, narration};
use crate::text::{self, Text};

section! {
    ReviewView {
        step_back step_on play_on rejoin retry_mistake show_best tip legend_best legend_mistake
        balance_x share_x share_o best_section best_caption
    }
    best_moves: List = List::new("best-moves", "best-move-row");
}

impl ReviewView {
    pub fn paint(&mut self, p: &Painter, review: &Review) {
        self.paint_balance(p, review);
        self.paint_steps(review);
        self.paint_offers(p, review);
        self.paint_best_moves(p, review);
        self.paint_legend(p, review);
    }

    /// The bar keeps its last length while the engine thinks, but shows no figures that are out of date.
    fn paint_balance(&mut self, p: &Painter, review: &Review) {
        let answer = review.findings.analysis.of(&review.path.position()).ok();
        if let Some(answer) = answer {
            self.balance_x.style("width", &format!("{}%", answer.x_share));
        }
        for (node, mark) in [(&mut self.share_x, Mark::X), (&mut self.share_o, Mark::O)] {
            p.say(node, answer.map(|it| narration::figure(mark, it.share(mark))).into());
        }
    }

    fn paint_steps(&mut self, review: &Review) {
        let position = review.path.position();
        self.step_back.state("aria-disabled", position.turn() == 0);
        self.step_on.state("aria-disabled", review.next_move().is_none());
        self.play_on.show(review.may_explore).state("aria-disabled", position.to_move().is_none());
    }

    fn paint_offers(&mut self, p: &Painter, review: &Review) {
        let lesson = review.lesson();
        let retry = match lesson {
            _ if review.is_retrying || !review.may_explore => None,
            Some(Lesson::Unanswered(_) | Lesson::Made(_)) => Some(text::retry_mistake()),
            Some(Lesson::NotMended(_)) => Some(text::try_again()),
            _ => None,
        };
        p.offer(&mut self.retry_mistake, retry);
        let is_hidden = lesson.is_some_and(Lesson::hides_the_answer);
        self.show_best.show(is_hidden);
        let rejoin =
            if review.game.turn() == 0 { text::clear_board() } else { text::back_to_game() };
        p.offer(
            &mut self.rejoin,
            (review.path.has_left_the_game() && !is_hidden).then_some(rejoin),
        );
    }

    fn paint_best_moves(&mut self, p: &Painter, review: &Review) {
        let is_hidden = review.lesson().is_some_and(Lesson::hides_the_answer);
        let mover = review.path.position().to_move();
        self.best_section.show(!is_hidden && mover.is_some());
        p.say(&mut self.best_caption, mover.map(|it| text::best_moves_caption(it.as_str())).into());
        let moves = review.best_moves();
        let rows = self.best_moves.rows(moves.len());
        for (rank, (row, candidate)) in rows.iter_mut().zip(moves).enumerate() {
            let (row_number, column) = candidate.at;
            row.part("open").set("data-value", &rank.to_string());
            p.say(row.part("name"), text::place(u32::from(row_number), u32::from(column)));
            p.say(row.part("detail"), narration::prospect(candidate));
        }
    }

    fn paint_legend(&mut self, p: &Painter, review: &Review) {
        let position = review.path.position();
        let has_captions = position.variant().is_solved() && review.answer().is_some();
        let tip = position.to_move().map(|mark| {
            let lead = has_captions.then(|| text::cells_lead(mark.as_str()));
            Text::from(lead).then(review.may_explore.then(text::tap_to_try))
        });
        p.say(&mut self.tip, tip.unwrap_or_default());
        self.legend_best.show(!review.best_moves().is_empty());
        self.legend_mistake.show(review.lesson().and_then(Lesson::mistake_ahead).is_some());
    }
}
