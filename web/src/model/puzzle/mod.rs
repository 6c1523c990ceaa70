//! A day's puzzle: a position of ultimate in which to force a win.

mod attempt;

use attempt::Attempt;
pub use attempt::Stage;
use engine::{Answer, Question, puzzle};
use tictactoe_core::Outcome;
use tictactoe_core::connection::Millis;

use super::effect::PageEffect;
use super::event::{Event, Input, Moment};
use super::game::row::dotted;
use super::game::{LEAST_THINKING_TIME, Picture, Play, Role, ShownMatch, narration};
use super::navigation::Route;
use super::screen::{Layout, Next, Screen};
use super::status::{Notice, Status};
use super::storage::{PuzzleProgress, Solved, Storage};
use crate::text::{self, Text};

controls! {
    "try-again" => TryAgain,
    "earlier" => Earlier,
    "later" => Later,
    "leave" => Close,
}

pub struct Puzzle {
    pub progress: PuzzleProgress,
    /// The number of today's puzzle.
    pub today: u32,
    days_running: u32,
    has_asked_for_puzzles: bool,
    /// It begins once the collection has come.
    attempt: Option<Attempt>,
    /// The earliest time at which the defence may be played.
    defence_due: Millis,
    play: Play,
}

/// What Home says of today's puzzle.
pub fn summary(moment: Moment, storage: &Storage) -> Text {
    let state = match storage.puzzles.get(moment.puzzle()).solved {
        Some(_) => text::solved(),
        None => text::win_in(u32::from(puzzle::length(moment.puzzle()))),
    };
    match storage.puzzles.days_running(moment) {
        0 => state,
        days => dotted(state, text::days_running(days)),
    }
}

impl Puzzle {
    /// The puzzle with this number, or today's.
    pub fn new(number: Option<u32>, moment: Moment, storage: &Storage) -> Puzzle {
        Puzzle {
            progress: storage.puzzles.get(number.unwrap_or(moment.puzzle())),
            today: moment.puzzle(),
            days_running: storage.puzzles.days_running(moment),
            has_asked_for_puzzles: false,
            attempt: None,
            defence_due: 0,
            play: Play::default(),
        }
    }

    pub fn stage(&self) -> Option<Stage> {
        self.attempt.as_ref().map(Attempt::stage)
    }

    /// The line to share once it is solved, which gives nothing away.
    pub fn result(&self) -> Option<Text> {
        let number = self.progress.number;
        let name = text::share_puzzle(number, u32::from(puzzle::length(number)));
        self.progress.solved.map(|_| name.then(self.achievement()))
    }

    fn achievement(&self) -> Text {
        let is_on_time = self.progress.solved.is_some_and(|it| it.is_on_time);
        let run =
            (is_on_time && self.days_running > 0).then(|| text::days_running(self.days_running));
        let tries = text::solved_in(self.progress.wrong_moves.saturating_add(1));
        run.map_or(tries.clone(), |run| dotted(tries, run))
    }

    fn begin(&mut self, collection: &str) {
        let PuzzleProgress { number, moves, .. } = &self.progress;
        let start = puzzle::position(collection, *number);
        self.attempt = start.map(|start| Attempt::new(start, puzzle::length(*number), moves));
        match &self.attempt {
            Some(attempt) => self.play.start_turn(&shown(attempt)),
            None => self.play.notice.alert(text::did_not_load_advice()),
        }
    }

    /// Makes a move for either side, tells the player, and stores how far they have got.
    fn advance(
        &mut self,
        step: impl FnOnce(&mut Attempt),
        moment: Moment,
        storage: &mut Storage,
    ) -> Option<Next> {
        let attempt = self.attempt.as_mut()?;
        let before = attempt.series().clone();
        step(attempt);
        let tune =
            self.play.follow(&shown(attempt), &attempt.series().changes_since(Some(&before)));
        // Another tab may have solved it, or gone wrong, meanwhile.
        let mut progress = storage.puzzles.get(self.progress.number);
        let is_first_time = progress.solved.is_none();
        match attempt.stage() {
            Stage::Defending => self.defence_due = moment.now + LEAST_THINKING_TIME,
            Stage::Refuted => {
                progress.wrong_moves = progress.wrong_moves.saturating_add(is_first_time.into())
            }
            Stage::Solving if is_first_time => progress.moves = attempt.moves(),
            Stage::Solving => {}
            Stage::Solved => {
                // A puzzle that was begun before midnight may be finished after it.
                let grace = u32::from(progress.was_opened_on_its_day);
                let is_on_time = progress.number >= self.today.saturating_sub(grace);
                progress.solved.get_or_insert(Solved { is_on_time, utc_offset: moment.utc_offset });
                progress.moves = attempt.moves();
            }
        }
        storage.puzzles.save(progress.clone());
        (self.progress, self.days_running) = (progress, storage.puzzles.days_running(moment));
        tune.map(PageEffect::Sound).map(Next::Effect)
    }
}

