//! A tournament, as its host, an entrant or a watcher sees it.

pub mod csv;
pub mod games;
pub mod host_controls;
pub mod narration;
pub mod table;
mod wall;

use games::Games;
use table::Table;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{EntrantStatus, Order, Reaction, Stage, Tournament};
use tictactoe_core::series::{Action, Change};
use tictactoe_core::{Phase, RoomCode};
use wall::Wall;

use super::effect::PageEffect;
use super::event::{BoardInput, Input};
use super::game::{Play, ShownMatch, next_second};
use super::request::Request;
use super::screen::{Context, Layout, Scene, Screen, Update};
use super::session::{News, RoomRequest, Session};
use super::status::{Beside, Notice, Status};
use crate::text::{self, Text};

/// How long a finished board stays on screen.
const RESULT_SHOWN_FOR: Millis = 3_000;
/// How long an entrant then has with the standings, before they ask for another game.
const STANDINGS_SHOWN_FOR: Millis = 3_000;

controls! {
    "turn-page" => TurnPage(i32),
    "save-table" => DownloadStandings,
    "save-games" => DownloadGames,
    "save-rounds" => DownloadAllRounds,
    "round" => ShowRound(u32),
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

#[derive(Default)]
pub struct InTournament {
    pub table: Table,
    pub wall: Wall,
    pub games: Games,
    /// The entrant at the board of their own game.
    own_play: Play,
    /// Until when that game stays on screen, now that it is over.
    result_until: Option<Millis>,
    /// When the entrant then asks for another.
    ready_at: Option<Millis>,
    /// The watcher at the board that has been opened from the wall or the standings.
    opened_play: Play,
    /// When that board closes, now that its game is over.
    board_closes_at: Option<Millis>,
    /// The round and the stage that the table, the wall, the games and the notice belong to.
    round_and_stage: Option<(u32, Stage)>,
    /// The notice of the standings. Each game has its own.
    notice: Notice,
}

impl InTournament {
    /// The game on screen: the opened board, or else the entrant's own, until just after its end.
    fn board<'a>(&'a self, context: Context<'a>) -> Option<(ShownMatch<'a>, &'a Play)> {
        if has_opened_board(context) {
            return Some((opened_board(context)?, &self.opened_play));
        }
        let is_removed = context.tournament().is_some_and(narration::is_removed);
        let shows_result = self.result_until.is_some() && !is_removed;
        let own = context.online_match()?;
        (is_playing(context) || shows_result).then_some((own, &self.own_play))
    }

    fn obey(&mut self, control: Control, is_confirmed: bool, context: Context) -> Option<Request> {
        let tournament = context.tournament()?;
        let shown = self.games.shown(tournament);
        match control {
            Control::TurnPage(by) => self.table.turn_page(shown, by, context.moment.now),
            Control::ShowRound(number) => {
                self.games = Games::of_round(number, tournament);
                self.table = Table::default();
            }
            Control::DownloadGames => self.games.is_downloading = true,
            Control::ListMoreGames => self.games.more_pages += 1,
            Control::DownloadStandings => {
                return Some(download("standings", shown, csv::standings(shown), context));
            }
            Control::DownloadAllRounds => {
                return Some(download(
                    "all-rounds",
                    tournament,
                    csv::all_rounds(tournament),
                    context,
                ));
            }
            Control::OpenGame(index) => {
                let record = self.games.records.get(index)?;
                let game = games::position(tournament.variant, &record.moves);
                return Some(Request::Review(game, games::own_mark(record, shown)));
            }
            Control::OpenBoard(room) => {
                self.opened_play = Play::default();
                self.board_closes_at = None;
                return Some(Request::Room(RoomRequest::OpenBoard(room)));
            }
            Control::CloseBoard => return Some(Request::Room(RoomRequest::CloseBoard)),
            Control::Join => return Some(Request::Room(RoomRequest::StopWatching)),
            Control::StartOrEndBreak if narration::is_on_a_break(tournament) => {
                return Some(order(Order::Ready));
            }
            Control::StartOrEndBreak => return Some(order(Order::Rest)),
            Control::Resign if !is_confirmed => {
                return Some(Request::Confirm(context.online_match()?.confirmation_to_resign()));
            }
            Control::Resign => return Some(Request::submit(Action::Resign { game: 1 })),
            Control::React(reaction) => return Some(self.own_play.react(reaction, context)),
        }
        None
    }

    /// Takes in one of the host's buttons.
    fn obey_host(&mut self, input: &Input, context: Context) -> Option<Request> {
        let tournament = context.tournament()?;
        let wanted = host_controls::order(input, tournament)?;
        if !input.is_confirmed
            && let Some(confirmation) = host_controls::confirmation(&wanted, tournament)
        {
            return Some(Request::Confirm(confirmation));
        }
        if wanted == Order::Start && tournament.entrants < 2 {
            self.notice.alert(text::needs_two_entrants());
            return None;
        }
        self.notice.clear();
        Some(order(wanted))
    }

    /// Takes in news of the tournament, or of the entrant's own game.
    fn on_news(&mut self, news: &News, context: Context) -> Vec<Request> {
        let now = context.moment.now;
        news.update_notice(&mut self.notice, now);
        // This screen has no field for a refused name to stand beside.
        if self.notice.beside == Beside::Name {
            self.notice.beside = Beside::Status;
        }
        match (news, context.online_match()) {
            (News::Changed(changes), _) => self.note_end_of_game(changes, now),
            // A game can be over before it is first seen, as after an outage.
            (News::Arrived { is_first: false }, Some(own)) => {
                self.note_end_of_game(&own.series.changes_since(None), now)
            }
            (News::Games(page), _) => {
                context.tournament().into_iter().for_each(|it| self.games.add_page(page, it))
            }
            _ => {}
        }
        self.own_play.on_news(news, context.online_match(), context)
    }

    fn note_end_of_game(&mut self, changes: &[Change], now: Millis) {
        for change in changes {
            if matches!(change, Change::Finished(_)) {
                self.result_until = Some(now + RESULT_SHOWN_FOR);
            }
            if matches!(change, Change::Finished(_) | Change::Ended(_)) {
                self.ready_at = Some(now + RESULT_SHOWN_FOR + STANDINGS_SHOWN_FOR);
            }
        }
    }

    fn use_board(&mut self, input: BoardInput, context: Context) -> Vec<Request> {
        if matches!(input, BoardInput::PointedAtTable) {
            self.table.hold(context.moment.now);
        } else {
            self.table.release();
        }
        if has_opened_board(context) {
            self.opened_play.use_board(input, opened_board(context), context)
        } else {
            self.own_play.use_board(input, context.online_match(), context)
        }
    }

    /// Brings the screen up to date with the tournament and the time, and asks for what is due.
    fn catch_up(&mut self, context: Context) -> Vec<Request> {
        let Some(tournament) = context.tournament() else { return Vec::new() };
        let now = context.moment.now;
        let round_and_stage = Some((tournament.round, tournament.phase));
        if self.round_and_stage != round_and_stage {
            self.round_and_stage = round_and_stage;
            self.table = Table::default();
            self.wall = Wall::default();
            self.games = Games::default();
            self.notice.clear();
        }
        self.table.follow(self.games.shown(tournament), now);
        self.wall.follow(tournament);
        self.result_until.take_if(|until| *until <= now);
        self.ready_at.take_if(|at| *at <= now);
        let is_entrants_alert_outdated =
            tournament.entrants >= 2 && self.notice.text == text::needs_two_entrants();
        if is_entrants_alert_outdated || self.board(context).is_some() {
            self.notice.clear();
        }
        let due = [
            self.games.next_order(tournament).map(order),
            self.finish_download(tournament, context),
            self.should_close_board(context).then_some(Request::Room(RoomRequest::CloseBoard)),
            self.is_due_another_game(tournament, context).then(|| order(Order::Ready)),
        ];
        due.into_iter().flatten().collect()
    }

    /// An opened board closes soon after its game is over, and at once if the entrant's own begins.
    fn should_close_board(&mut self, context: Context) -> bool {
        let now = context.moment.now;
        let is_over = opened_board(context).is_some_and(|it| it.series.to_move().is_none());
        self.board_closes_at =
            is_over.then(|| self.board_closes_at.unwrap_or(now + RESULT_SHOWN_FOR));
        self.board_closes_at.take_if(|at| *at <= now).is_some()
            || (has_opened_board(context) && is_playing(context))
    }

    /// Whether an entrant has seen their result and the standings, and is on no break.
    fn is_due_another_game(&self, tournament: &Tournament, context: Context) -> bool {
        let Some(you) = &tournament.you else { return false };
        tournament.phase != Stage::Finished
            && you.status == Some(EntrantStatus::Resting)
            && you.pause.is_none()
            && self.ready_at.is_none()
            && !is_playing(context)
            && context.session.is_some_and(|session| session.connection().orders().is_empty())
    }

    /// Saves the games, if that was asked for and they have all come.
    fn finish_download(&mut self, tournament: &Tournament, context: Context) -> Option<Request> {
        if !self.games.is_complete() || !std::mem::take(&mut self.games.is_downloading) {
            return None;
        }
        let shown = self.games.shown(tournament);
        let rows = csv::games(shown, &self.games.records, context.addresses.for_links());
        Some(download("games", shown, rows, context))
    }

    fn deadline(&self, context: Context) -> Option<Millis> {
        let now = context.moment.now;
        let ends = context.session?.connection().tournament_ends();
        let deadlines = [
            ends.and_then(|ends| next_second(ends, now)),
            self.board(context).and_then(|(shown, play)| play.deadline(&shown, now)),
            self.result_until,
            self.ready_at,
            self.board_closes_at,
            self.table.deadline(),
        ];
        deadlines.into_iter().flatten().min()
    }
}

