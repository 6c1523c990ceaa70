//! Home: the ways to begin, and the matches that can be returned to.

mod rows;

use engine::Strength;
pub use rows::rows;
use tictactoe_core::identity::RoomAddress;
use tictactoe_core::protocol::Opening;
use tictactoe_core::rules::{AnyGame, Variant};
use tictactoe_core::series::Settings;
use tictactoe_core::{ErrorCode, Mark, Reason, Refusal, RoomCode};

use super::dialog::Confirmation;
use super::event::Input;
use super::navigation::Route;
use super::past_games;
use super::request::{Destination, Request};
use super::screen::{Context, Layout, Scene, Screen, Update};
use super::session::{Entrance, News};
use super::status::{Beside, Notice, Status};
use super::storage::{Edit, Preferences, SavedMatch, Storage};
use crate::text::{self, Text};

controls! {
    "name" => Name(String),
    /// Enter in the name field: joins if there is a code, and otherwise invites.
    "name-entered" => NameEntered,
    "repair" => UseSuggestedName,
    "forget" => Forget,
    "game" => Game(Variant),
    "invite" => Invite,
    "quick" => Quick,
    /// A quick match in the game that somebody is waiting to play.
    "meet" => Meet(Variant),
    "code" => Code(String),
    "join" => Join,
    /// Calls off the request for a room.
    "leave" => Cancel,
    "local" => Local,
    "computer" => Computer,
    "level" => Level(Strength),
    "alternate" => Alternate(bool),
    /// The mark to play in an invite.
    "seat" => Seat(Mark),
    "clock" => Clock(String),
    "second-name" => SecondName(String),
    /// The mark to play against the computer.
    "side" => Side(Mark),
    "puzzle" => Puzzle,
    "explore" => Explore,
    "host" => HostTournament,
    "resume-room" => ResumeRoom(RoomCode),
    "resume-hosting" => ResumeHosting(RoomCode),
    "resume-local" => ResumeLocal(u32),
    "all-games" => AllGames,
    "save-history" => SaveHistory,
    "clear" => ClearHistory,
}

/// The entrances to a room that need a name.
#[derive(Clone, Copy)]
enum EntranceKind {
    Invite,
    Quick,
    Join,
}

pub struct Home {
    /// The room code as it stands in its field.
    pub code: String,
    /// Whether "Your games" comes first. It is settled as Home opens, so that nothing jumps.
    pub are_games_first: bool,
    /// Whether it says that the browser may erase the history, which it does on one visit.
    pub offers_a_file: bool,
    /// The entrance that was last tried, which a suggested name tries again.
    last_entrance: EntranceKind,
    /// The page that a pasted link was for, if it was not this one.
    foreign_page: Option<String>,
    notice: Notice,
}

impl Home {
    pub fn new(storage: &Storage) -> Home {
        Home {
            code: String::new(),
            are_games_first: storage.seats.unfinished().next().is_some(),
            offers_a_file: false,
            last_entrance: EntranceKind::Invite,
            foreign_page: None,
            notice: Notice::default(),
        }
    }

    fn ask_for_room(
        &mut self,
        kind: EntranceKind,
        settings: Settings,
        context: Context,
    ) -> Option<Request> {
        if context.is_connecting() {
            return None;
        }
        let entrance = match kind {
            EntranceKind::Invite => Entrance::Invite(settings),
            EntranceKind::Quick => Entrance::QuickMatch(settings),
            EntranceKind::Join => match self.read_code(context) {
                Ok(entrance) => entrance,
                Err(problem) => {
                    self.notice.alert_beside(Beside::Code, problem);
                    return None;
                }
            },
        };
        self.last_entrance = kind;
        self.notice.clear();
        Some(Request::AskForRoom(entrance))
    }

