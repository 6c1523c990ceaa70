//! A game to step through and to explore, with the computer's opinion of each position.

mod findings;
pub mod narration;
mod path;

use engine::{Answer, Mistake, Question, Task};
use findings::Findings;
use path::Path;
use tictactoe_core::Mark;
use tictactoe_core::connection::Millis;
use tictactoe_core::rules::{AnyGame, Point, Rules};

use super::effect::PageEffect;
use super::event::{BoardInput, Event, Input, Moment};
use super::game::narration::illegal;
use super::game::row::dotted;
use super::game::{Advice, Cursor, Picture};
use super::navigation::Route;
use super::screen::{Layout, Next, Screen};
use super::status::{Notice, Status};
use super::storage::{ReviewState, SavedMatch, Storage};
use crate::text::{self, Text};

controls! {
    "step-back" => StepBack,
    "step-on" => StepOn,
    /// Goes to the game's position after this many moves.
    "turn" => Turn(usize),
    /// The same, from the list of mistakes.
    "mistake" => ShowMistake(usize),
    "rejoin" => BackToTheGame,
    "retry-mistake" => Retry,
    "play-on" => PlayFromHere,
    "leave" => Close,
}

pub struct Review {
    pub game: AnyGame,
    /// The reader's mark, if the game was their own.
    pub you: Option<Mark>,
    pub path: Path,
    pub findings: Findings,
    /// It is false while the reader is in a game online.
    pub may_explore: bool,
    /// Whether the reader is retrying a mistake, and so is not shown the answer.
    is_retrying: bool,
    /// Whether the reader has chosen a position, and so should not be moved from it.
    has_stepped: bool,
    cursor: Cursor,
    notice: Notice,
}

impl Review {
    pub fn new(game: AnyGame, state: ReviewState) -> Review {
        let chosen = AnyGame::from_notation(game.variant(), &state.chosen);
        let mut review = Review {
            game,
            you: state.you,
            path: Path::new(game, chosen),
            findings: Findings::default(),
            may_explore: true,
            is_retrying: state.is_retrying,
            has_stepped: chosen.is_some(),
            cursor: Cursor::default(),
            notice: Notice::default(),
        };
        review.catch_up();
        review
    }

    /// What a reload must bring back.
    pub fn state(&self) -> ReviewState {
        let chosen = if self.has_stepped { self.path.position().notation() } else { String::new() };
        ReviewState { you: self.you, chosen, is_retrying: self.is_retrying }
    }

    /// What a link to it should hold: the game, or the line that has been tried in its place.
    pub fn shared_game(&self) -> AnyGame {
        if self.path.has_left_the_game() { self.path.position() } else { self.game }
    }

    pub fn allow_exploring(&mut self, may_explore: bool) {
        self.may_explore = may_explore;
        if !may_explore && (self.path.has_left_the_game() || self.is_retrying) {
            self.go(|path| path.go_to(path.shared_turns()));
        }
    }

    /// The opinion of the position that is shown, unless it is being kept from the reader.
    pub fn answer(&self) -> Option<&Answer> {
        self.findings.analysis.of(&self.path.position()).ok().filter(|_| !self.is_retrying)
    }

    /// The mistake that was made next, if the position is one of the game's.
    pub fn mistake_here(&self) -> Option<Mistake> {
        self.mistake_at_the_fork().filter(|_| !self.path.has_left_the_game())
    }

    /// The mistake that can be retried from here: the one that comes next, or that a move which was
    /// no better has just replaced.
    pub fn mistake_to_retry(&self) -> Option<Mistake> {
        let is_wrong_again = matches!(self.judgement(), Some(Some(_)));
        self.mistake_here().or(self.replaced_mistake().filter(|_| is_wrong_again))
    }

    /// The move that "Next move" plays. At the end of a line that is the best one.
    pub fn next_move(&self) -> Option<Point> {
        let best = || self.answer()?.best_move(self.game.variant()).filter(|_| self.may_explore);
        self.path.next_move().or_else(best)
    }

    fn mistake_at_the_fork(&self) -> Option<Mistake> {
        let mistakes = self.findings.mistakes.as_ref()?;
        mistakes.iter().find(|it| it.turn == self.path.shared_turns()).copied()
    }

    /// The mistake in whose place the last move on the board was played.
    fn replaced_mistake(&self) -> Option<Mistake> {
        let is_next = |it: &Mistake| it.turn + 1 == self.path.position().turn();
        self.mistake_at_the_fork().filter(is_next)
    }

    /// What was wrong with the move that was just tried, once that is known.
    fn judgement(&self) -> Option<Option<Mistake>> {
        let position = self.path.has_left_the_game().then(|| self.path.position())?;
        self.findings.judge_last_move(&position).ok()
    }

    fn lesson(&self) -> Option<Text> {
        match (self.mistake_here(), self.judgement()) {
            (Some(mistake), _) if self.is_retrying => {
                Some(text::find_better(mistake.mark.as_str()))
            }
            (None, Some(Some(mistake))) if self.replaced_mistake().is_some() => {
                Some(dotted(text::not_quite(), narration::fault(mistake)))
            }
            (Some(mistake), _) | (_, Some(Some(mistake))) => Some(narration::fault(mistake)),
            (None, Some(None)) => self.replaced_mistake().map(|_| text::retried_well()),
            (None, None) => None,
        }
    }

