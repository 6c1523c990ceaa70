//! A tournament, as its host, an entrant or a watcher sees it.

pub mod csv;
pub mod games;
pub mod hosting;
pub mod narration;
pub mod table;
mod wall;

use games::Games;
use table::Table;
use tictactoe_core::connection::{Effect, Millis};
use tictactoe_core::protocol::{EntrantStatus, Order, Reaction, Stage, Tournament};
use tictactoe_core::series::{Action, Change};
use tictactoe_core::{Phase, RoomCode};
use wall::Wall;

use super::effect::PageEffect;
use super::event::{BoardInput, Event, Input, Moment};
use super::game::{Play, ShownMatch, next_second};
use super::navigation::Route;
use super::network::{PageConnection, Purpose, RoomUpdate, Seating};
use super::online::OnlineMatch;
use super::screen::{Layout, Next, Screen};
use super::status::{Beside, Notice, Status};
use super::storage::Storage;
use crate::text;

/// How long a finished board stays on screen.
const RESULT_SHOWN_FOR: Millis = 3_000;
/// How long an entrant then has with the standings, before they ask for another game.
const STANDINGS_SHOWN_FOR: Millis = 3_000;

controls! {
    "turn-page" => TurnPage(i32),
    "save-table" => DownloadStandings,
    "save-games" => DownloadGames,
    "open-game" => OpenGame(usize),
    "more-games" => ListMoreGames,
    "open" => OpenBoard(RoomCode),
    "leave" => CloseBoard,
    /// A watcher wants to enter after all.
    "join" => Join,
    "break" => StartOrEndBreak,
    "resign" => Resign,
    "react" => React(Reaction),
}

pub struct InTournament {
    /// The connection to the tournament, which also carries an entrant's own game.
    pub own: OnlineMatch,
    /// Somebody else's game, opened from the wall or the standings.
    pub opened: Option<Box<OnlineMatch>>,
    pub table: Table,
    pub wall: Wall,
    pub games: Games,
    /// Until when the game on screen stays, now that it is over.
    result_until: Option<Millis>,
    /// When an entrant whose game is over asks for another.
    ready_at: Option<Millis>,
    /// The round and the stage that the table, the wall, the games and the notice belong to.
    stage: Option<(u32, Stage)>,
    /// The notice of the standings. Each game has its own.
    notice: Notice,
}

impl InTournament {
    pub fn new(seating: Seating, now: Millis) -> InTournament {
        let mut screen = InTournament {
            own: OnlineMatch::new(seating),
            opened: None,
            table: Table::default(),
            wall: Wall::default(),
            games: Games::default(),
            result_until: None,
            ready_at: None,
            stage: None,
            notice: Notice::default(),
        };
        screen.follow_tournament(now);
        screen
    }

    pub fn tournament(&self) -> Option<&Tournament> {
        self.own.seating.tournament.as_deref()
    }

    /// How much longer an arena pairs players.
    pub fn ms_left(&self, now: Millis) -> Millis {
        let stopped = self.tournament().map_or(0, |tournament| tournament.ms_left.into());
        let ends = self.own.seating.connection.tournament_ends();
        ends.map_or(stopped, |ends| ends.saturating_sub(now))
    }

    /// Whether somebody else's game is on screen.
    pub fn shows_opened_board(&self) -> bool {
        self.opened.as_ref().is_some_and(|opened| opened.shown().is_some())
    }

    pub fn close_board(&mut self) {
        if self.opened.take().is_some() {
            self.result_until = None;
        }
    }

    fn shows_own_game(&self) -> bool {
        let is_removed = self.tournament().is_some_and(narration::is_removed);
        is_under_way(&self.own) == Some(true) || (self.result_until.is_some() && !is_removed)
    }

    fn order(&mut self, order: Order) {
        self.own.seating.connection.order(order);
    }

    /// Takes in one of the host's buttons.
    fn direct(&mut self, input: &Input, moment: Moment, storage: &Storage) -> Option<Next> {
        let tournament = self.tournament()?;
        let order = hosting::order(input, tournament)?;
        let spare_name = storage.preferences.name_from(moment.number());
        match hosting::question(&order, tournament, spare_name).filter(|_| !input.is_confirmed) {
            Some(question) => return Some(Next::Confirm(question)),
            None if order == Order::Start && tournament.entrants < 2 => {
                self.notice.alert(text::needs_two_entrants());
            }
            None => {
                self.notice.clear();
                self.order(order);
            }
        }
        None
    }

