//! A finished game, stepped through with the computer's opinion of each position.

use engine::{Answer, Question, TurningPoint, turning_point};
use tictactoe_core::rules::{AnyGame, Rules, Variant};
use tictactoe_core::solver::Verdict;
use tictactoe_core::{Mark, Outcome};

use super::context::{Context, Place};
use super::event::{Control, Event, Field};
use super::names;
use super::play::Play;
use crate::text::{self, Text};

/// From this share on, in hundredths, a side is said to seem ahead.
const AHEAD_FROM: u8 = 60;

pub struct Review {
    pub game: AnyGame,
    /// The game as far as it is shown.
    pub position: AnyGame,
    /// The opinion after each number of moves, as far as the engine has got.
    pub answers: Vec<Answer>,
    pub turning_point: Option<TurningPoint>,
    pub has_failed: bool,
    /// Whether the reader has chosen a position, and so should not be moved from it.
    has_stepped: bool,
    pub play: Play,
}

impl Review {
    pub fn new(game: AnyGame) -> Review {
        let (answers, play) = (Vec::new(), Play::default());
        let mut review = Review {
            game,
            position: game,
            answers,
            turning_point: None,
            has_failed: false,
            has_stepped: false,
            play,
        };
        review.assess_what_needs_no_engine();
        review
    }

    pub fn is_complete(&self) -> bool {
        self.answers.len() > self.game.turn()
    }

    /// What the engine should be thinking about.
    pub fn question(&self) -> Option<Question> {
        let is_wanted = !self.is_complete() && !self.has_failed;
        is_wanted.then(|| Question::about(&self.game.rewound(self.answers.len()), None))
    }

    /// The opinion of the position that is shown.
    pub fn answer(&self) -> Option<&Answer> {
        self.answers.get(self.position.turn())
    }

    /// Takes in an event, and says whether it was one for a review.
    pub fn handle(&mut self, event: &Event, cx: &mut Context) -> bool {
        let turn = match event {
            Event::Pressed(Control::StepBack) => self.position.turn().saturating_sub(1),
            Event::Pressed(Control::StepOn) => self.position.turn() + 1,
            Event::Typed(Field::ReviewTurn, turn) => turn.parse::<u32>().unwrap_or(0) as usize,
            Event::Pressed(Control::Retry) if self.has_failed => {
                self.has_failed = false;
                self.position.turn()
            }
            Event::Board(input) => {
                return self.play.handle(*input, &self.position, None, cx).is_none();
            }
            Event::Thought(answer) => {
                self.take_answer(answer.clone(), cx);
                return true;
            }
            _ => return false,
        };
        (self.position, self.has_stepped) = (self.game.rewound(turn), true);
        cx.say(Text::NOTHING);
        true
    }

    /// The three lines of the status.
    pub fn status(&self) -> [Text; 3] {
        let position = &self.position;
        let headline = match position.turn() as u32 {
            0 => text::before_first_move(),
            turn => text::after_move(turn, self.game.turn() as u32),
        };
        let played = position.last_move().map_or_else(text::board_is_empty, |(mark, point)| {
            text::mark_played(mark.as_str(), names::place(point).0, names::place(point).1)
        });
        let outlook = match (position.outcome(), self.answer()) {
            (Some(Outcome::Win(mark)), _) => text::mark_wins(mark.as_str()),
            (Some(Outcome::Tie), _) => text::game_tied(),
            (None, None) => Text::NOTHING,
            (None, Some(answer)) if position.variant() == Variant::Ultimate => outlook(answer),
            (None, Some(_)) => text::cells_lead(position.mover(position.turn()).as_str()),
        };
        [headline, played, outlook]
    }

    /// Names the move where the game turned, as a certainty only where it is one.
    pub fn lesson(&self) -> Text {
        let Some(TurningPoint { turn, mark, played, better, verdicts }) = self.turning_point else {
            return match self.game.variant() {
                _ if !self.is_complete() => text::analysing(),
                Variant::Classic | Variant::Vanishing => text::no_mistake(),
                _ => text::no_turning_point(),
            };
        };
        let (number, mark) = (turn as u32 + 1, mark.as_str());
        let ((row, column), (better_row, better_column)) =
            (names::place(played), names::place(better));
        let Some((result, instead)) = verdicts else {
            return text::probably_turned(number, mark, row, column)
                .then(text::probably_better(better_row, better_column));
        };
        Text::several(&[
            text::threw_away(number, mark, row, column),
            if result == Verdict::Loses { text::played_loses() } else { text::played_ties() },
            match instead {
                Verdict::Wins => text::better_wins(better_row, better_column),
                Verdict::Ties | Verdict::Loses => text::better_ties(better_row, better_column),
            },
        ])
    }

    fn take_answer(&mut self, answer: Option<Answer>, cx: &mut Context) {
        self.has_failed = answer.is_none();
        if self.has_failed {
            cx.complain(Place::Status, text::engine_failed());
        }
        self.answers.extend(answer);
        self.assess_what_needs_no_engine();
    }

    /// When that completes it, shows the position just before the game turned.
    fn assess_what_needs_no_engine(&mut self) {
        while !self.is_complete() {
            let position = self.game.rewound(self.answers.len());
            let classic = || position.classic().as_ref().map(Answer::classic);
            let Some(answer) = position.outcome().map(Answer::over).or_else(classic) else {
                return;
            };
            self.answers.push(answer);
        }
        self.turning_point = turning_point(&self.game, &self.answers);
        if !self.has_stepped {
            self.position = self.game.rewound(self.turning_point.map_or(0, |point| point.turn));
        }
    }
}

fn outlook(answer: &Answer) -> Text {
    let ahead = Mark::BOTH.into_iter().find(|&mark| answer.share(mark) >= AHEAD_FROM);
    match (answer.exact, ahead) {
        (true, Some(mark)) => text::can_force(mark.as_str()),
        (true, None) => text::forced_tie(),
        (false, Some(mark)) => text::seems_ahead(mark.as_str()),
        (false, None) => text::seems_even(),
    }
}