    fn go(&mut self, step: impl FnOnce(&mut Path)) {
        step(&mut self.path);
        (self.has_stepped, self.is_retrying) = (true, false);
        self.cursor.go_to_playable_board(&self.path.position());
        self.notice.clear();
        self.catch_up();
    }

    fn try_move(&mut self, input: BoardInput) {
        let position = self.path.position();
        let Some(point) = self.cursor.handle(input, &position) else { return };
        let repeated = self.mistake_here().filter(|it| it.played == point && self.is_retrying);
        match (position.check(point), repeated) {
            _ if !self.may_explore => self.notice.alert(text::explore_later()),
            (Err(_), _) if matches!(input, BoardInput::ChosenAgain(_)) => {}
            (Err(objection), _) => self.notice.alert(illegal(objection)),
            (Ok(()), Some(_)) => self.notice.alert(text::same_mistake()),
            (Ok(()), None) => self.go(|path| path.play(point)),
        }
    }

    /// Once the mistakes are known, shows the position before the worst.
    fn catch_up(&mut self) {
        self.findings.catch_up(&self.game, self.you, &self.path.position());
        let worst = self.findings.mistakes.as_ref().and_then(|it| it.first().copied());
        if let Some(worst) = worst.filter(|_| !self.has_stepped) {
            self.go(|path| path.go_to(worst.turn));
        }
    }

    fn play_from_here(&self, storage: &Storage) -> Option<Next> {
        let position = self.path.position();
        let mover = position.to_move().filter(|_| self.may_explore)?;
        let you = self.you.or(self.mistake_at_the_fork().map(|it| it.mark)).unwrap_or(mover);
        let computer = (storage.preferences.level(position.variant()), you);
        Some(Next::Local(SavedMatch::from_position(&position, computer)))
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
        let position = self.path.position();
        let place = match position.turn() as u32 {
            0 => text::before_first_move(),
            turn if self.path.has_left_the_game() => text::trying_move(turn),
            turn => text::after_move(turn, self.game.turn() as u32),
        };
        let (headline, news) = match self.lesson() {
            Some(lesson) => (lesson, place),
            None => (place, Text::NOTHING),
        };
        let standing = narration::standing(&position, self.findings.analysis.of(&position).ok());
        let is_before_a_fault = self.mistake_here().is_some() && !self.is_retrying;
        let aside = if is_before_a_fault { text::before_it(standing) } else { standing };
        Status { headline, news, aside, spoken: narration::spoken(&position, self.answer()) }
    }

    fn notice(&self) -> &Notice {
        &self.notice
    }

    fn notice_mut(&mut self) -> &mut Notice {
        &mut self.notice
    }

    fn act(&mut self, input: &Input, _: Moment, storage: &mut Storage) -> Option<Next> {
        match Control::read(input)? {
            Control::StepBack => self.go(Path::step_back),
            Control::StepOn => {
                let point = self.next_move()?;
                self.go(|path| path.play(point));
            }
            Control::Turn(turn) => self.go(|path| path.go_to(turn)),
            Control::ShowMistake(turn) => {
                self.go(|path| path.go_to(turn));
                return Some(Next::Effect(PageEffect::ScrollToTop));
            }
            Control::BackToTheGame => self.go(|path| path.go_to(path.shared_turns())),
            Control::Retry => {
                let mistake = self.mistake_to_retry()?;
                self.go(|path| path.go_to(mistake.turn));
                self.is_retrying = true;
                return Some(Next::Effect(PageEffect::ScrollToTop));
            }
            Control::PlayFromHere => return self.play_from_here(storage),
            Control::Close => return Some(Next::CloseReview),
        }
        None
    }

    fn update(&mut self, event: &Event, _: Moment, _: &mut Storage) -> Option<Next> {
        if let Event::Board(input) = event {
            self.try_move(*input);
        }
        None
    }

    fn picture(&self) -> Option<Picture<'_>> {
        let (game, answer) = (self.path.position(), self.answer());
        let best = answer.and_then(|it| it.best_move(game.variant())).map(|it| (it, Advice::Best));
        let mistake = self.mistake_here().map(|it| (it.played, Advice::Mistake));
        Some(Picture {
            game,
            cursor: &self.cursor,
            aimed: None,
            to_place: game.to_move().filter(|_| self.may_explore),
            pending: None,
            is_live: game.outcome().is_none(),
            answer,
            advice: best.into_iter().chain(mistake).collect(),
        })
    }

    fn question(&self) -> Option<Question> {
        Some(Question::about(self.findings.wanted.as_ref()?, Task::Assess))
    }

    fn answered(&mut self, question: &Question, answer: Answer) {
        if let Some(position) = question.position().filter(|_| question.task == Task::Assess) {
            self.findings.analysis.learn(position, answer);
            self.catch_up();
        }
    }
}
