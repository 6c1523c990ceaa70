//! Being in a room or a tournament on the relay.

use tictactoe_core::connection::{Effect, Millis};
use tictactoe_core::protocol::{Opening, Stage, State};
use tictactoe_core::series::{Action, Change, Settings};
use tictactoe_core::{Mark, Phase, Refusal};

use super::arena::Arena;
use super::context::{Context, Place};
use super::effect::Tune;
use super::event::{ArenaControl, Control, Event};
use super::line::Line;
use super::local::Local;
use super::memo::Memo;
use super::play::{Play, next_second};
use super::route::Route;
use super::seating::{Intent, News, Seating};
use super::table::{Role, Table};
use crate::text::{self, Text};

pub struct Room {
    pub seating: Seating,
    /// Whether the opponent is a stranger from quick match.
    pub is_quick: bool,
    /// A game against the computer, to pass the wait for that stranger.
    pub practice: Option<Local>,
    /// One of a tournament's games, opened by its host or a watcher.
    pub opened: Option<Box<Room>>,
    pub arena: Arena,
    pub play: Play,
}

impl Room {
    pub fn new(seating: Seating) -> Room {
        let is_quick = seating.is_queued();
        Room {
            seating,
            is_quick,
            practice: None,
            opened: None,
            arena: Arena::default(),
            play: Play::default(),
        }
    }

    /// Carries on from where a history entry left off, if it was in a room.
    pub fn restore(memo: Memo, cx: &mut Context) -> Option<Room> {
        let mut room = Room::new(Seating::restore(memo.opening?, memo.pending, cx));
        room.is_quick |= memo.is_quick;
        room.practice = memo.local.map(|saved| Local::replay(saved, cx).unkept());
        Some(room)
    }

    pub fn quick_match(settings: Settings, cx: &mut Context) -> Room {
        let (name, token) = (cx.preferences.player_name(), cx.fresh_token());
        let Settings { variant, alternate, .. } = settings;
        let pair = Opening::pair(&name, &token, Some(variant), alternate);
        Room::new(Seating::open(pair, Intent::Stay, cx))
    }

    pub fn route(&self) -> Route {
        self.seating.code().map_or(Route::Quick, Route::Room)
    }

    pub fn memo(&self) -> Memo {
        let local = self.practice.as_ref().map(|practice| practice.saved().clone());
        Memo { is_quick: self.is_quick, local, ..self.seating.memo() }
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        [&self.seating.line]
            .into_iter()
            .chain(self.opened.as_ref().map(|opened| &opened.seating.line))
    }