impl Screen for InTournament {
    fn scene<'a>(&'a self, context: Context<'a>) -> Scene<'a> {
        let board = self.board(context);
        let is_entrant = context.tournament().is_some_and(|tournament| tournament.you.is_some());
        let (layout, notice) = match board {
            Some((_, play)) => (Layout::Match, &play.notice),
            None if is_entrant => (Layout::Standings, &self.notice),
            None => (Layout::Projector, &self.notice),
        };
        Scene {
            board,
            is_busy: board.is_some(),
            leave_label: opened_board(context).is_some().then(text::back_to_tournament),
            deadline: self.deadline(context),
            ..Scene::new(layout, context.route(), notice)
        }
    }

    fn status(&self, context: Context) -> Status {
        let Some(tournament) = context.tournament() else { return Status::default() };
        match self.board(context) {
            Some((shown, play)) if has_opened_board(context) => play.status(&shown),
            Some((shown, play)) => {
                let is_finished = shown.series.phase() != Phase::Playing;
                play.status(&shown).with_aside(narration::aside(tournament, is_finished))
            }
            None => narration::status(self.games.shown(tournament), ms_left(context)),
        }
    }

    fn notice_mut(&mut self, context: Context) -> &mut Notice {
        match self.board(context) {
            None => &mut self.notice,
            Some(_) if has_opened_board(context) => &mut self.opened_play.notice,
            Some(_) => &mut self.own_play.notice,
        }
    }

