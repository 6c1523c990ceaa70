//! A game to step through and to explore, with the computer's opinion of each position.

mod findings;
mod lesson;
pub mod narration;
mod path;

use std::cmp::Reverse;

use engine::{Answer, BEST_MOVES, Candidate, Mistake, Question, Task, Unassessed};
use findings::Findings;
pub use lesson::Lesson;
pub use path::ListedMove;
use path::Path;
use tictactoe_core::Mark;
use tictactoe_core::connection::Millis;
use tictactoe_core::rules::{AnyGame, Point, Rules};

use super::effect::PageEffect;
use super::event::{BoardInput, Input};
use super::game::narration::why_illegal;
use super::game::{Advice, Cursor, Picture, TIME_TO_FOLLOW_A_MOVE};
use super::navigation::Route;
use super::order::sorted_by_key;
use super::request::{Destination, Request};
use super::screen::{Context, Layout, Scene, Screen, Update};
use super::status::{Notice, Status};
use super::storage::{ReviewState, SavedMatch, Storage};
use crate::text::{self, Text};

/// How many moves of a best move's line are played, unless it leads to a proved win.
const LINE_LENGTH: usize = 6;

controls! {
    "step-back" => StepBack,
    "step-on" => StepOn,
    /// Goes to the game's position after this many moves.
    "turn" => Turn(usize),
    /// Goes from a list to a position, which is given as a link writes it.
    "position" => ShowPosition(String),
    /// Plays the line of the best move with this rank, from 0.
    "best-move" => PlayLine(usize),
    "rejoin" => BackToTheGame,
    "retry-mistake" => RetryMistake,
    "show-best" => ShowAnswer,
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
    /// Whether the player has said that they will look for a better move.
    pub is_retrying: bool,
    /// The turns of the mistakes whose answer the player has asked for.
    answered: Vec<usize>,
    /// Whether the player has chosen a position, and so should not be moved from it.
    has_stepped: bool,
    playback: Option<Playback>,
    cursor: Cursor,
    notice: Notice,
}

/// A line that is playing itself.
#[derive(Clone, Copy)]
struct Playback {
    moves_left: usize,
    next_due: Millis,
}

impl Review {
    pub fn new(game: AnyGame, state: ReviewState) -> Review {
        let read = |notation: &String| read_line(&game, notation);
        let mut path = Path::new(game, state.tried.iter().filter_map(read).collect());
        let chosen = read(&state.chosen);
        path.go_to(chosen.unwrap_or(game));
        let mut review = Review {
            game,
            you: state.you,
            path,
            findings: Findings::default(),
            may_explore: true,
            is_retrying: state.is_retrying,
            answered: state.answered,
            has_stepped: chosen.is_some(),
            playback: None,
            cursor: Cursor::default(),
            notice: Notice::default(),
        };
        review.catch_up();
        review
    }

    /// What a reload must bring back.
    pub fn state(&self) -> ReviewState {
        ReviewState {
            you: self.you,
            chosen: if self.has_stepped { self.path.position().notation() } else { String::new() },
            tried: self.path.tried().iter().map(AnyGame::notation).collect(),
            answered: self.answered.clone(),
            is_retrying: self.is_retrying,
        }
    }

    /// What a link to it should hold: the game, or the line that has been tried in its place.
    pub fn game_to_share(&self) -> AnyGame {
        if self.path.has_left_the_game() { self.path.position() } else { self.game }
    }

    pub fn allow_exploring(&mut self, may_explore: bool) {
        self.may_explore = may_explore;
        if !may_explore && (self.path.has_left_the_game() || self.is_retrying) {
            self.go(|path| path.go_to_turn(path.turns_in_common()));
        }
    }

    pub fn lesson(&self) -> Option<Lesson> {
        self.find_lesson().ok()?
    }

    /// The opinion of the position that is shown, unless it is being kept from the player.
    pub fn answer(&self) -> Option<&Answer> {
        if self.find_lesson().ok()?.is_some_and(Lesson::hides_the_answer) {
            return None;
        }
        self.findings.analysis.of(&self.path.position()).ok()
    }

