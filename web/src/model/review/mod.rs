//! A finished game, stepped through with the computer's opinion of each position.

use engine::{Answer, Question, TurningPoint, turning_point};
use tictactoe_core::connection::Millis;
use tictactoe_core::rules::{AnyGame, Rules};
use tictactoe_core::solver::Verdict;
use tictactoe_core::{Mark, Outcome};

use super::event::{Event, Input, Moment};
use super::game::{Cursor, RETRY_ENGINE_AFTER, names};
use super::navigation::Route;
use super::screen::{Layout, Next, Screen};
use super::status::{Notice, Status};
use super::storage::Storage;
use crate::text::{self, Text};

/// From this share on, in hundredths, a side is said to seem ahead.
const AHEAD_FROM: u8 = 60;

controls! {
    "step-back" => StepBack,
    "step-on" => StepOn,
    "turn" => Turn(usize),
    "leave" => Close,
}

pub struct Review {
    pub game: AnyGame,
    /// The game as far as it is shown.
    pub position: AnyGame,
    /// The opinion after each number of moves, as far as the engine has got.
    pub answers: Vec<Answer>,
    pub turning_point: Option<TurningPoint>,
    pub cursor: Cursor,
    /// Whether the engine could not be run, until it has answered.
    has_engine_failed: bool,
    retry_at: Option<Millis>,
    /// Whether the reader has chosen a position, and so should not be moved from it.
    has_stepped: bool,
    notice: Notice,
}

impl Review {
    pub fn new(game: AnyGame) -> Review {
        let mut review = Review {
            game,
            position: game,
            answers: Vec::new(),
            turning_point: None,
            cursor: Cursor::default(),
            has_engine_failed: false,
            retry_at: None,
            has_stepped: false,
            notice: Notice::default(),
        };
        review.assess_what_needs_no_engine();
        review
    }

    pub fn is_complete(&self) -> bool {
        self.answers.len() > self.game.turn()
    }

    /// The opinion of the position that is shown.
    pub fn answer(&self) -> Option<&Answer> {
        self.answers.get(self.position.turn())
    }

    /// Names the move where the game turned, as a certainty only where it is one.
    pub fn lesson(&self) -> Text {
        let Some(TurningPoint { turn, mark, played, better, verdicts }) = self.turning_point else {
            return match self.game.variant().is_solved() {
                _ if self.has_engine_failed => text::engine_failed(),
                _ if !self.is_complete() => text::analysing(),
                true => text::no_mistake(),
                false => text::no_turning_point(),
            };
        };
        let (number, mark) = (turn as u32 + 1, mark.as_str());
        let ((row, column), (better_row, better_column)) =
            (names::row_and_column(played), names::row_and_column(better));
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

    /// Once every position is assessed, shows the one just before the game turned.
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

impl Screen for Review {
    fn layout(&self) -> Layout {
        Layout::Review
    }

    fn route(&self) -> Route {
        Route::Review(self.game)
    }

    fn status(&self, _: Millis) -> Status {
        let position = &self.position;
        let headline = match position.turn() as u32 {
            0 => text::before_first_move(),
            turn => text::after_move(turn, self.game.turn() as u32),
        };
        let spoken = position.last_move().map_or_else(text::board_is_empty, |(mark, point)| {
            let (row, column) = names::row_and_column(point);
            text::mark_played(mark.as_str(), row, column)
        });
        let aside = match (position.outcome(), self.answer()) {
            (Some(Outcome::Win(mark)), _) => text::mark_wins(mark.as_str()),
            (Some(Outcome::Tie), _) => text::game_tied(),
            (None, None) => Text::NOTHING,
            (None, Some(answer)) if !position.variant().is_solved() => outlook(answer),
            (None, Some(_)) => text::cells_lead(position.mover(position.turn()).as_str()),
        };
        Status { headline, news: Text::NOTHING, aside, spoken }
    }

    fn notice(&self) -> &Notice {
        &self.notice
    }

    fn notice_mut(&mut self) -> &mut Notice {
        &mut self.notice
    }

    fn act(&mut self, input: &Input, _: Moment, _: &mut Storage) -> Option<Next> {
        let turn = match Control::read(input)? {
            Control::StepBack => self.position.turn().saturating_sub(1),
            Control::StepOn => self.position.turn() + 1,
            Control::Turn(turn) => turn,
            Control::Close => return Some(Next::CloseReview),
        };
        (self.position, self.has_stepped) = (self.game.rewound(turn), true);
        self.notice.clear();
        None
    }

    fn update(&mut self, event: &Event, moment: Moment, _: &mut Storage) -> Option<Next> {
        match event {
            Event::Board(input) => _ = self.cursor.handle(*input, &self.position),
            Event::EngineAnswered(Some(answer)) => {
                self.has_engine_failed = false;
                self.answers.push(answer.clone());
                self.assess_what_needs_no_engine();
            }
            Event::EngineAnswered(None) => {
                (self.has_engine_failed, self.retry_at) =
                    (true, Some(moment.now + RETRY_ENGINE_AFTER));
            }
            Event::Alarm => _ = self.retry_at.take_if(|due| *due <= moment.now),
            Event::Wake => self.retry_at = None,
            _ => {}
        }
        None
    }

    fn deadline(&self, _: Millis) -> Option<Millis> {
        self.retry_at
    }

    fn question(&self) -> Option<Question> {
        let is_wanted = !self.is_complete() && self.retry_at.is_none();
        is_wanted.then(|| Question::about(&self.game.rewound(self.answers.len()), None))
    }

    fn has_engine_failed(&self) -> bool {
        self.has_engine_failed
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
