//! A match on this device: two people, or one against the computer.

use engine::{Answer, Question, Strength};
use tictactoe_core::connection::Millis;
use tictactoe_core::rules::{AnyGame, Point, Rules, Variant};
use tictactoe_core::series::{Action, AnySeries, Settings};
use tictactoe_core::{Applied, Cell, Mark, PerMark, Series};

use super::context::{Context, Place};
use super::event::{Control, Event};
use super::play::Play;
use super::preferences::cut;
use super::route::Route;
use super::saved::{FUN_TIMES, PLAY_AGAIN, RESIGN, SavedMatch};
use super::seat::Score;
use super::table::{Role, Table};
use crate::text::{self, Text};

/// Long enough to see your own mark drawn before the computer's answer.
const THINKING_TIME: Millis = 450;
/// The relay never sees these names, so they are only cut to length.
const NAME_CHARS: usize = 40;

/// Where the computer's next move has got to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Thought {
    Wanted,
    Ready(Point),
    Failed,
}

pub struct Local {
    saved: SavedMatch,
    series: AnySeries,
    /// On the computer's turn: its move, and the earliest that it may be played.
    thought: Option<(Thought, Millis)>,
    /// Whether Home should offer it again. Practice during a wait is not kept.
    is_kept: bool,
    pub play: Play,
}

impl Local {
    /// A new match between the people named on Home, or with `computer`'s level and their mark.
    pub fn start(
        settings: Settings,
        computer: Option<(Strength, Mark)>,
        cx: &mut Context,
    ) -> Local {
        let settings = settings.with_clock(None);
        Local::replay(SavedMatch { settings, computer, ..SavedMatch::default() }, cx)
    }

    /// Replays a match, passing over whatever in its log breaks the rules. Storage may have got
    /// further with it than `saved` has. One that has no id yet gets that, and its names.
    pub fn replay(mut saved: SavedMatch, cx: &mut Context) -> Local {
        if saved.id == 0 {
            saved.id = cx.random().max(1);
            saved.names = PerMark::default();
            let (you, preferences) =
                (saved.computer.map_or(Mark::X, |(_, you)| you), &cx.preferences);
            saved.names[you] = cut(&preferences.player_name(), NAME_CHARS);
            if saved.computer.is_none() {
                saved.names.o = cut(&preferences.second_name, NAME_CHARS);
            }
        }
        let is_further =
            |other: &&SavedMatch| other.id == saved.id && other.log.len() > saved.log.len();
        let mut saved = cx.records.locals().iter().find(is_further).cloned().unwrap_or(saved);
        let series = Series::with(saved.settings).seating(&saved.names.x, &saved.names.o);
        let log = std::mem::take(&mut saved.log);
        let mut local =
            Local { saved, series, thought: None, is_kept: true, play: Play::default() };
        let mut entries = log.chars();
        while let Some(entry) = entries.next() {
            if let Some(action) = local.read_entry(entry, &mut entries) {
                local.enact(action);
            }
        }
        local.play.arrive(&table(&local.saved, &local.series), cx);
        local.start_thinking(cx);
        local
    }

    /// The same match as practice during a wait.
    pub fn unkept(mut self) -> Local {
        self.play.is_practice = true;
        Local { is_kept: false, ..self }
    }

    pub fn saved(&self) -> &SavedMatch {
        &self.saved
    }

    pub fn route(&self) -> Route {
        Route::Local(self.saved.settings.variant, self.saved.computer)
    }

