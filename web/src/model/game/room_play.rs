//! The player at the board of a match on the relay, for whichever screen shows one.

use tictactoe_core::Phase;
use tictactoe_core::connection::Status;
use tictactoe_core::protocol::Reaction;

use super::play::Play;
use super::shown::ShownMatch;
use crate::model::effect::Tune;
use crate::model::event::BoardInput;
use crate::model::request::Request;
use crate::model::screen::Context;
use crate::model::session::{News, RoomRequest};
use crate::text;

impl Play {
    /// Tells the player the news of a room, which now stands as `shown`.
    pub fn on_news(
        &mut self,
        news: &News,
        shown: Option<ShownMatch>,
        context: Context,
    ) -> Vec<Request> {
        let now = context.moment.now;
        let preferences = &context.storage.preferences;
        news.update_notice(&mut self.notice, now);
        let Some(shown) = shown else { return Vec::new() };
        let tune = match *news {
            News::Arrived { is_first } => {
                self.arrive(&shown);
                (!is_first && shown.series.phase() == Phase::Playing).then_some(Tune::Start)
            }
            News::Changed(ref changes) => self.follow(&shown, changes),
            News::Reacted(mark, reaction) => {
                if shown.you() == Some(mark) || !preferences.are_reactions_muted {
                    self.show_reaction(&shown, mark, reaction, now);
                }
                None
            }
            _ => None,
        };
        let mut requests = Vec::from_iter(self.tick(&shown, now).or(tune).map(Request::sound));
        if matches!(news, News::Changed(_)) {
            requests.extend(self.consider_suggesting(&shown, preferences));
        }
        requests
    }

    /// Lets time pass in a room.
    pub fn pass_time(&mut self, shown: Option<ShownMatch>, context: Context) -> Vec<Request> {
        let tune = shown.and_then(|shown| self.tick(&shown, context.moment.now));
        Vec::from_iter(tune.map(Request::sound))
    }

    /// Takes in something done on a room's board, and asks for the move that it makes.
    pub fn use_board(
        &mut self,
        input: BoardInput,
        shown: Option<ShownMatch>,
        context: Context,
    ) -> Vec<Request> {
        let Some(shown) = shown.filter(|it| it.series.game_number() > 0) else { return Vec::new() };
        let point = self.handle(input, &shown, &context.storage.preferences);
        Vec::from_iter(point.map(|point| Request::submit(shown.series.move_to(point))))
    }

    /// Asks for a reaction to be sent, and says so if it has to wait for the connection.
    pub fn react(&mut self, reaction: Reaction, context: Context) -> Request {
        if !context.session.is_some_and(|session| session.connection().is(Status::Online)) {
            self.notice.say(text::reaction_pending());
        }
        Request::Room(RoomRequest::React(reaction))
    }
}
