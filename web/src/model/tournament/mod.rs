//! A tournament, as its host, an entrant or a watcher sees it.

mod csv;
pub mod narration;

use tictactoe_core::connection::{Effect, Millis};
use tictactoe_core::protocol::{
    EntrantStatus, GameRecord, GamesPage, Order, Reaction, Stage, Tournament,
};
use tictactoe_core::series::{Action, Change};
use tictactoe_core::{Phase, RoomCode};

use super::effect::PageEffect;
use super::event::{Event, Input, Moment};
use super::game::{Play, ShownMatch, next_second};
use super::navigation::Route;
use super::network::{PageConnection, Purpose, RoomUpdate, Seating};
use super::online::OnlineMatch;
use super::screen::{Layout, Next, Screen};
use super::status::{Notice, Status};
use super::storage::Storage;
use crate::text::Text;

/// How long an entrant has with each result before they are paired again.
const RESULT_SHOWN_FOR: Millis = 4_000;
const SECONDS_ADDED: u32 = 5 * 60;

controls! {
    "start" => Start,
    "finish" => Finish,
    "entry" => OpenOrCloseEntry,
    "add-time" => AddTime,
    "replay" => PlayAgain,
    "remove" => Remove(u32),
    "save-table" => DownloadStandings,
    "save-games" => DownloadGames,
    "open" => OpenBoard(RoomCode),
    "leave" => CloseBoard,
    "break" => StartOrEndBreak,
    "resign" => Resign,
    "react" => React(Reaction),
}

pub struct InTournament {
    /// The connection to the tournament, which also carries an entrant's own game.
    pub own: OnlineMatch,
    /// One of its games, opened by the host or a watcher.
    pub opened: Option<OnlineMatch>,
    /// Until when the result of the game that has just finished is shown.
    result_until: Option<Millis>,
    /// The games that have come so far for a download.
    games: Vec<GameRecord>,
    /// The round and the stage that the notice belongs to.
    stage: Option<(u32, Stage)>,
    /// The notice of the standings. Each game has its own.
    notice: Notice,
}

impl InTournament {
    pub fn new(seating: Seating) -> InTournament {
        let own = OnlineMatch::new(seating);
        InTournament {
            own,
            opened: None,
            result_until: None,
            games: Vec::new(),
            stage: None,
            notice: Notice::default(),
        }
    }

    pub fn tournament(&self) -> Option<&Tournament> {
        self.own.seating.tournament.as_deref()
    }

    /// How much longer it pairs players.
    pub fn ms_left(&self, now: Millis) -> Millis {
        let stopped = self.tournament().map_or(0, |tournament| tournament.ms_left.into());
        self.own
            .seating
            .connection
            .tournament_ends()
            .map_or(stopped, |ends| ends.saturating_sub(now))
    }

    fn is_playing(&self) -> bool {
        self.own.shown().is_some_and(|(shown, _)| shown.series.to_move().is_some())
    }

    fn shows_own_game(&self) -> bool {
        self.is_playing() || self.result_until.is_some()
    }

    fn order(&mut self, order: Order) -> Option<Next> {
        self.own.seating.connection.order(order);
        None
    }

    /// Takes in what concerns the tournament. `OnlineMatch` takes in what concerns the game.
    fn follow_update(&mut self, update: &RoomUpdate, now: Millis) -> Option<Next> {
        update.tell(&mut self.notice, now);
        match update {
            RoomUpdate::Changed(Some(before)) => {
                let changes = self.own.seating.state.as_ref()?.changes_since(Some(before));
                if changes.iter().any(|change| matches!(change, Change::Finished(_))) {
                    self.result_until = Some(now + RESULT_SHOWN_FOR);
                }
                None
            }
            RoomUpdate::Other(Effect::Games(page)) => self.take_games(page),
            _ => None,
        }
    }

    /// Asks for the rest of the games, or saves them if that was all.
    fn take_games(&mut self, page: &GamesPage) -> Option<Next> {
        self.games.truncate(page.from as usize);
        self.games.extend_from_slice(&page.games);
        let from = self.games.len() as u32;
        if from < page.total && !page.games.is_empty() {
            return self.order(Order::Games { from });
        }
        let rows = csv::games(&std::mem::take(&mut self.games));
        Some(download("games", self.tournament()?, rows))
    }