    /// A link to another address is tried here first, since one relay can have several.
    fn read_code(&mut self, context: Context) -> Result<Entrance, Text> {
        let address: RoomAddress =
            self.code.parse().map_err(|_| text::refusal(&Reason::CodeMalformed.into()))?;
        self.foreign_page = address.page.filter(|page| !context.addresses.includes(page));
        match (address.seat, &self.foreign_page) {
            (None, _) => Ok(Entrance::Join(address.room)),
            (Some(token), None) => {
                Ok(Entrance::Open(Opening::resume(address.room, token.as_str())))
            }
            // A seat's secret is never sent to a relay that may not be its own.
            (Some(_), Some(page)) => Err(text::other_relay(Text::plain(page))),
        }
    }

    /// What follows the `#`, if the field has a review's link. That holds its whole game, so its host
    /// does not matter.
    fn review_link(&self) -> Option<&str> {
        let (_, fragment) = self.code.split_once('#')?;
        fragment.get(.."review".len())?.eq_ignore_ascii_case("review").then_some(fragment)
    }

    fn open_review(&mut self) -> Vec<Request> {
        match self.review_link().map(Route::parse) {
            Some(Route::Review(game)) => {
                self.code.clear();
                return review(game);
            }
            Some(_) => self.notice.alert_beside(Beside::Code, text::broken_link()),
            None => {}
        }
        Vec::new()
    }

    fn show_refusal(&mut self, refusal: &Refusal) {
        match self.foreign_page.take() {
            _ if refusal.code != ErrorCode::NoSuchRoom => self.notice.refuse(refusal),
            Some(page) => {
                self.notice.alert_beside(Beside::Code, text::other_relay(Text::plain(&page)))
            }
            None => self.notice.alert_beside(Beside::Code, text::refusal(refusal)),
        }
    }
}