    /// Takes in what concerns the tournament. `OnlineMatch` takes in what concerns the game.
    fn follow_update(&mut self, update: &RoomUpdate, now: Millis) {
        update.tell(&mut self.notice, now);
        // This screen has no field for a refused name to stand beside.
        if self.notice.beside == Beside::Name {
            self.notice.beside = Beside::Status;
        }
        match (update, &self.own.seating.state) {
            (RoomUpdate::Changed(Some(before)), Some(state)) => {
                for change in state.changes_since(Some(before)) {
                    if matches!(change, Change::Finished(_)) {
                        self.result_until = Some(now + RESULT_SHOWN_FOR);
                    }
                    if matches!(change, Change::Finished(_) | Change::Ended(_)) {
                        self.ready_at = Some(now + RESULT_SHOWN_FOR + STANDINGS_SHOWN_FOR);
                    }
                }
            }
            (RoomUpdate::Other(Effect::Games(page)), _) => self.games.take(page),
            _ => {}
        }
    }

    /// Brings the table, the wall and the games up to date.
    fn follow_tournament(&mut self, now: Millis) {
        let Some(tournament) = self.own.seating.tournament.as_deref() else { return };
        let stage = Some((tournament.round, tournament.phase));
        if std::mem::replace(&mut self.stage, stage) != stage {
            (self.table, self.wall, self.games) = Default::default();
            self.notice.clear();
        }
        if tournament.entrants >= 2 && self.notice.text == text::needs_two_entrants() {
            self.notice.clear();
        }
        self.table.follow(tournament, now);
        self.wall.follow(tournament);
        if let Some(order) = self.games.next_order(tournament) {
            self.order(order);
        }
    }

    /// Closes an opened board soon after its game is over, and at once if it is in the way.
    fn follow_opened_board(&mut self, now: Millis) {
        let Some(opened) = &self.opened else { return };
        let has_been_seen = is_under_way(opened) == Some(false)
            && *self.result_until.get_or_insert(now + RESULT_SHOWN_FOR) <= now;
        if has_been_seen
            || opened.seating.turned_away.is_some()
            || is_under_way(&self.own) == Some(true)
        {
            self.close_board();
        }
    }

    /// Whether an entrant has seen their result and the standings, and is on no break.
    fn is_due_another_game(&self) -> bool {
        let tournament = self.tournament().filter(|it| it.phase != Stage::Finished);
        let you = tournament.and_then(|tournament| tournament.you.as_ref());
        you.is_some_and(|you| you.status == Some(EntrantStatus::Resting) && you.pause.is_none())
            && self.ready_at.is_none()
            && is_under_way(&self.own) != Some(true)
            && self.own.seating.connection.orders().is_empty()
    }

    /// Saves the games, if that was asked for and they have all come.
    fn finish_download(&mut self) -> Option<Next> {
        let is_due = self.games.is_complete() && std::mem::take(&mut self.games.is_downloading);
        is_due.then_some(Next::SaveGames)
    }
}

impl Screen for InTournament {
    fn layout(&self) -> Layout {
        match self.tournament().and_then(|tournament| tournament.you.as_ref()) {
            _ if self.shown().is_some() => Layout::Match,
            Some(_) => Layout::Standings,
            None => Layout::Projector,
        }
    }

    fn route(&self) -> Route {
        self.own.seating.route()
    }

    fn status(&self, now: Millis) -> Status {
        let Some(tournament) = self.tournament() else { return Status::default() };
        match self.shown() {
            Some((shown, play)) if self.opened.is_some() => play.status(&shown),
            Some((shown, play)) => play
                .status(&shown)
                .and(narration::aside(tournament, shown.series.phase() != Phase::Playing)),
            None => narration::status(tournament, self.ms_left(now)),
        }
    }

    fn notice(&self) -> &Notice {
        self.shown().map_or(&self.notice, |(_, play)| &play.notice)
    }

    fn notice_mut(&mut self) -> &mut Notice {
        match (self.shown().is_some(), &mut self.opened) {
            (false, _) => &mut self.notice,
            (true, Some(opened)) => &mut opened.play.notice,
            (true, None) => &mut self.own.play.notice,
        }
    }