    /// Whether an entrant has seen their result and has no reason to pause.
    fn is_due_another_game(&self) -> bool {
        let tournament = self.tournament().filter(|it| it.phase != Stage::Finished);
        let you = tournament.and_then(|tournament| tournament.you.as_ref());
        you.is_some_and(|you| you.status == Some(EntrantStatus::Resting) && you.pause.is_none())
            && !self.shows_own_game()
            && self.own.seating.connection.orders().is_empty()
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

    fn act(&mut self, input: &Input, moment: Moment, _: &mut Storage) -> Option<Next> {
        let (tournament, asks) = (self.tournament()?, !input.is_confirmed);
        match Control::read(input)? {
            Control::Start => return self.order(Order::Start),
            Control::Finish if asks => return Some(Next::Confirm(narration::before_finishing())),
            Control::Finish => return self.order(Order::Finish),
            Control::OpenOrCloseEntry => {
                return self.order(Order::Entry { open: !tournament.entry_open });
            }
            Control::AddTime => {
                return self.order(Order::Length {
                    seconds: tournament.seconds.saturating_add(SECONDS_ADDED),
                });
            }
            Control::PlayAgain if asks => {
                return Some(Next::Confirm(narration::before_playing_again()));
            }
            Control::PlayAgain => return self.order(Order::Again { round: tournament.round }),
            Control::Remove(id) if asks => {
                return narration::before_removing(tournament, id).map(Next::Confirm);
            }
            Control::Remove(id) => return self.order(Order::Remove { id }),
            Control::DownloadStandings => {
                return Some(download("standings", tournament, csv::standings(tournament)));
            }
            Control::DownloadGames => return self.order(Order::Games { from: 0 }),
            Control::StartOrEndBreak if narration::is_paused(tournament) => {
                return self.order(Order::Ready);
            }
            Control::StartOrEndBreak => return self.order(Order::Rest),
            Control::OpenBoard(room) => {
                self.opened = Some(OnlineMatch::new(Seating::look(room, Purpose::Watch, moment)))
            }
            Control::CloseBoard => self.opened = None,
            Control::Resign if asks => {
                return Some(Next::Confirm(self.own.shown()?.0.before_resigning()));
            }
            Control::Resign => self.own.submit(Action::Resign { game: 1 }),
            Control::React(reaction) => self.own.react(reaction),
        }
        None
    }

    fn update(&mut self, event: &Event, moment: Moment, storage: &mut Storage) -> Option<Next> {
        let updates = std::mem::take(&mut self.own.seating.updates);
        let download =
            updates.iter().filter_map(|update| self.follow_update(update, moment.now)).last();
        self.own.seating.updates = updates;
        let mut tune = self.own.update(event, moment.now, &mut storage.preferences);
        if let Some(opened) = &mut self.opened {
            opened.seating.handle(event, moment, storage);
            tune = opened.update(event, moment.now, &mut storage.preferences);
        }
        let is_over = self.tournament()?.phase == Stage::Finished;
        self.opened.take_if(|opened| is_over || opened.seating.turned_away.is_some());
        self.result_until.take_if(|until| *until <= moment.now);
        let stage = self.tournament().map(|it| (it.round, it.phase));
        if std::mem::replace(&mut self.stage, stage) != stage || self.shown().is_some() {
            self.notice.clear();
        }
        if self.is_due_another_game() {
            self.order(Order::Ready);
        }
        download.or(tune.map(PageEffect::Sound).map(Next::Effect))
    }

    fn deadline(&self, now: Millis) -> Option<Millis> {
        let second =
            self.own.seating.connection.tournament_ends().and_then(|ends| next_second(ends, now));
        let game = self.opened.as_ref().unwrap_or(&self.own).deadline(now);
        [second, game, self.result_until].into_iter().flatten().min()
    }

    fn shown(&self) -> Option<(ShownMatch<'_>, &Play)> {
        self.opened.as_ref().or(self.shows_own_game().then_some(&self.own))?.shown()
    }

    fn seating(&self) -> Option<&Seating> {
        Some(&self.own.seating)
    }

    fn seating_mut(&mut self) -> Option<&mut Seating> {
        Some(&mut self.own.seating)
    }

    fn connections(&mut self) -> Vec<&mut PageConnection> {
        let matches = [&mut self.own].into_iter().chain(&mut self.opened);
        matches.map(|it| &mut it.seating.connection).collect()
    }
}

fn download(what: &str, tournament: &Tournament, rows: Vec<Vec<Text>>) -> Next {
    Next::Effect(PageEffect::Download(format!("{what}-{}.csv", tournament.room), rows))
}
