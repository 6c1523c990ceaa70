//! A reviewed game as a whole: its story, each side's accuracy, its moves, its mistakes and its graph.

use std::fmt::Write;

use engine::Mistake;
use tictactoe_core::Mark;
use tictactoe_core::rules::Rules;

use super::list::List;
use super::painter::Painter;
use crate::browser::dom::Node;
use crate::model::game::names;
use crate::model::review::{ListedMove, Review, narration};
use crate::text::{self, Text};

section! {
    ReviewedGameView {
        story progress accuracy accuracy_x accuracy_o moves_section mistakes_row turn
        graph graph_picture graph_area graph_now graph_marks
    }
    moves: List = List::new("moves", "move-row");
    mistakes: List = List::new("mistakes", "mistake-row");
}

impl ReviewedGameView {
    pub fn paint(&mut self, p: &Painter, review: &Review) {
        let mistakes = review.own_mistakes();
        self.paint_story(p, review, &mistakes);
        self.paint_accuracy(p, review);
        self.paint_moves(p, review);
        self.paint_mistakes(p, review, &mistakes);
        self.paint_graph(review, &mistakes);
    }

    fn paint_story(&mut self, p: &Painter, review: &Review, mistakes: &[Mistake]) {
        let Review { game, you, findings, .. } = review;
        p.say(&mut self.story, narration::story(game, *you, findings, mistakes));
        self.progress
            .show(findings.summary.is_none() && game.turn() > 0)
            .set("max", &(game.turn() + 2).to_string())
            .set("value", &findings.x_shares.len().to_string());
    }

    fn paint_accuracy(&mut self, p: &Painter, review: &Review) {
        let summary = review.findings.summary.as_ref();
        self.accuracy.show(summary.is_some() && review.game.turn() > 0);
        for (node, mark) in [(&mut self.accuracy_x, Mark::X), (&mut self.accuracy_o, Mark::O)] {
            let accuracy = summary.and_then(|it| it.accuracy[mark]);
            p.offer(node, accuracy.map(|it| narration::figure(mark, it)));
        }
    }

    fn paint_moves(&mut self, p: &Painter, review: &Review) {
        let listed = review.path.list();
        let shown = review.path.position();
        self.moves_section.show(!listed.is_empty());
        let has_moved = self.moves.node.repaints("shown", Some(&shown.notation()));
        let mut current = None;
        for (row, entry) in self.moves.rows(listed.len()).iter_mut().zip(&listed) {
            let is_mistake =
                matches!(review.findings.judge_last_move(&entry.position), Ok(Some(_)));
            paint_move(p, row, entry, is_mistake);
            row.part("open").state("aria-current", entry.position == shown);
            if entry.position == shown && has_moved {
                current = Some(row.edges());
            }
        }
        if let Some(edges) = current {
            self.moves.node.scroll_to_show(edges);
        }
    }

    fn paint_mistakes(&mut self, p: &Painter, review: &Review, mistakes: &[Mistake]) {
        self.mistakes_row.show(!mistakes.is_empty());
        for (row, mistake) in self.mistakes.rows(mistakes.len()).iter_mut().zip(mistakes) {
            let name = text::mistake_move(mistake.turn as u32 + 1, mistake.mark.as_str());
            p.say(row.part("open"), name)
                .set("data-value", &review.game.rewound(mistake.turn).notation())
                .state("aria-current", mistake.turn == review.path.turns_in_common());
        }
    }

    /// X's share is the height, so the area above the middle is X's and below it O's.
    fn paint_graph(&mut self, review: &Review, mistakes: &[Mistake]) {
        let last = review.game.turn();
        let now = review.path.turns_in_common();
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
        self.graph_now.set("d", &format!("M{now} 0V100"));
        self.graph_marks.set("d", &marks);
        self.turn.show(last > 9).set("max", &last.to_string()).set_value(&now.to_string());
    }
}

fn paint_move(p: &Painter, row: &mut Node, entry: &ListedMove, is_mistake: bool) {
    let Some((mark, point)) = entry.position.last_move() else { return };
    let number = entry.position.turn() as u32;
    let (row_number, column) = names::row_and_column(point);
    let notes = [is_mistake.then(text::note_mistake), entry.is_tried.then(text::note_tried)];
    let name = text::listed_move(number, mark.as_str(), row_number, column);
    row.flag("data-break", entry.is_break);
    p.label(row.part("open"), notes.into_iter().flatten().fold(name, text::noted))
        .set("data-value", &entry.position.notation())
        .set("data-mark", mark.as_str())
        .flag("data-mistake", is_mistake)
        .flag("data-tried", entry.is_tried);
    p.say(row.part("name"), Text::from(number));
    row.part("detail")
        .bare_text(&format!("{row_number},{column}{}", if is_mistake { "?" } else { "" }));
}