    fn act(&mut self, input: &Input, context: Context) -> Vec<Request> {
        let request = match Control::read(input) {
            Some(control) => self.obey(control, input.is_confirmed, context),
            None => self.obey_host(input, context),
        };
        request.map_or_else(|| self.catch_up(context), |request| vec![request])
    }

    fn is_moot(&self, input: &Input, context: Context) -> bool {
        let Some(tournament) = context.tournament() else { return false };
        let Some(order) = host_controls::order(input, tournament) else { return false };
        // A question with a field stays open after its answer, until the relay has that.
        let is_on_its_way =
            context.session.is_some_and(|it| it.connection().orders().contains(&order));
        host_controls::is_moot(&order, tournament) || (input.is_confirmed && !is_on_its_way)
    }

    fn update(&mut self, update: &Update, context: Context) -> Vec<Request> {
        let mut requests = match update {
            Update::Room(News::OfBoard(news)) => {
                self.opened_play.on_news(news, opened_board(context), context)
            }
            Update::Room(news) => self.on_news(news, context),
            Update::Board(input) => self.use_board(*input, context),
            Update::Alarm if has_opened_board(context) => {
                self.opened_play.pass_time(opened_board(context), context)
            }
            Update::Alarm => self.own_play.pass_time(context.online_match(), context),
            _ => Vec::new(),
        };
        requests.extend(self.catch_up(context));
        requests
    }
}

/// How much longer an arena pairs players.
pub fn ms_left(context: Context) -> Millis {
    context
        .session
        .and_then(|it| it.connection().tournament_ms_left(context.moment.now))
        .unwrap_or(0)
}

fn has_opened_board(context: Context) -> bool {
    context.session.and_then(Session::board).is_some()
}

/// The game of the opened board, once its state has come.
fn opened_board(context: Context) -> Option<ShownMatch> {
    ShownMatch::online(context.session?.board()?, context.storage)
}

/// Whether the entrant's own game is under way.
fn is_playing(context: Context) -> bool {
    context.session.and_then(Session::state).is_some_and(|state| state.series.to_move().is_some())
}

fn download(what: &str, round: &Tournament, rows: Vec<Vec<Text>>, context: Context) -> Request {
    Request::Effect(PageEffect::Download(csv::file_name(what, round, context.moment), rows))
}

fn order(order: Order) -> Request {
    Request::Room(RoomRequest::Order(order))
}