impl Screen for Home {
    fn scene(&self, context: Context) -> Scene<'_> {
        let is_busy = context.session.is_some() || !self.code.is_empty();
        Scene { is_busy, ..Scene::new(Layout::Home, Route::Home, &self.notice) }
    }

    fn status(&self, context: Context) -> Status {
        let news = match (context.session, context.addresses.has_relay) {
            (Some(_), _) => text::connecting(),
            (None, true) => text::home_tagline(),
            (None, false) => text::home_tagline_here(),
        };
        Status::new(text::home_headline(), news)
    }

    fn notice_mut(&mut self, _: Context) -> &mut Notice {
        &mut self.notice
    }

    fn act(&mut self, input: &Input, context: Context) -> Vec<Request> {
        let Some(control) = Control::read(input) else { return Vec::new() };
        let preferences = &context.storage.preferences;
        let settings = preferences.settings();
        let remember_name = Request::Store(Edit::RememberName);
        match control {
            Control::Name(name) => {
                self.notice.clear_beside(Beside::Name);
                vec![Request::Store(Edit::TypeName(name))]
            }
            Control::Code(code) => {
                // A link that is being typed is a whole game at every second key.
                let is_pasted = code.len().abs_diff(self.code.len()) != 1;
                self.code = code;
                self.notice.clear_beside(Beside::Code);
                if is_pasted { self.open_review() } else { Vec::new() }
            }
            Control::Game(variant) => vec![Request::choose(move |it| it.variant = variant)],
            Control::Level(strength) => {
                vec![Request::choose(move |it| it.set_level(settings.variant, strength))]
            }
            Control::Alternate(on) => vec![Request::choose(move |it| it.alternate = Some(on))],
            Control::Seat(mark) => vec![Request::choose(move |it| it.seat = mark)],
            Control::Clock(clock) => {
                vec![Request::choose(move |it| it.set_clock(clock.parse().ok()))]
            }
            Control::SecondName(name) => {
                vec![Request::choose(move |it| it.second_name.clone_from(&name))]
            }
            Control::Side(mark) => vec![Request::choose(move |it| it.side = mark)],
            Control::NameEntered if !context.addresses.has_relay => vec![remember_name],
            Control::NameEntered if self.code.trim().is_empty() => {
                Vec::from_iter(self.ask_for_room(EntranceKind::Invite, settings, context))
            }
            Control::NameEntered | Control::Join if self.review_link().is_some() => {
                self.open_review()
            }
            Control::NameEntered | Control::Join => {
                Vec::from_iter(self.ask_for_room(EntranceKind::Join, settings, context))
            }
            Control::Invite => {
                Vec::from_iter(self.ask_for_room(EntranceKind::Invite, settings, context))
            }
            Control::Quick => {
                Vec::from_iter(self.ask_for_room(EntranceKind::Quick, settings, context))
            }
            Control::Meet(variant) => {
                let mut requests = vec![Request::choose(move |it| it.variant = variant)];
                requests.extend(self.ask_for_room(
                    EntranceKind::Quick,
                    preferences.settings_of(variant),
                    context,
                ));
                requests
            }
            Control::UseSuggestedName => {
                let Some(name) = self.notice.suggestion.take() else { return Vec::new() };
                let mut requests = vec![Request::Store(Edit::TypeName(name))];
                let kind = if self.code.trim().is_empty() {
                    self.last_entrance
                } else {
                    EntranceKind::Join
                };
                requests.extend(self.ask_for_room(kind, settings, context));
                requests
            }
            Control::Cancel => {
                self.notice.clear();
                vec![Request::StopAskingForRoom]
            }
            Control::Local => vec![remember_name, play_locally(false, preferences)],
            Control::Computer => vec![remember_name, play_locally(true, preferences)],
            Control::Puzzle => vec![Request::Go(Destination::Puzzle(None))],
            Control::Explore => review(AnyGame::new(preferences.variant, Mark::X)),
            Control::HostTournament => vec![remember_name, Request::Go(Destination::Hosting)],
            Control::ResumeRoom(room) => vec![return_to(room, false)],
            Control::ResumeHosting(room) => vec![return_to(room, true)],
            Control::ResumeLocal(id) => {
                let saved = context.storage.local_matches.get(id).cloned();
                Vec::from_iter(saved.map(|saved| Request::Go(Destination::Local(saved))))
            }
            Control::SaveHistory => {
                self.offers_a_file = false;
                vec![past_games::save_history(context)]
            }
            Control::AllGames => vec![Request::Go(Destination::PastGames)],
            Control::ClearHistory if !input.is_confirmed => {
                let answers = [text::keep(), text::clear()];
                let confirmation =
                    Confirmation::new(text::ask_clear(), text::ask_clear_detail(), answers);
                vec![Request::Confirm(confirmation)]
            }
            Control::ClearHistory => {
                self.notice.say_beside(Beside::Totals, text::history_cleared());
                vec![Request::Store(Edit::ClearHistory)]
            }
            Control::Forget if !input.is_confirmed => {
                vec![Request::Confirm(Confirmation::before_forgetting())]
            }
            Control::Forget => {
                self.notice.say_beside(Beside::Name, text::forgotten());
                vec![Request::Store(Edit::ForgetPlayer)]
            }
        }
    }

    fn update(&mut self, update: &Update, context: Context) -> Vec<Request> {
        if let Update::Room(News::TurnedAway(refusal)) = update {
            self.show_refusal(refusal);
        }
        let storage = context.storage;
        if storage.may_be_erased
            && storage.has_history()
            && !storage.preferences.has_been_offered_a_file
        {
            self.offers_a_file = true;
            return vec![Request::choose(|it| it.has_been_offered_a_file = true)];
        }
        Vec::new()
    }
}

/// A room that is still being asked for would otherwise open unseen behind the review.
fn review(game: AnyGame) -> Vec<Request> {
    vec![Request::StopAskingForRoom, Request::Review(game, None)]
}

fn play_locally(has_computer: bool, preferences: &Preferences) -> Request {
    let computer =
        has_computer.then_some((preferences.level(preferences.variant), preferences.side));
    Request::Go(Destination::Local(SavedMatch::new(preferences.settings(), computer)))
}

fn return_to(room: RoomCode, as_host: bool) -> Request {
    Request::Go(Destination::Room(Entrance::Return { room, as_host }))
}