    /// The best moves of that opinion.
    pub fn best_moves(&self) -> &[Candidate] {
        self.answer().map_or(&[], |it| &it.moves[..it.moves.len().min(BEST_MOVES)])
    }

    /// The player's mistakes, or both sides' if the game was not theirs, worst first.
    pub fn own_mistakes(&self) -> Vec<Mistake> {
        let all = self.findings.summary.iter().flat_map(|it| &it.mistakes).copied();
        let own = all.filter(|it| self.you.is_none_or(|you| you == it.mark));
        sorted_by_key(own, |it| Reverse((it.cost, it.turn)))
    }

    /// The move that "Next move" plays. At the end of a line that is the best one.
    pub fn next_move(&self) -> Option<Point> {
        self.path.next_move().or(if self.may_explore { self.best_move() } else { None })
    }

    fn best_move(&self) -> Option<Point> {
        self.findings.analysis.of(&self.path.position()).ok()?.best_move(self.game.variant())
    }

    fn find_lesson(&self) -> Result<Option<Lesson>, Unassessed> {
        Lesson::at(&self.path, &self.game, &self.findings, &self.answered)
    }

    fn go(&mut self, step: impl FnOnce(&mut Path)) {
        step(&mut self.path);
        self.has_stepped = true;
        self.is_retrying = false;
        self.playback = None;
        self.cursor.go_to_playable_board(&self.path.position());
        self.notice.clear();
        self.catch_up();
    }

    /// Updates the findings. Unless a position has been chosen, goes to the one before the worst
    /// mistake.
    fn catch_up(&mut self) {
        self.findings.catch_up(&self.game, &self.path);
        if !self.has_stepped
            && let Some(worst) = self.own_mistakes().first()
        {
            self.go(|path| path.go_to_turn(worst.turn));
        }
    }

    fn try_move(&mut self, input: BoardInput) {
        let position = self.path.position();
        let Some(point) = self.cursor.handle(input, &position) else { return };
        match position.check(point) {
            _ if !self.may_explore => self.notice.alert(text::explore_later()),
            Err(_) if matches!(input, BoardInput::ChosenAgain(_)) => {}
            Err(objection) => self.notice.alert(why_illegal(objection)),
            Ok(()) if self.is_retrying && self.path.next_move() == Some(point) => {
                self.notice.alert(text::same_mistake())
            }
            Ok(()) => self.go(|path| path.play(point)),
        }
    }

    /// Plays a move now, and as many of the best after it as make up `moves`.
    fn play_line(&mut self, point: Point, moves: usize, now: Millis) {
        self.go(|path| path.play(point));
        let next_due = now + TIME_TO_FOLLOW_A_MOVE;
        self.playback = (moves > 1).then(|| Playback { moves_left: moves - 1, next_due });
    }

    /// The line that is playing and its next move, once the engine has found that.
    fn next_in_playback(&self) -> Option<(Playback, Point)> {
        self.playback.zip(self.best_move())
    }

