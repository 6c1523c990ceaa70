//! A match as this page takes part in it, whether it is online or on this device.

use engine::Strength;
use engine::Verdict;
use tictactoe_core::connection::{Connection, Millis};
use tictactoe_core::protocol::{State, Tournament};
use tictactoe_core::rules::{AnyGame, Point, Rules};
use tictactoe_core::series::{Action, Choices, Rematch, Series};
use tictactoe_core::{Mark, PerMark, Phase, RoomCode};

use super::names;
use crate::model::dialog::Confirmation;
use crate::model::session::Session;
use crate::model::storage::Storage;
use crate::text::{self, Text};

/// Tells one game from any other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GameId {
    /// Its room, if it is online.
    pub room: Option<RoomCode>,
    pub number: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player(Mark),
    /// Two people at one device.
    Both,
    Watcher,
}

/// Where hints and taking back stand, in a match on this device.
#[derive(Clone, Copy)]
pub struct Help {
    pub may_take_back: bool,
    pub hint: Option<Point>,
    /// Whether the game on the board has had a hint or a move taken back.
    pub is_used: bool,
}

#[derive(Clone, Copy)]
pub struct ShownMatch<'a> {
    pub series: &'a Series,
    pub role: Role,
    /// The room, if the match is online.
    pub state: Option<&'a State>,
    /// Who counts as connected. On this device, both do.
    pub present: PerMark<bool>,
    /// A player other than this page's who does not count as connected.
    pub away: Option<Mark>,
    /// Whether it only passes the wait for a quick match.
    pub is_practice: bool,
    pub computer: Option<Strength>,
    pub is_computer_thinking: bool,
    pub help: Option<Help>,
    pub connection: Option<&'a Connection>,
    /// When this browser saw the current turn begin, in seconds since 1970.
    pub turn_began: Option<u32>,
    /// The tournament that the match is one game of.
    pub tournament: Option<&'a Tournament>,
}

