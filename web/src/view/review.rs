//! A review's steps, its lesson and its graph.

use std::fmt::Write;

use tictactoe_core::rules::{Rules, Variant};

use super::painter::Painter;
use crate::text;

section! { ReviewView { step_back step_on turn lesson lesson_spoken legend progress graph graph_picture graph_area graph_now graph_turn } }

impl ReviewView {
    pub fn paint(&mut self, p: &Painter) {
        let Some(review) = &p.app.at.review else { return };
        let (turn, last) = (review.position.turn(), review.game.turn());
        self.step_back.state("aria-disabled", turn == 0);
        self.step_on.state("aria-disabled", turn == last);
        self.turn.set("max", &last.to_string()).set_value(&turn.to_string());
        self.turn.show(review.game.variant() != Variant::Classic);
        // The board shows the two cells, so only a screen reader needs their rows and columns.
        let brief =
            review.turning_point.map(|it| text::turned_at(it.turn as u32 + 1, it.mark.as_str()));
        self.legend.show(
            review.turning_point.is_some_and(|it| it.turn == turn)
                && review.game.variant().has_small_boards(),
        );
        p.offer(&mut self.lesson_spoken, brief.is_some().then(|| review.lesson()));
        self.lesson.state("aria-hidden", brief.is_some());
        p.say(&mut self.lesson, brief.unwrap_or_else(|| review.lesson()));
        self.progress.show(!review.is_complete()).set("max", &(last + 1).to_string());
        self.progress.set("value", &review.answers.len().to_string());

        // X's share is the height, so the area above the middle is X's and below it O's.
        let mut area = String::from("M0 50");
        for (turn, answer) in review.answers.iter().enumerate() {
            let _ = write!(area, "L{turn} {}", 100_u32.saturating_sub(answer.x_share.into()));
        }
        let upright = |turn: usize| format!("M{turn} 0V100");
        self.graph.show(!review.game.variant().is_solved());
        self.graph_picture.set("viewBox", &format!("0 0 {last} 100"));
        self.graph_area.set("d", &(area + "V50z"));
        self.graph_now.set("d", &upright(turn));
        self.graph_turn.maybe("d", review.turning_point.map(|it| upright(it.turn + 1)).as_deref());
    }
}
