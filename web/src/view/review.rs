//! What stands around a review's board: its steps, its story, its mistakes and its graph.

use std::fmt::Write;

use engine::Mistake;
use tictactoe_core::rules::Rules;

use super::list::List;
use super::painter::Painter;
use crate::model::review::{Review, narration};
use crate::text::{self, Text};

section! {
    ReviewView {
        step_back step_on play_on rejoin retry_mistake turn story tip legend_mistake balance_x
        progress mistakes_row graph graph_picture graph_area graph_now graph_marks
    }
    mistakes: List = List::new("mistakes", "mistake-row");
}

impl ReviewView {
    pub fn paint(&mut self, p: &Painter) {
        let Some(review) = &p.app.navigator.review else { return };
        let mistakes = review.findings.mistakes.as_deref().unwrap_or_default();
        self.paint_steps(p, review);
        self.paint_story(p, review);
        self.paint_mistakes(p, review, mistakes);
        self.paint_graph(review, mistakes);
    }

    fn paint_steps(&mut self, p: &Painter, review: &Review) {
        let position = review.path.position();
        let last = review.game.turn();
        self.step_back.state("aria-disabled", position.turn() == 0);
        self.step_on.state("aria-disabled", review.next_move().is_none());
        self.play_on.show(review.may_explore).state("aria-disabled", position.to_move().is_none());
        let rejoin = if last == 0 { text::clear_board() } else { text::back_to_game() };
        p.offer(&mut self.rejoin, review.path.has_left_the_game().then_some(rejoin));
        let retry =
            if review.path.has_left_the_game() { text::try_again() } else { text::retry_mistake() };
        let may_retry = review.may_explore && review.answer().is_some();
        p.offer(
            &mut self.retry_mistake,
            (may_retry && review.mistake_to_retry().is_some()).then_some(retry),
        );
        self.turn
            .set("max", &last.to_string())
            .set_value(&review.path.turns_in_common().to_string());
        self.turn.show(last > 9);
    }

    fn paint_story(&mut self, p: &Painter, review: &Review) {
        let position = review.path.position();
        p.say(&mut self.story, narration::story(&review.game, review.you, &review.findings));
        let has_captions = position.variant().is_solved() && review.answer().is_some();
        let tip = position.to_move().map(|mark| {
            let lead = has_captions.then(|| text::cells_lead(mark.as_str()));
            Text::from(lead).then(review.may_explore.then(text::tap_to_try))
        });
        p.say(&mut self.tip, tip.unwrap_or_default());
        self.legend_mistake.show(review.mistake_here().is_some());
        if let Ok(answer) = review.findings.analysis.of(&position) {
            self.balance_x.style("width", &format!("{}%", answer.x_share));
        }
        let done = review.findings.x_shares.len();
        self.progress.show(review.findings.mistakes.is_none() && review.game.turn() > 0);
        self.progress
            .set("max", &(review.game.turn() + 2).to_string())
            .set("value", &done.to_string());
    }

    fn paint_mistakes(&mut self, p: &Painter, review: &Review, mistakes: &[Mistake]) {
        self.mistakes_row.show(!mistakes.is_empty());
        for (row, mistake) in self.mistakes.rows(mistakes.len()).iter_mut().zip(mistakes) {
            p.say(
                row.part("open"),
                text::mistake_move(mistake.turn as u32 + 1, mistake.mark.as_str()),
            )
            .set("data-value", &mistake.turn.to_string())
            .state("aria-current", mistake.turn == review.path.turns_in_common());
        }
    }

    /// X's share is the height, so the area above the middle is X's and below it O's.
    fn paint_graph(&mut self, review: &Review, mistakes: &[Mistake]) {
        let last = review.game.turn();
        let shares = &review.findings.x_shares;
        let height = |turn: usize| 100_u8.saturating_sub(shares.get(turn).copied().unwrap_or(50));
        let mut area = String::from("M0 50");
        let mut marks = String::new();
        for turn in 0..shares.len() {
            let _ = write!(area, "L{turn} {}", height(turn));
        }
        for turn in mistakes.iter().map(|it| it.turn + 1) {
            let _ = write!(marks, "M{turn} {}h0", height(turn).clamp(8, 92));
        }
        self.graph.show(!review.game.variant().is_solved() && last > 0);
        self.graph_picture.set("viewBox", &format!("0 0 {last} 100"));
        self.graph_area.set("d", &(area + "V50z"));
        self.graph_now.set("d", &format!("M{} 0V100", review.path.turns_in_common()));
        self.graph_marks.set("d", &marks);
    }
}