    pub fn table(&self) -> Table<'_> {
        table(&self.saved, &self.series)
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.thought.filter(|(thought, _)| matches!(thought, Thought::Ready(_))).map(|(_, due)| due)
    }

    /// What the engine should be thinking about.
    pub fn question(&self) -> Option<Question> {
        let (strength, _) = self.saved.computer?;
        (self.thought?.0 == Thought::Wanted)
            .then(|| Question::about(self.series.game(), Some(strength)))
    }

    pub fn has_engine_failed(&self) -> bool {
        self.thought.is_some_and(|(thought, _)| thought == Thought::Failed)
    }

    pub fn handle(&mut self, event: &Event, cx: &mut Context) {
        let (table, game) = (table(&self.saved, &self.series), self.series.game_number());
        let action = match (event, self.thought) {
            (Event::Board(input), _) => {
                self.play.handle(*input, self.series.game(), Some(&table), cx)
            }
            (Event::Pressed(Control::PlayAgain), _) => Some(Action::PlayAgain { game }),
            (Event::Pressed(Control::Resign), _) => Some(Action::Resign { game }),
            (Event::Pressed(Control::FunTimes), _) => Some(Action::FunTimes),
            (Event::Pressed(Control::Retry), Some((Thought::Failed, _))) => {
                cx.say(Text::NOTHING);
                return self.start_thinking(cx);
            }
            (Event::Thought(answer), Some((Thought::Wanted, due))) => {
                return self.take_answer(answer.as_ref(), due, cx);
            }
            (Event::Alarm, Some((Thought::Ready(point), due))) if due <= cx.now() => {
                Some(self.series.move_to(point))
            }
            _ => None,
        };
        if let Some(action) = action {
            self.submit(action, cx);
        }
    }

    fn submit(&mut self, action: Action, cx: &mut Context) {
        let before = self.series.clone();
        if !self.enact(action) {
            return;
        }
        self.play.follow(
            &table(&self.saved, &self.series),
            &self.series.changes_since(Some(&before)),
            cx,
        );
        if let Some((_, you)) = self.saved.computer {
            cx.records.bank(
                Score::of(self.series.statistics(you)).minus(Score::of(before.statistics(you))),
            );
        }
        self.saved.seen = cx.moment.date;
        // Even when it has ended, or an older history entry would bring it back.
        if self.is_kept {
            cx.records.save_local(&self.saved);
        }
        self.start_thinking(cx);
    }

    /// Applies and logs an action, and says whether the rules took it.
    fn enact(&mut self, action: Action) -> bool {
        let actor = self.table().actor().unwrap_or(Mark::X);
        let (mark, entry) = match action {
            Action::Move { .. } => (self.series.to_move().unwrap_or(actor), None),
            // Where the computer is player 1, it always agrees.
            Action::PlayAgain { .. } => (Mark::X, Some(PLAY_AGAIN)),
            Action::FunTimes => (actor, Some(FUN_TIMES)),
            Action::Resign { .. } => (actor, Some(RESIGN)),
            _ => return false,
        };
        if self.series.act(mark, action) != Ok(Applied::Changed) {
            return false;
        }
        let (game, log) = (self.series.game(), &mut self.saved.log);
        if let (None, Some((_, point))) = (entry, game.last_move()) {
            log.extend((game.variant() == Variant::Ultimate).then(|| point.board().digit()));
            log.push(point.cell().digit());
        }
        log.extend(entry);
        true
    }

    fn read_entry(&self, entry: char, rest: &mut std::str::Chars) -> Option<Action> {
        let game = self.series.game_number();
        Some(match (entry, self.series.game().variant()) {
            (PLAY_AGAIN, _) => Action::PlayAgain { game },
            (FUN_TIMES, _) => Action::FunTimes,
            (RESIGN, _) => Action::Resign { game },
            (_, Variant::Ultimate) => self
                .series
                .move_to(Point::within(Cell::from_digit(entry)?, Cell::from_digit(rest.next()?)?)),
            _ => self.series.move_to(Cell::from_digit(entry)?.into()),
        })
    }

    /// Classic is solved on the spot. The other games wait for the engine.
    fn start_thinking(&mut self, cx: &Context) {
        let computer =
            self.saved.computer.filter(|(_, you)| self.series.to_move() == Some(you.opponent()));
        self.thought = computer.map(|(strength, _)| {
            let cell = self
                .series
                .game()
                .classic()
                .and_then(|game| strength.classic().choose(&game, cx.random()));
            (
                cell.map_or(Thought::Wanted, |cell| Thought::Ready(cell.into())),
                cx.now() + THINKING_TIME,
            )
        });
    }

    fn take_answer(&mut self, answer: Option<&Answer>, due: Millis, cx: &mut Context) {
        let game: &AnyGame = self.series.game();
        let point = answer
            .and_then(|answer| answer.best_move(game.variant()))
            .filter(|&it| game.check(it).is_ok());
        self.thought = Some((point.map_or(Thought::Failed, Thought::Ready), due));
        if point.is_none() {
            cx.complain(Place::Status, text::engine_failed());
        }
    }
}

fn table<'a>(saved: &SavedMatch, series: &'a AnySeries) -> Table<'a> {
    let role = saved.computer.map_or(Role::Both, |(_, you)| Role::Player(you));
    Table { computer: saved.computer.map(|(strength, _)| strength), ..Table::here(series, role) }
}