    fn act(&mut self, input: &Input, moment: Moment, storage: &mut Storage) -> Option<Next> {
        let Some(control) = Control::read(input) else {
            return self.direct(input, moment, storage);
        };
        let tournament = self.own.seating.tournament.as_deref()?;
        match control {
            Control::TurnPage(by) => self.table.turn(tournament, by, moment.now),
            Control::DownloadStandings => {
                let (name, rows) =
                    (csv::file_name("standings", tournament), csv::standings(tournament));
                return Some(Next::Effect(PageEffect::Download(name, rows)));
            }
            Control::DownloadGames => self.games.is_downloading = true,
            Control::ListMoreGames => self.games.more_pages += 1,
            Control::OpenGame(index) => {
                let record = self.games.records.get(index)?;
                let game = games::position(tournament.variant, &record.moves);
                return Some(Next::Review(game, games::own_mark(record, tournament)));
            }
            Control::OpenBoard(room) => {
                let seating = Seating::look(room, Purpose::Watch, moment);
                self.opened = Some(Box::new(OnlineMatch::new(seating)));
            }
            Control::CloseBoard => self.close_board(),
            Control::Join => self.own.seating.purpose = Purpose::Stay,
            Control::StartOrEndBreak if narration::is_on_a_break(tournament) => {
                self.order(Order::Ready)
            }
            Control::StartOrEndBreak => self.order(Order::Rest),
            Control::Resign if !input.is_confirmed => {
                return Some(Next::Confirm(self.own.shown()?.0.before_resigning()));
            }
            Control::Resign => self.own.submit(Action::Resign { game: 1 }),
            Control::React(reaction) => self.own.react(reaction),
        }
        self.follow_tournament(moment.now);
        self.finish_download()
    }

    fn update(&mut self, event: &Event, moment: Moment, storage: &mut Storage) -> Option<Next> {
        let now = moment.now;
        match event {
            Event::Board(BoardInput::PointedAtTable) => self.table.hold(now),
            Event::Board(_) => self.table.release(),
            _ => {}
        }
        let updates = std::mem::take(&mut self.own.seating.updates);
        updates.iter().for_each(|update| self.follow_update(update, now));
        self.own.seating.updates = updates;
        // A tap on an opened board is not one on the entrant's own, finished game.
        let own_event = if self.opened.is_some() { &Event::Alarm } else { event };
        let mut tune = self.own.update(own_event, now, &mut storage.preferences);
        if let Some(opened) = &mut self.opened {
            opened.seating.handle(event, moment, storage);
            tune = tune.or(opened.update(event, now, &mut storage.preferences));
        }
        self.follow_opened_board(now);
        self.follow_tournament(now);
        self.result_until.take_if(|until| *until <= now);
        self.ready_at.take_if(|at| *at <= now);
        if self.shown().is_some() {
            self.notice.clear();
        }
        if self.is_due_another_game() {
            self.order(Order::Ready);
        }
        self.finish_download().or(tune.map(PageEffect::Sound).map(Next::Effect))
    }

    fn deadline(&self, now: Millis) -> Option<Millis> {
        let second =
            self.own.seating.connection.tournament_ends().and_then(|ends| next_second(ends, now));
        let game = self.opened.as_deref().unwrap_or(&self.own).deadline(now);
        [second, game, self.result_until, self.ready_at, self.table.deadline()]
            .into_iter()
            .flatten()
            .min()
    }

    fn shown(&self) -> Option<(ShownMatch<'_>, &Play)> {
        self.opened.as_deref().or(self.shows_own_game().then_some(&self.own))?.shown()
    }

    fn seating(&self) -> Option<&Seating> {
        Some(&self.own.seating)
    }

    fn seating_mut(&mut self) -> Option<&mut Seating> {
        Some(&mut self.own.seating)
    }

    fn connections(&mut self) -> Vec<&mut PageConnection> {
        let matches = [&mut self.own].into_iter().chain(self.opened.as_deref_mut());
        matches.map(|it| &mut it.seating.connection).collect()
    }
}

/// Whether a match's game is being played, once its state has come.
fn is_under_way(game: &OnlineMatch) -> Option<bool> {
    game.shown().map(|(shown, _)| shown.series.to_move().is_some())
}
