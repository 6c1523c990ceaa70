//! A room or a tournament that a link has led to, until the visitor has a seat or chooses to watch.

use tictactoe_core::protocol::{Stage, Tournament};
use tictactoe_core::{Mark, Reason};

use super::dialog::Confirmation;
use super::event::Input;
use super::game::ShownMatch;
use super::game::row::dot_separated;
use super::request::{Destination, Request};
use super::screen::{Context, Layout, Scene, Screen, Update};
use super::session::{News, RoomRequest, Session};
use super::status::{Beside, Notice, Status};
use super::storage::Edit;
use crate::text::{self, Text};

controls! {
    "name" => Name(String),
    /// Enter in the name field.
    "name-entered" => NameEntered,
    "repair" => UseSuggestedName,
    "forget" => Forget,
    "join" => Join,
    "watch" => Watch,
    "continue" => Continue,
    "leave" => Cancel,
    "new-match" => GoHome,
}

#[derive(Default)]
pub struct Guest {
    notice: Notice,
}

impl Screen for Guest {
    fn scene(&self, context: Context) -> Scene<'_> {
        let route = context.route();
        if context.session.is_some_and(Session::is_shut_out) {
            return Scene::new(Layout::DeadEnd, route, &self.notice);
        } else if context.session.is_some_and(Session::is_answered) {
            return Scene::new(Layout::Guest, route, &self.notice);
        }
        Scene {
            leave_label: Some(text::cancel()),
            ..Scene::new(Layout::Connecting, route, &self.notice)
        }
    }

    fn status(&self, context: Context) -> Status {
        match (context.tournament(), context.online_match()) {
            _ if context.session.is_some_and(Session::is_shut_out) => {
                Status::new(text::you_were_removed(), text::back_if_let_in())
            }
            (Some(tournament), _) => tournament_status(tournament),
            (None, Some(shown)) => room_status(&shown),
            (None, None) => Status::new(text::connecting(), Text::NOTHING),
        }
    }

    fn notice_mut(&mut self, _: Context) -> &mut Notice {
        &mut self.notice
    }

    fn act(&mut self, input: &Input, _: Context) -> Vec<Request> {
        let Some(control) = Control::read(input) else { return Vec::new() };
        match control {
            Control::Name(name) => {
                self.notice.clear_beside(Beside::Name);
                vec![Request::Store(Edit::TypeName(name))]
            }
            Control::Join | Control::NameEntered => {
                self.notice.clear();
                vec![Request::Room(RoomRequest::Join)]
            }
            Control::UseSuggestedName => {
                let Some(name) = self.notice.suggestion.take() else { return Vec::new() };
                self.notice.clear();
                vec![Request::Store(Edit::TypeName(name)), Request::Room(RoomRequest::Join)]
            }
            Control::Forget if !input.is_confirmed => {
                vec![Request::Confirm(Confirmation::before_forgetting())]
            }
            Control::Forget => {
                self.notice.say_beside(Beside::Name, text::forgotten());
                vec![Request::Store(Edit::ForgetPlayer)]
            }
            Control::GoHome => vec![Request::Go(Destination::Home)],
            Control::Watch => vec![Request::Room(RoomRequest::Watch)],
            Control::Continue => vec![Request::Room(RoomRequest::ResumeStoredSeat)],
            Control::Cancel => vec![Request::StopWaiting { gives_up_seat: false }],
        }
    }

    fn update(&mut self, update: &Update, context: Context) -> Vec<Request> {
        match update {
            Update::Room(News::Refused(refusal)) if refusal.reason == Some(Reason::NoFreeSeat) => {
                self.notice.alert(text::seat_taken());
            }
            Update::Room(news) => news.update_notice(&mut self.notice, context.moment.now),
            _ => {}
        }
        Vec::new()
    }
}

fn tournament_status(tournament: &Tournament) -> Status {
    let entry = match tournament.phase {
        Stage::Finished => text::refusal(&Reason::TournamentOver.into()),
        _ if !tournament.entry_open => text::entry_is_closed().then(text::join_when_reopened()),
        _ => tournament.generated_names.then(text::name_will_be_given).into(),
    };
    let headline = text::tournament_of(text::game(tournament.variant));
    let games = tournament.games_each.map(text::everyone_plays);
    Status::new(headline, dot_separated(text::entrant_count(tournament.entrants), games.into()))
        .with_aside(entry)
}

fn room_status(shown: &ShownMatch) -> Status {
    let (headline, news) = match shown.series.free_seat() {
        Some(free) => {
            (text::invited_you(shown.label(free.opponent())), text::you_will_be(free.as_str()))
        }
        None => (text::are_playing(shown.label(Mark::X), shown.label(Mark::O)), Text::NOTHING),
    };
    Status::new(headline, news).with_aside(shown.away.map(|mark| text::is_away(shown.name(mark))))
}