impl<'a> ShownMatch<'a> {
    pub fn local(series: &'a Series, role: Role) -> ShownMatch<'a> {
        ShownMatch {
            series,
            role,
            state: None,
            present: PerMark { x: true, o: true },
            away: None,
            is_practice: false,
            computer: None,
            is_computer_thinking: false,
            help: None,
            connection: None,
            turn_began: None,
            tournament: None,
        }
    }

    /// The match in a room, once its state has come.
    pub fn online(session: &'a Session, storage: &Storage) -> Option<ShownMatch<'a>> {
        let state = session.state()?;
        let connection = session.connection();
        let seat = connection.token().and_then(|token| storage.seats.find(&token, state.room));
        Some(ShownMatch {
            state: Some(state),
            present: session.present(),
            away: session.away(),
            connection: Some(connection),
            turn_began: seat.and_then(|seat| seat.turn_began),
            tournament: session.tournament(),
            ..ShownMatch::local(&state.series, state.you.map_or(Role::Watcher, Role::Player))
        })
    }

    /// What the relay has not yet confirmed.
    pub fn pending(&self) -> Option<Action> {
        self.connection?.pending()
    }

    /// Whether "Fun Times" is on its way to the relay.
    pub fn is_ending(&self) -> bool {
        matches!(self.pending(), Some(Action::FunTimes))
    }

    /// When the time for the current move runs out.
    pub fn move_ends(&self) -> Option<Millis> {
        self.connection?.move_ends()
    }

    /// What a side's clock shows, while a game with one is under way.
    pub fn ms_left(&self, mark: Mark, now: Millis) -> Option<Millis> {
        self.series.to_move().and(self.connection)?.ms_left(mark, now)
    }

    /// The one seat that is this page's.
    pub fn you(&self) -> Option<Mark> {
        if let Role::Player(mark) = self.role { Some(mark) } else { None }
    }

    /// The seat that this page would act from now.
    pub fn acting_mark(&self) -> Option<Mark> {
        match self.role {
            Role::Player(mark) => Some(mark),
            Role::Both => Some(self.series.to_move().unwrap_or(Mark::X)),
            Role::Watcher => None,
        }
    }

    pub fn choices(&self) -> Choices {
        let mut choices =
            self.acting_mark().map(|mark| Choices::of(self.series, mark)).unwrap_or_default();
        // Nobody on this device needs asking, and the computer always agrees.
        if self.state.is_none() {
            choices.may_offer = false;
            choices.rematch = choices.rematch.and(Some(Rematch::Start));
        }
        choices
    }

    /// The mark that a click on a free cell would place.
    pub fn mark_to_place(&self) -> Option<Mark> {
        self.series
            .to_move()
            .filter(|&mark| self.pending().is_none() && self.acting_mark() == Some(mark))
    }

    /// The move that the relay has not yet confirmed.
    pub fn pending_move(&self) -> Option<(Mark, Point)> {
        let Some(Action::Move { row, col, .. }) = self.pending() else { return None };
        self.you().zip(Point::on(self.series.game().variant(), row, col))
    }

    /// The game that is being played, if one is.
    pub fn game_under_way(&self) -> Option<GameId> {
        let room = self.state.map(|state| state.room);
        self.series.to_move().map(|_| GameId { room, number: self.series.game_number() })
    }

    /// A player's name as it stands beside their mark.
    pub fn label(&self, mark: Mark) -> Text {
        match self.series.name(mark).unwrap_or_default() {
            "" if self.computer.is_some() => text::computer(),
            "" => text::second_player(),
            name => names::entrant(name, self.namesake(mark), false),
        }
    }

    /// A player's name for a sentence, which has their mark if the other has the same name.
    pub fn name(&self, mark: Mark) -> Text {
        let label = self.label(mark);
        if label == self.label(mark.opponent()) {
            text::named_with_mark(label, mark.as_str())
        } else {
            label
        }
    }

    /// One of two sentences: about you, or about a player by name.
    pub fn sentence_about(
        &self,
        mark: Mark,
        yours: fn() -> Text,
        theirs: fn(Text) -> Text,
    ) -> Text {
        if self.you() == Some(mark) { yours() } else { theirs(self.name(mark)) }
    }

    /// The game that "Review" opens: the latest with a result, or else one that was cut short.
    pub fn reviewable(&self) -> Option<AnyGame> {
        let cut_short = (self.series.phase() == Phase::Ended).then(|| *self.series.game());
        let games = [self.series.last_result().map(|played| played.game), cut_short];
        games.into_iter().flatten().find(|game| game.turn() > 0 && !self.series.is_one_game())
    }

    /// How the game or the match on screen came out, if it is over. With no side of its own, the
    /// page celebrates any winner.
    pub fn result(&self) -> Option<Verdict> {
        let outcome = if self.series.phase() == Phase::Ended {
            self.series.leader()
        } else {
            self.series.outcome()
        };
        Some(match (outcome?.winner(), self.you()) {
            (None, _) => Verdict::Ties,
            (Some(winner), Some(you)) if winner != you => Verdict::Loses,
            (Some(_), _) => Verdict::Wins,
        })
    }

    /// The computer's level, if the game on the board has beaten it.
    pub fn level_beaten(&self) -> Option<Strength> {
        let has_won =
            self.series.phase() == Phase::Finished && self.result() == Some(Verdict::Wins);
        if has_won && self.help.is_some_and(|help| !help.is_used) { self.computer } else { None }
    }

    /// The level that a win has opened the way to.
    pub fn next_level(&self) -> Option<Strength> {
        self.level_beaten()?.next(self.series.game().variant())
    }

    /// The opponent, if they are away from a match with no clock, where that is no trouble.
    pub fn away_without_clock(&self) -> Option<Mark> {
        if self.series.settings().clock.is_none() && self.series.game_number() > 0 {
            self.away
        } else {
            None
        }
    }

    /// Whether a match with no clock waits for an absent opponent to move, or to answer a wish for
    /// another game.
    pub fn needs_a_nudge(&self) -> bool {
        let is_asked = self.series.phase() == Phase::Finished && self.series.rematch_wish();
        // Only O asks for another game, and X answers.
        let awaited = self.series.to_move().or(is_asked.then_some(Mark::X));
        self.you().is_some() && awaited.is_some() && awaited == self.away_without_clock()
    }

    /// Whether this page's player is in the middle of a game.
    fn is_playing(&self) -> bool {
        self.role != Role::Watcher && self.series.to_move().is_some() && !self.is_ending()
    }

    /// The question to ask before leaving, if a clock could lose the game meanwhile.
    pub fn confirmation_to_leave(&self) -> Option<Confirmation> {
        // Once the player has moved, the opponent's arrival can start a held clock without them.
        let is_held = self.state.is_some_and(|state| state.is_clock_held);
        let has_moved = self.you().is_some_and(|you| self.series.has_moved(you));
        let may_clock_run = !is_held || has_moved || self.series.is_one_game();
        let answers = [text::stay(), text::leave()];
        (self.is_playing() && self.series.has_clock_to_run() && may_clock_run).then(|| {
            Confirmation::new(text::ask_leave(), text::ask_leave_timed_detail(), answers)
                .about_the_game()
        })
    }

    /// The question to ask before "Fun Times", if that would cut a game short.
    pub fn confirmation_to_end(&self) -> Option<Confirmation> {
        let has_begun = self.state.is_some() || self.series.snapshot().last_mover().is_some();
        let answers = [text::keep_playing(), text::end_match()];
        (self.is_playing() && has_begun).then(|| {
            Confirmation::new(text::ask_end(), text::ask_end_detail(), answers).about_the_game()
        })
    }

    pub fn confirmation_to_resign(&self) -> Confirmation {
        let answers = [text::keep_playing(), text::resign()];
        let detail = match (self.role, self.acting_mark()) {
            (Role::Both, Some(loser)) => {
                text::ask_resign_here_detail(self.name(loser), self.name(loser.opponent()))
            }
            _ if self.help.is_some_and(|help| help.is_used) => text::ask_resign_helped_detail(),
            _ => text::ask_resign_detail(),
        };
        Confirmation::new(text::ask_resign(), detail, answers).about_the_game()
    }

    /// The number that tells a player from their namesakes in a tournament.
    fn namesake(&self, mark: Mark) -> Option<u32> {
        let Tournament { you, opponent, .. } = self.tournament?;
        let entrant = if self.you() == Some(mark) { you.as_ref()? } else { opponent.as_ref()? };
        // A new game's state can come before the news of who it is against.
        if self.series.name(mark) == Some(&entrant.name) { entrant.namesake } else { None }
    }
}