    /// The room's own match, whatever else is on screen.
    pub fn own_table(&self) -> Option<Table<'_>> {
        table(&self.seating)
    }

    /// The match that is on screen, and the player's place at its board.
    pub fn shown(&self) -> Option<(Table<'_>, &Play)> {
        if let Some(opened) = &self.opened {
            return opened.shown();
        }
        if let Some(practice) = &self.practice {
            return Some((practice.table(), &practice.play));
        }
        let is_current = |table: &Table| {
            self.seating.tournament.is_none()
                || table.series.to_move().is_some()
                || self.arena.is_showing_result()
        };
        self.own_table().filter(is_current).map(|table| (table, &self.play))
    }

    /// Whether the stranger has gone, so that there is no reason to stay.
    pub fn is_deserted(&self) -> bool {
        let has_gone =
            |state: &State| state.away().is_some() || state.series.phase() == Phase::Ended;
        self.is_quick && self.seating.state.as_deref().is_some_and(has_gone)
    }

    pub fn deadline(&self, now: Millis) -> Option<Millis> {
        let deadlines = [
            self.own_table().and_then(|table| self.play.deadline(&table, now)),
            self.seating.line.connection.tournament_ends().and_then(|ends| next_second(ends, now)),
            self.opened.as_ref().and_then(|opened| opened.deadline(now)),
            self.arena.deadline(),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// Takes in an event.
    ///
    /// # Errors
    /// The relay has turned this page away, and there is nothing left to show.
    pub fn handle(&mut self, event: &Event, cx: &mut Context) -> Result<(), Refusal> {
        self.opened.take_if(|opened| opened.handle(event, cx).is_err());
        for news in self.seating.handle(event, cx) {
            match news {
                News::Shown(before) => self.show(before.as_deref(), cx),
                News::Other(effect) => self.hear(effect, cx),
                News::TurnedAway(refusal) => return Err(refusal),
            }
        }
        if self.seating.tournament.as_ref().is_some_and(|it| it.phase == Stage::Finished) {
            self.opened = None;
        }
        match (event, &mut self.practice) {
            (_, Some(practice)) => {
                practice.handle(event, cx);
                self.practice.take_if(|practice| practice.table().series.phase() == Phase::Ended);
            }
            (Event::Pressed(control), None) => self.press(*control, cx),
            (Event::Board(input), None) => {
                let table = table(&self.seating).filter(|it| it.series.game_number() > 0);
                let action = table.and_then(|table| {
                    self.play.handle(*input, table.series.game(), Some(&table), cx)
                });
                self.submit(action, cx);
            }
            _ => {}
        }
        if let Some(table) = table(&self.seating) {
            self.play.tick(&table, cx);
        }
        self.arena.tick(&mut self.seating.line, cx);
        Ok(())
    }

    fn press(&mut self, control: Control, cx: &mut Context) {
        let series = self.seating.state.as_ref().map(|state| &state.series);
        let (game, settings) =
            series.map(|series| (series.game_number(), series.settings())).unwrap_or_default();
        let is_sending = self.seating.line.connection.pending().is_some();
        match control {
            Control::Join | Control::NameEntered => self.seating.join(cx),
            Control::Continue => self.seating.resume_stored_seat(cx),
            Control::Watch => {
                self.seating.intent = Intent::Watch;
                cx.say(Text::NOTHING);
            }
            Control::Computer if self.seating.is_queued() => {
                self.practice = Some(
                    Local::start(settings, Some((cx.preferences.strength, Mark::X)), cx).unkept(),
                );
            }
            Control::PlayAgain if !is_sending => self.submit(Some(Action::PlayAgain { game }), cx),
            Control::Offer(variant) if !is_sending => {
                self.submit(Some(Action::Offer { game, variant }), cx)
            }
            Control::Resign => self.submit(Some(Action::Resign { game }), cx),
            Control::FunTimes => self.submit(Some(Action::FunTimes), cx),
            Control::React(reaction) => {
                let effects = self.seating.line.connection.react(reaction);
                self.seating.line.carry_out(effects, cx);
            }
            Control::Leave => {
                self.opened = None;
                cx.say(Text::NOTHING);
            }
            Control::Arena(ArenaControl::Open(code)) => {
                self.opened = Some(Box::new(Room::new(Seating::look(code, Intent::Watch, cx))));
            }
            Control::Arena(control) => self.arena.press(control, &mut self.seating.line, cx),
            _ => {}
        }
    }

    fn submit(&mut self, action: Option<Action>, cx: &mut Context) {
        if let Some(Err(refusal)) = action.map(|action| self.seating.submit(action, cx)) {
            cx.refuse(&refusal);
        }
    }

    fn show(&mut self, before: Option<&State>, cx: &mut Context) {
        let Some((table, state)) = table(&self.seating).zip(self.seating.state.as_deref()) else {
            return;
        };
        let is_same_seat = |before: &&State| {
            before.room == state.room && before.you.is_some() == state.you.is_some()
        };
        let changes = state.changes_since(before);
        self.practice.take_if(|_| state.series.phase() != Phase::Waiting);
        if before.filter(is_same_seat).is_some() {
            if self.practice.is_none() {
                self.play.follow(&table, &changes, cx);
            }
        } else if self.practice.is_none() {
            self.play.arrive(&table, cx);
            if before.is_some() && state.series.phase() == Phase::Playing {
                cx.sound(Tune::Start);
            }
        }
        if before.is_some()
            && changes.iter().any(|change| matches!(change, Change::Finished(_)))
            && self.seating.tournament.is_some()
        {
            self.arena.show_result(cx);
        }
    }

    fn hear(&mut self, effect: Effect, cx: &mut Context) {
        match (effect, table(&self.seating)) {
            (Effect::Refused(refusal), _) => cx.refuse(&refusal),
            (Effect::Lapsed(Action::Move { .. }), _) => {
                let news = std::mem::take(&mut cx.notice.text);
                cx.complain(Place::Status, news.then(text::move_lapsed()));
            }
            (Effect::Reacted(mark, reaction), Some(table)) => {
                self.play.react(&table, mark, reaction, cx)
            }
            (Effect::Games(page), _) => self.arena.take_games(page, &mut self.seating.line, cx),
            _ => {}
        }
    }
}

fn table(seating: &Seating) -> Option<Table<'_>> {
    let state = seating.state.as_deref()?;
    Some(Table {
        state: Some(state),
        connection: Some(&seating.line.connection),
        tournament: seating.tournament.as_deref(),
        ..Table::here(&state.series, state.you.map_or(Role::Watcher, Role::Player))
    })
}