impl Screen for Puzzle {
    fn layout(&self) -> Layout {
        Layout::Puzzle
    }

    fn route(&self) -> Route {
        Route::Puzzle(Some(self.progress.number))
    }

    fn status(&self, _: Millis) -> Status {
        let Some(attempt) = &self.attempt else {
            return Status::new(text::puzzle_loading(), Text::NOTHING);
        };
        let about = text::puzzle_you_are(self.progress.number, attempt.you().as_str());
        let left = u32::from(attempt.moves_left());
        match attempt.stage() {
            Stage::Solving => {
                let news = if attempt.moves().is_empty() { about } else { text::puzzle_goes_on() };
                Status::new(text::win_in(left), news).and(narration::aside(&shown(attempt)))
            }
            Stage::Defending => Status::new(text::win_in(left + 1), about).and(text::thinking()),
            Stage::Refuted => {
                let winner = attempt.series().outcome().and_then(Outcome::winner);
                let why =
                    winner.map_or_else(text::puzzle_refuted, |it| text::mark_wins(it.as_str()));
                Status::new(text::not_quite(), why).and(text::puzzle_try_again())
            }
            Stage::Solved => Status::new(text::solved(), about).and(self.achievement()),
        }
    }

    fn notice(&self) -> &Notice {
        &self.play.notice
    }

    fn notice_mut(&mut self) -> &mut Notice {
        &mut self.play.notice
    }

    fn act(&mut self, input: &Input, _: Moment, _: &mut Storage) -> Option<Next> {
        let number = self.progress.number;
        match Control::read(input)? {
            Control::TryAgain => {
                let attempt = self.attempt.as_mut()?;
                attempt.try_again();
                self.play.start_turn(&shown(attempt));
                self.play.notice.clear();
                None
            }
            Control::Earlier => (number > 1).then(|| Next::Puzzle(Some(number - 1))),
            Control::Later => (number < self.today).then(|| Next::Puzzle(Some(number + 1))),
            Control::Close => Some(Next::Home),
        }
    }

    fn update(&mut self, event: &Event, moment: Moment, storage: &mut Storage) -> Option<Next> {
        self.today = moment.puzzle();
        if !std::mem::replace(&mut self.has_asked_for_puzzles, true) {
            if self.progress.number == self.today && !self.progress.was_opened_on_its_day {
                self.progress.was_opened_on_its_day = true;
                storage.puzzles.save(self.progress.clone());
            }
            return Some(Next::Effect(PageEffect::LoadPuzzles));
        }
        match (event, &self.attempt) {
            (Event::Puzzles(collection), None) => self.begin(collection),
            (Event::Board(input), Some(attempt)) if attempt.stage() == Stage::Refuted => {
                self.play.cursor.handle(*input, attempt.series().game());
            }
            (Event::Board(input), Some(attempt)) => {
                let point = self.play.handle(*input, &shown(attempt), &storage.preferences)?;
                return self.advance(|attempt| attempt.play(point), moment, storage);
            }
            (Event::Alarm, Some(attempt))
                if attempt.has_defence() && self.defence_due <= moment.now =>
            {
                return self.advance(Attempt::play_defence, moment, storage);
            }
            _ => {}
        }
        None
    }

    fn deadline(&self, now: Millis) -> Option<Millis> {
        match &self.attempt {
            // The collection is asked for by the first update.
            None => (!self.has_asked_for_puzzles).then_some(now),
            Some(attempt) => attempt.has_defence().then_some(self.defence_due),
        }
    }

    fn picture(&self) -> Option<Picture<'_>> {
        let attempt = self.attempt.as_ref()?;
        let picture = Picture::of_match(&shown(attempt), &self.play);
        Some(Picture {
            to_place: picture.to_place.filter(|_| attempt.stage() == Stage::Solving),
            ..picture
        })
    }

    fn question(&self) -> Option<Question> {
        self.attempt.as_ref()?.question()
    }

    fn answered(&mut self, question: &Question, answer: Answer) {
        if let Some(attempt) =
            self.attempt.as_mut().filter(|it| it.question().as_ref() == Some(question))
        {
            attempt.answered(&answer);
        }
    }
}

fn shown(attempt: &Attempt) -> ShownMatch<'_> {
    let shown = ShownMatch::here(attempt.series(), Role::Player(attempt.you()));
    ShownMatch { computer: Some(engine::Strength::HARD), ..shown }
}
