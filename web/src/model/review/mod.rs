//! A game to step through and to explore, with the computer's opinion of each position.

mod findings;
pub mod narration;
mod path;

use engine::{Answer, Mistake, Question, Task};
use findings::Findings;
use path::Path;
use tictactoe_core::Mark;
use tictactoe_core::rules::{AnyGame, Point, Rules};

use super::effect::PageEffect;
use super::event::{BoardInput, Input};
use super::game::narration::why_illegal;
use super::game::row::dot_separated;
use super::game::{Advice, Cursor, Picture};
use super::navigation::Route;
use super::request::{Destination, Request};
use super::screen::{Context, Layout, Scene, Screen, Update};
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
    "retry-mistake" => RetryMistake,
    "play-on" => PlayFromHere,
    "leave" => Close,
}

pub struct Review {
    pub game: AnyGame,
    /// The player's mark, if the game was their own.
    pub you: Option<Mark>,
    pub path: Path,
    pub findings: Findings,
    /// It is false while the player is in a game online.
    pub may_explore: bool,
    /// Whether the player is retrying a mistake, and so is not shown the answer.
    is_retrying: bool,
    /// Whether the player has chosen a position, and so should not be moved from it.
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
    pub fn game_to_share(&self) -> AnyGame {
        if self.path.has_left_the_game() { self.path.position() } else { self.game }
    }

    pub fn allow_exploring(&mut self, may_explore: bool) {
        self.may_explore = may_explore;
        if !may_explore && (self.path.has_left_the_game() || self.is_retrying) {
            self.go(|path| path.go_to(path.turns_in_common()));
        }
    }

    /// The opinion of the position that is shown, unless it is being kept from the player.
    pub fn answer(&self) -> Option<&Answer> {
        if self.is_retrying { None } else { self.findings.analysis.of(&self.path.position()).ok() }
    }

    /// The mistake that was made next, if the position is one of the game's.
    pub fn mistake_here(&self) -> Option<Mistake> {
        if self.path.has_left_the_game() { None } else { self.mistake_at_the_fork() }
    }

    /// The mistake that can be retried from here: the one that comes next, or the one whose retry
    /// has just failed.
    pub fn mistake_to_retry(&self) -> Option<Mistake> {
        let is_wrong_again = matches!(self.judgement(), Some(Some(_)));
        self.mistake_here().or(if is_wrong_again { self.replaced_mistake() } else { None })
    }

    /// The move that "Next move" plays. At the end of a line that is the best one.
    pub fn next_move(&self) -> Option<Point> {
        let best =
            || if self.may_explore { self.answer()?.best_move(self.game.variant()) } else { None };
        self.path.next_move().or_else(best)
    }

    /// The mistake made at the last position that the path has in common with the game.
    fn mistake_at_the_fork(&self) -> Option<Mistake> {
        let mistakes = self.findings.mistakes.as_ref()?;
        mistakes.iter().find(|it| it.turn == self.path.turns_in_common()).copied()
    }

    /// The mistake in whose place the last move on the board was played.
    fn replaced_mistake(&self) -> Option<Mistake> {
        let is_next = |it: &Mistake| it.turn + 1 == self.path.position().turn();
        self.mistake_at_the_fork().filter(is_next)
    }

