//! Home: the ways to begin, and the matches that can be returned to, kept up to date.

use tictactoe_core::connection::{Effect, Status};
use tictactoe_core::identity::RoomAddress;
use tictactoe_core::protocol::Opening;
use tictactoe_core::rules::Variant;
use tictactoe_core::{ErrorCode, Invite, InviteError, Reason, Refusal, RoomCode};

use super::context::{Context, Place};
use super::errands::Errands;
use super::event::{ArenaControl, Control, Event, Field};
use super::line::Line;
use super::names;
use super::room::Room;
use super::route::Route;
use super::seat::Holder;
use super::seating::{Intent, Seating};
use crate::text::{self, Text};

/// This many unfinished matches are followed live. Any others are looked at once, in turn.
const ROOMS_FOLLOWED: usize = 3;

/// An unfinished match, as Home lists it.
pub struct Row {
    pub label: Text,
    pub detail: Text,
    pub route: Route,
    /// What pressing it does, and to which room or match, as the page's buttons name them.
    pub action: (&'static str, String),
    seen: u32,
}

pub struct Home {
    /// Whether the settings of a tournament are on screen in place of the rest.
    pub is_hosting: bool,
    /// As it stands in its field.
    pub code: String,
    /// A room that has been asked for, until the relay has answered.
    pub attempt: Option<Room>,
    /// The page that a pasted link was for, if it was not this one.
    foreign_page: Option<String>,
    lobby: Line,
    watchers: Vec<(RoomCode, Line)>,
    looked_at: Vec<RoomCode>,
}

impl Home {
    pub fn new(is_hosting: bool, attempt: Option<Room>, cx: &mut Context) -> Home {
        let (lobby, watchers, looked_at) = (Line::open(Opening::Lobby, cx), Vec::new(), Vec::new());
        Home {
            is_hosting,
            code: String::new(),
            attempt,
            foreign_page: None,
            lobby,
            watchers,
            looked_at,
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        let attempt = self.attempt.as_ref().map(|room| &room.seating.line);
        self.watchers.iter().map(|(_, line)| line).chain([&self.lobby]).chain(attempt)
    }

    /// The games that somebody is waiting to play.
    pub fn waiting(&self) -> &[Variant] {
        self.lobby.connection.waiting()
    }

    /// Takes in an event. Gives back an attempt that it has called off, for its line to be seen to.
    pub fn handle(&mut self, event: &Event, cx: &mut Context) -> Option<Room> {
        self.lobby.handle(event, cx);
        self.follow_rooms(event, cx);
        if let Some(Err(refusal)) = self
            .attempt
            .as_mut()
            .filter(|_| !matches!(event, Event::Pressed(_)))
            .map(|room| room.handle(event, cx))
        {
            self.attempt = None;
            self.explain(&refusal, cx);
        }
        let control = match event {
            Event::Pressed(control) => *control,
            Event::Typed(Field::Code, code) => {
                self.code.clone_from(code);
                return None;
            }
            _ => return None,
        };
        if control == Control::Leave {
            cx.say(Text::NOTHING);
            return self.attempt.take();
        }
        // One that is still on its way has been asked for twice, as by a double click.
        if self.attempt.as_ref().is_some_and(|room| room.seating.line.is(Status::Connecting)) {
            return None;
        }
        let mut room = self.begin(control, cx)?;
        room.seating.is_from_home = true;
        cx.say(Text::NOTHING);
        self.attempt.replace(room)
    }

    fn begin(&mut self, control: Control, cx: &mut Context) -> Option<Room> {
        let (preferences, token) = (&cx.preferences, cx.fresh_token());
        let (name, settings) = (preferences.player_name(), preferences.settings);
        let opening = match control {
            Control::NameEntered if !self.code.trim().is_empty() => return self.join(cx),
            Control::Join => return self.join(cx),
            Control::Quick => return Some(Room::quick_match(settings, cx)),
            Control::Invite | Control::NameEntered => {
                Opening::create(&name, &token, settings).in_seat(preferences.seat)
            }
            Control::Arena(ArenaControl::Create) => Opening::host(
                &token,
                settings.variant,
                preferences.tournament_move_seconds,
                preferences.tournament_minutes.saturating_mul(60),
            ),
            _ => return None,
        };
        Some(Room::new(Seating::open(opening, Intent::Stay, cx)))
    }

    /// A link to another address is tried here first, since one relay can have several.
    fn join(&mut self, cx: &mut Context) -> Option<Room> {
        let pasted: Result<RoomAddress, InviteError> = self.code.parse();
        let Ok(RoomAddress { page, room, seat, .. }) = pasted else {
            cx.complain(Place::Code, text::refusal(&Reason::CodeMalformed.into()));
            return None;
        };
        let is_here = |page: &str| {
            [&cx.own_page, cx.page()].map(Invite::socket_of).contains(&Invite::socket_of(page))
        };
        self.foreign_page = page.filter(|page| !is_here(page));
        // A seat's secret is not for trying on a relay that may not be its own.
        if let (Some(page), Some(_)) = (&self.foreign_page, &seat) {
            cx.complain(Place::Code, text::other_relay(Text::name(page)));
            return None;
        }
        Some(Room::new(match seat {
            None => Seating::look(room, Intent::Join, cx),
            Some(token) => Seating::open(
                Opening::Resume { room: room.to_string(), token: token.as_str().into() },
                Intent::Stay,
                cx,
            ),
        }))
    }

    fn explain(&mut self, refusal: &Refusal, cx: &mut Context) {
        match self.foreign_page.take() {
            _ if refusal.code != ErrorCode::NoSuchRoom => cx.refuse(refusal),
            Some(page) => cx.complain(Place::Code, text::other_relay(Text::name(&page))),
            None => cx.complain(Place::Code, text::refusal(refusal)),
        }
    }

    /// Watching takes no seat, so the opponent is not told that a player is back who is not.
    fn follow_rooms(&mut self, event: &Event, cx: &mut Context) {
        if matches!(event, Event::Wake) {
            self.looked_at.clear();
        }
        for (room, line) in &mut self.watchers {
            for effect in line.handle(event, cx) {
                match effect {
                    Effect::Refused(refusal) if refusal.code == ErrorCode::NoSuchRoom => {
                        line.note_gone(cx)
                    }
                    Effect::Updated => line.note_answer(cx),
                    _ => {}
                }
                if !self.looked_at.contains(room) {
                    self.looked_at.push(*room);
                }
            }
        }
        let mut wanted =
            if self.lobby.is(Status::Online) { cx.records.live_rooms() } else { Vec::new() };
        let next =
            wanted.iter().skip(ROOMS_FOLLOWED).find(|room| !self.looked_at.contains(room)).copied();
        wanted.truncate(ROOMS_FOLLOWED);
        wanted.extend(next);
        self.watchers.retain(|(room, _)| wanted.contains(room));
        for room in wanted {
            if self.watchers.iter().all(|(other, _)| *other != room) {
                self.watchers
                    .push((room, Line::open(Opening::Watch { room: room.to_string() }, cx)));
            }
        }
    }
}

/// The matches that can be returned to, the latest first.
pub fn rows(cx: &Context, errands: &Errands) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let mut add = |row: Row| rows.insert(rows.partition_point(|other| other.seen >= row.seen), row);
    for seat in cx.records.unfinished().filter(|seat| !errands.is_leaving(&seat.token)) {
        let ([wins, losses, _], code) = (seat.score.0, Text::plain(&seat.room.grouped()));
        let (label, detail) = match seat.holder {
            Holder::Host => (text::resume_hosting(), code),
            Holder::Entrant => (text::resume_tournament(), code),
            Holder::Player(_) if seat.opponent.is_empty() => (text::waiting_for_friend(), code),
            Holder::Player(_) => (
                text::resume_with(Text::name(&seat.opponent)),
                Text::plain(&format!("{wins}–{losses}")),
            ),
        };
        let action = if seat.holder == Holder::Host { "resume-hosting" } else { "resume-room" };
        let action = (action, seat.room.as_str().to_owned());
        add(Row { label, detail, route: Route::Room(seat.room), action, seen: seat.seen });
    }
    for saved in cx.records.locals().iter().filter(|saved| !saved.has_ended()) {
        let label =
            if saved.computer.is_some() { text::resume_computer() } else { text::resume_here() };
        let (variant, seen) = (saved.settings.variant, saved.seen);
        add(Row {
            label,
            detail: names::game(variant),
            route: Route::Local(variant, saved.computer),
            action: ("resume-local", saved.id.to_string()),
            seen,
        });
    }
    rows
}
