//! A match on the relay, from the wait for an opponent to its statistics.

use tictactoe_core::protocol::Reaction;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::Action;
use tictactoe_core::{Mark, Phase};

use super::event::Input;
use super::game::{Play, ShownMatch};
use super::local::Local;
use super::request::{Destination, Request};
use super::screen::{Context, Layout, Scene, Screen, Update};
use super::session::{Entrance, News, Session};
use super::status::{Notice, Status};
use super::storage::SavedMatch;
use crate::text::{self, Text};

controls! {
    "leave" => Cancel,
    "computer" => Practise,
    "again" => PlayAgain,
    "fun-times" => FunTimes,
    "resign" => Resign,
    "offer" => Offer(Variant),
    "decline" => Decline(Variant),
    "withdraw" => Withdraw(Variant),
    "react" => React(Reaction),
    "review" => Review,
    "another" => FindAnother,
    "new-match" => NewMatch,
}

#[derive(Default)]
pub struct Online {
    play: Play,
    /// A game against the computer, to pass the wait for a quick match. Once somebody has come it
    /// is set aside, until they have shown a sign of life.
    practice: Option<Box<Local>>,
}

impl Online {
    pub fn new(practice: Option<SavedMatch>, context: Context) -> Online {
        let practice = practice.map(|saved| Box::new(Local::practice(saved, context)));
        Online { play: Play::default(), practice }
    }

    /// The practice game, if it is on screen.
    fn practice(&self, context: Context) -> Option<&Local> {
        if is_searching(context) { self.practice.as_deref() } else { None }
    }

    fn practice_mut(&mut self, context: Context) -> Option<&mut Local> {
        if is_searching(context) { self.practice.as_deref_mut() } else { None }
    }

    fn obey(
        &mut self,
        control: Control,
        is_confirmed: bool,
        shown: ShownMatch,
        context: Context,
    ) -> Option<Request> {
        let game = shown.series.game_number();
        let settings = shown.series.settings();
        Some(match control {
            // The game's number is 0 until an opponent has come.
            Control::Cancel => Request::StopWaiting { gives_up_seat: game == 0 },
            Control::Practise => {
                let computer = (context.storage.preferences.level(settings.variant), Mark::X);
                let saved = SavedMatch::new(settings, Some(computer));
                self.practice =
                    is_searching(context).then(|| Box::new(Local::practice(saved, context)));
                return None;
            }
            // The second half of a double click deserves no complaint.
            Control::PlayAgain | Control::Offer(_) | Control::Decline(_) | Control::Withdraw(_)
                if shown.pending().is_some() =>
            {
                return None;
            }
            Control::PlayAgain => Request::submit(Action::PlayAgain { game }),
            Control::Offer(variant) => Request::submit(Action::Offer { game, variant }),
            Control::Decline(variant) => Request::submit(Action::Decline { game, variant }),
            Control::Withdraw(variant) => Request::submit(Action::Withdraw { game, variant }),
            Control::FunTimes => match shown.confirmation_to_end() {
                Some(confirmation) if !is_confirmed => Request::Confirm(confirmation),
                _ => Request::submit(Action::FunTimes),
            },
            Control::Resign if !is_confirmed => Request::Confirm(shown.confirmation_to_resign()),
            Control::Resign => Request::submit(Action::Resign { game }),
            Control::React(reaction) => self.play.react(reaction, context),
            Control::Review => Request::Review(shown.reviewable()?, shown.you()),
            Control::FindAnother => {
                *self = Online::default();
                Request::SwapRoom(Entrance::QuickMatch(settings))
            }
            Control::NewMatch => Request::Go(Destination::Home),
        })
    }

    fn on_news(&mut self, news: &News, context: Context) -> Vec<Request> {
        if !context.session.is_some_and(Session::awaits_stranger) {
            self.practice = None;
        }
        if let (News::Deserted, Some(shown)) = (news, context.online_match()) {
            self.play = Play::default();
            return vec![Request::SwapRoom(Entrance::QuickMatch(shown.series.settings()))];
        }
        self.play.on_news(news, context.online_match(), context)
    }
}

impl Screen for Online {
    fn scene<'a>(&'a self, context: Context<'a>) -> Scene<'a> {
        if let Some(practice) = self.practice(context) {
            return Scene {
                route: context.route(),
                leave_label: Some(text::cancel()),
                ..practice.scene(context)
            };
        }
        let shown = context.online_match();
        let layout = match shown.map(|shown| shown.series.phase()) {
            None => Layout::Connecting,
            Some(Phase::Waiting) if is_searching(context) => Layout::Searching,
            Some(Phase::Waiting) => Layout::Waiting,
            Some(Phase::Playing | Phase::Finished) => Layout::Match,
            Some(Phase::Ended) => Layout::Ended,
        };
        Scene {
            board: shown.map(|shown| (shown, &self.play)),
            saved_match: self.practice.as_deref().map(Local::saved),
            leave_label: (!matches!(layout, Layout::Match | Layout::Ended)).then(text::cancel),
            deadline: shown.and_then(|shown| self.play.deadline(&shown, context.moment.now)),
            ..Scene::new(layout, context.route(), &self.play.notice)
        }
    }

    fn status(&self, context: Context) -> Status {
        let scene = self.scene(context);
        match (scene.layout, scene.board) {
            (Layout::Searching, _) => Status::new(text::finding_opponent(), text::next_to_come()),
            (Layout::Waiting, _) => Status::new(text::waiting_for_friend(), text::send_the_link()),
            (_, None) => Status::new(text::connecting(), Text::NOTHING),
            (_, Some((shown, play))) => {
                play.status(&shown).with_aside(shown.is_practice.then(text::still_looking))
            }
        }
    }

    fn notice_mut(&mut self, context: Context) -> &mut Notice {
        match &mut self.practice {
            Some(practice) if is_searching(context) => practice.notice_mut(context),
            _ => &mut self.play.notice,
        }
    }

    fn act(&mut self, input: &Input, context: Context) -> Vec<Request> {
        let control = Control::read(input);
        if let Some(practice) = self.practice_mut(context)
            && !matches!(control, Some(Control::Cancel))
        {
            let requests = practice.act(input, context);
            self.practice.take_if(|practice| practice.saved().has_ended());
            return requests;
        }
        match (control, context.online_match()) {
            (Some(control), Some(shown)) => {
                Vec::from_iter(self.obey(control, input.is_confirmed, shown, context))
            }
            (Some(Control::Cancel), None) => vec![Request::StopWaiting { gives_up_seat: false }],
            _ => Vec::new(),
        }
    }

    fn update(&mut self, update: &Update, context: Context) -> Vec<Request> {
        match (update, self.practice_mut(context)) {
            (Update::Room(news), _) => self.on_news(news, context),
            (_, Some(practice)) => practice.update(update, context),
            (Update::Board(input), None) => {
                self.play.use_board(*input, context.online_match(), context)
            }
            (Update::Alarm, None) => self.play.pass_time(context.online_match(), context),
            _ => Vec::new(),
        }
    }
}

/// Whether quick match has yet to find anybody.
fn is_searching(context: Context) -> bool {
    context.session.is_some_and(Session::is_searching)
}