    /// Judges the move just tried in place of the game's: `Some(None)` if it was no mistake, and
    /// `None` if there is no such move or it is not yet assessed.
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
                Some(dot_separated(text::not_quite(), narration::fault(mistake)))
            }
            (Some(mistake), _) | (_, Some(Some(mistake))) => Some(narration::fault(mistake)),
            (None, Some(None)) => self.replaced_mistake().is_some().then(text::retried_well),
            (None, None) => None,
        }
    }

    fn go(&mut self, step: impl FnOnce(&mut Path)) {
        step(&mut self.path);
        self.has_stepped = true;
        self.is_retrying = false;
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
            (Err(objection), _) => self.notice.alert(why_illegal(objection)),
            (Ok(()), Some(_)) => self.notice.alert(text::same_mistake()),
            (Ok(()), None) => self.go(|path| path.play(point)),
        }
    }

    /// Updates the findings. Unless a position has been chosen, goes to the one before the worst
    /// mistake.
    fn catch_up(&mut self) {
        self.findings.catch_up(&self.game, self.you, &self.path.position());
        let worst = self.findings.mistakes.as_ref().and_then(|it| it.first().copied());
        if !self.has_stepped
            && let Some(worst) = worst
        {
            self.go(|path| path.go_to(worst.turn));
        }
    }

    fn obey(&mut self, control: Control, storage: &Storage) -> Option<Request> {
        match control {
            Control::StepBack => self.go(Path::step_back),
            Control::StepOn => {
                let point = self.next_move()?;
                self.go(|path| path.play(point));
            }
            Control::Turn(turn) => self.go(|path| path.go_to(turn)),
            Control::ShowMistake(turn) => {
                self.go(|path| path.go_to(turn));
                return Some(Request::Effect(PageEffect::ScrollToTop));
            }
            Control::BackToTheGame => self.go(|path| path.go_to(path.turns_in_common())),
            Control::RetryMistake => {
                let mistake = self.mistake_to_retry()?;
                self.go(|path| path.go_to(mistake.turn));
                self.is_retrying = true;
                return Some(Request::Effect(PageEffect::ScrollToTop));
            }
            Control::PlayFromHere => return self.play_from_here(storage),
            Control::Close => return Some(Request::CloseReview),
        }
        None
    }

    fn play_from_here(&self, storage: &Storage) -> Option<Request> {
        let position = self.path.position();
        if !self.may_explore {
            return None;
        }
        let mover = position.to_move()?;
        let you = self.you.or(self.mistake_at_the_fork().map(|it| it.mark)).unwrap_or(mover);
        let computer = (storage.preferences.level(position.variant()), you);
        Some(Request::Go(Destination::Local(SavedMatch::from_position(&position, computer))))
    }
}

impl Screen for Review {
    fn scene(&self, _: Context) -> Scene<'_> {
        let next_to_assess = self.findings.next_to_assess.as_ref();
        Scene {
            shared_route: Some(Route::Review(self.game_to_share())),
            is_busy: true,
            question: next_to_assess.map(|it| Question::about(it, Task::Assess)),
            ..Scene::new(Layout::Review, Route::Review(self.game), &self.notice)
        }
    }

    fn status(&self, _: Context) -> Status {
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
        let outlook = narration::outlook(&position, self.findings.analysis.of(&position).ok());
        let is_before_a_mistake = self.mistake_here().is_some() && !self.is_retrying;
        let aside = if is_before_a_mistake { text::before_it(outlook) } else { outlook };
        Status { headline, news, aside, spoken: narration::spoken(&position, self.answer()) }
    }

    fn notice_mut(&mut self, _: Context) -> &mut Notice {
        &mut self.notice
    }

    fn act(&mut self, input: &Input, context: Context) -> Vec<Request> {
        Vec::from_iter(Control::read(input).and_then(|control| self.obey(control, context.storage)))
    }

    fn update(&mut self, update: &Update, _: Context) -> Vec<Request> {
        match update {
            Update::Board(input) => self.try_move(*input),
            Update::EngineAnswered(question, answer) if question.task == Task::Assess => {
                if let Some(position) = question.position() {
                    self.findings.analysis.learn(position, answer.clone());
                    self.catch_up();
                }
            }
            _ => {}
        }
        Vec::new()
    }

    fn picture(&self, _: Context) -> Option<Picture<'_>> {
        let game = self.path.position();
        let answer = self.answer();
        let best = answer.and_then(|it| it.best_move(game.variant())).map(|it| (it, Advice::Best));
        let mistake = self.mistake_here().map(|it| (it.played, Advice::Mistake));
        Some(Picture {
            game,
            cursor: &self.cursor,
            aimed: None,
            to_place: if self.may_explore { game.to_move() } else { None },
            pending: None,
            is_live: game.outcome().is_none(),
            answer,
            advice: best.into_iter().chain(mistake).collect(),
        })
    }
}