    fn obey(&mut self, control: Control, context: Context) -> Option<Request> {
        let fork = self.path.turns_in_common();
        match control {
            Control::StepBack => self.go(Path::step_back),
            Control::StepOn => {
                let point = self.next_move()?;
                self.go(|path| path.play(point));
            }
            Control::Turn(turn) => self.go(|path| path.go_to_turn(turn)),
            Control::ShowPosition(notation) => {
                let position = read_line(&self.game, &notation)?;
                self.go(|path| path.go_to(position));
                return Some(Request::Effect(PageEffect::ScrollToTop));
            }
            Control::PlayLine(_) | Control::RetryMistake if !self.may_explore => {
                self.notice.alert(text::explore_later())
            }
            Control::PlayLine(rank) => {
                let candidate = *self.best_moves().get(rank)?;
                let moves = candidate.wins_in.map_or(LINE_LENGTH, |own| usize::from(own) * 2);
                self.play_line(candidate.point(self.game.variant())?, moves, context.moment.now);
                return Some(Request::Effect(PageEffect::ScrollToTop));
            }
            Control::BackToTheGame => self.go(|path| path.go_to_turn(fork)),
            Control::RetryMistake => {
                let turn =
                    if let Some(Lesson::Made(made)) = self.lesson() { made.turn } else { fork };
                self.go(|path| path.go_to_turn(turn));
                self.answered.retain(|&other| other != turn);
                self.is_retrying = true;
                return Some(Request::Effect(PageEffect::FocusBoard));
            }
            Control::ShowAnswer => {
                self.go(|path| path.go_to_turn(fork));
                self.answered.push(fork);
                return Some(Request::Effect(PageEffect::FocusBoard));
            }
            Control::PlayFromHere => return self.play_from_here(context.storage),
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
        let replaced = self.findings.judge_move(&self.game, self.path.turns_in_common());
        let you = self.you.or(replaced.ok().flatten().map(|it| it.mark)).unwrap_or(mover);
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
            deadline: self.next_in_playback().map(|(playback, _)| playback.next_due),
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
        let lesson = self.lesson();
        let is_before_a_mistake =
            lesson.and_then(Lesson::mistake_ahead).is_some() && !self.is_retrying;
        let (headline, news) = match (lesson, self.findings.judge_last_move(&position)) {
            (Some(lesson), Ok(Some(last))) if is_before_a_mistake => {
                (narration::lesson(lesson, false), narration::fault(last))
            }
            (Some(lesson), _) => (narration::lesson(lesson, self.is_retrying), place),
            (None, _) => (place, Text::NOTHING),
        };
        let outlook = narration::outlook(&position, self.findings.analysis.of(&position).ok());
        let aside = if is_before_a_mistake { text::before_it(outlook) } else { outlook };
        Status { headline, news, aside, spoken: narration::spoken(&position, self.answer()) }
    }

    fn notice_mut(&mut self, _: Context) -> &mut Notice {
        &mut self.notice
    }

    fn act(&mut self, input: &Input, context: Context) -> Vec<Request> {
        Vec::from_iter(Control::read(input).and_then(|control| self.obey(control, context)))
    }

    fn update(&mut self, update: &Update, context: Context) -> Vec<Request> {
        let now = context.moment.now;
        match (update, self.next_in_playback()) {
            (Update::Board(input), _) => self.try_move(*input),
            (Update::EngineAnswered(question, answer), _) if question.task == Task::Assess => {
                if let Some(position) = question.position() {
                    self.findings.analysis.learn(position, answer.clone());
                    self.catch_up();
                }
            }
            (Update::Alarm, Some((playback, point))) if playback.next_due <= now => {
                self.play_line(point, playback.moves_left, now)
            }
            _ => {}
        }
        Vec::new()
    }

    fn picture(&self, _: Context) -> Option<Picture<'_>> {
        let game = self.path.position();
        let is_solved = game.variant().is_solved();
        // A solved game has a verdict in every cell, which leaves no room for ranks.
        let ranks = [Advice::Best, Advice::Second, Advice::Third];
        let ranks = ranks.into_iter().take(if is_solved { 1 } else { BEST_MOVES });
        let best = self.best_moves().iter().filter_map(|it| it.point(game.variant())).zip(ranks);
        let mistake = self.lesson().and_then(Lesson::mistake_ahead);
        Some(Picture {
            game,
            cursor: &self.cursor,
            aimed: None,
            to_place: if self.may_explore { game.to_move() } else { None },
            pending: None,
            is_live: game.outcome().is_none(),
            answer: if is_solved { self.answer() } else { None },
            advice: mistake
                .map(|it| (it.played, Advice::Mistake))
                .into_iter()
                .chain(best)
                .collect(),
        })
    }
}

/// Reads a position that begins as `game` does.
fn read_line(game: &AnyGame, notation: &str) -> Option<AnyGame> {
    AnyGame::from_notation(game.variant(), notation).filter(|it| it.mover(0) == game.mover(0))
}
