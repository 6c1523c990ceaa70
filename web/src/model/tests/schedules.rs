//! Two tabs that share one storage and a stranger's tab, under seeded schedules of everything that
//! a person and a network can do, at any point between two messages.

use std::collections::BTreeMap;

use tictactoe_core::rules::Rules;
use tictactoe_core::{Mark, Phase, RoomCode};

use super::world::World;
use crate::model::event::{BoardInput, Event};
use crate::model::past_games::{self, Tally};
use crate::model::screen::Layout;
use crate::model::storage::{Holder, SeatStatus, Seats};

const SCHEDULES: u64 = 400;
const STEPS: usize = 250;
const BROWSERS: [usize; 3] = [0, 0, 1];

/// What the schedules have reached, without which they could pass by doing nothing.
#[derive(Debug, Default)]
struct Reached {
    results: u32,
    ended_matches: u32,
    refused_names: u32,
    undelivered: u32,
}

struct Schedule {
    world: World,
    seed: u64,
    rooms: Vec<RoomCode>,
}

#[test]
fn every_schedule_leaves_screens_addresses_and_storage_in_agreement_with_the_relay() {
    let mut reached = Reached::default();
    for seed in 0..SCHEDULES {
        let mut schedule = Schedule { world: World::new(seed), seed, rooms: Vec::new() };
        for browser in BROWSERS {
            schedule.world.open(browser, "");
        }
        (0..STEPS).for_each(|_| schedule.step(&mut reached));
        schedule.calm_down();
        schedule.check_tabs();
        schedule.check_storage(&mut reached);
    }
    let Reached { results, ended_matches, refused_names, undelivered } = reached;
    assert!(
        [results, ended_matches, refused_names, undelivered].iter().all(|&count| count > 40),
        "{reached:?}"
    );
}

impl Schedule {
    fn step(&mut self, reached: &mut Reached) {
        let world = &mut self.world;
        let tab = world.random.usize(..BROWSERS.len());
        match world.random.u8(..100) {
            0..3 => world.reload(tab),
            3..6 => world.travel(tab, -1),
            6..8 => world.travel(tab, 1),
            8..10 => world.cut(tab),
            10..18 => world.tabs[tab].is_cut = false,
            18..24 => world.wait(2_000),
            24 => world.relay.restart(world.now),
            _ => self.act(tab),
        }
        let world = &mut self.world;
        let deliveries = if world.random.bool() { world.random.u8(..6) } else { 60 };
        world.steps(deliveries);
        let app = &world.tabs[tab].app;
        self.rooms.extend(
            app.session
                .as_ref()
                .and_then(|it| it.connection().code())
                .filter(|code| !self.rooms.contains(code)),
        );
        reached.refused_names += u32::from(app.frame().front.notice.suggestion.is_some());
        reached.undelivered += u32::from(app.background.status().is_some());
    }

    /// Does one of the things that the tab's screen offers.
    fn act(&mut self, tab: usize) {
        let world = &mut self.world;
        let screen = world.screen(tab);
        let room = self.rooms.last().copied();
        let name = world.random.choice(["Ada", "Bo", "", "Mary Ann"]).unwrap();
        world.types(tab, "name", name);
        world.types(tab, "code", room.as_ref().map_or("", RoomCode::as_str));
        let app = &world.tabs[tab].app;
        let shown = if screen == Layout::Match && app.navigator.dialog.is_none() {
            app.frame().screen.shown()
        } else {
            None
        };
        if let Some(shown) =
            shown.filter(|shown| shown.series.to_move().is_some() && world.random.u8(..12) > 0)
        {
            let point =
                world.random.choice(shown.series.game().legal().collect::<Vec<_>>()).unwrap();
            return world.tell(tab, Event::Board(BoardInput::Chosen(point)));
        }
        let resume = room.map_or("local".into(), |room| format!("resume-room {room}"));
        let controls: &[&str] = match screen {
            _ if app.navigator.dialog.is_some() => &["yes", "no"],
            Layout::Home => &[
                "invite",
                "quick",
                "quick",
                "join",
                "join",
                "join",
                "leave",
                &resume,
                "local",
                "all-games",
                "explore",
            ],
            Layout::Guest => &["join", "join", "continue", "watch", "home"],
            Layout::Waiting | Layout::Searching | Layout::Connecting => {
                &["mute", "mute", "mute", "mute", "leave", "home"]
            }
            Layout::Match => {
                &["again", "again", "review", "fun-times", "home", "offer classic", "take-back"]
            }
            Layout::Ended => &["new-match", "review", "offer classic"],
            Layout::Review => &["leave", "leave", "step-on", "play-on", "home"],
            Layout::Puzzle => &["earlier", "leave"],
            Layout::PastGames => &["open-game 1", "leave"],
            Layout::DeadEnd | Layout::Hosting | Layout::Projector | Layout::Standings => &["home"],
        };
        let control = *world.random.choice(controls).unwrap();
        world.tap(tab, control);
    }

    fn calm_down(&mut self) {
        for tab in 0..BROWSERS.len() {
            self.world.tabs[tab].is_cut = false;
            self.world.press(tab, "no");
        }
        self.world.wait(15_000);
    }

    /// Nothing is pending, the address is the screen's, and a reload changes nothing.
    fn check_tabs(&mut self) {
        let world = &mut self.world;
        for tab in 0..BROWSERS.len() {
            let app = &world.tabs[tab].app;
            let route = app.frame().front.route;
            assert_eq!(world.tabs[tab].entry().fragment, route.fragment());
            assert!(
                app.background.status().is_none()
                    && app.frame().screen.shown().is_none_or(|it| it.pending().is_none())
            );
            let it = &mut world.tabs[tab];
            let in_room = it.app.session.iter_mut().flat_map(|session| session.connections());
            let ids = Vec::from_iter(
                in_room.chain(it.app.home_connections.connections()).filter_map(|it| it.id),
            );
            assert!(it.sockets.keys().all(|id| ids.contains(id)), "a socket was left open");
            assert_ne!(world.screen(tab), Layout::Connecting);

            let seen = |world: &World| {
                let shown = world.tabs[tab]
                    .app
                    .frame()
                    .screen
                    .shown()
                    .filter(|shown| shown.you().is_some() || shown.state.is_none());
                shown.map(|shown| (world.screen(tab), shown.you(), shown.series.clone()))
            };
            let before = seen(world);
            world.reload(tab);
            world.settle();
            assert!(
                before.is_none() || seen(world) == before,
                "{before:?} became {:?}",
                seen(world)
            );
        }
    }

    /// Every seat in a match that can go on is in some browser's storage, and the totals are right.
    fn check_storage(&mut self, reached: &mut Reached) {
        let world = &mut self.world;
        let homes = [0, 1].map(|browser| world.open(browser, ""));
        world.wait(2_000);
        let mut holders = BTreeMap::<(String, &str), usize>::new();
        for browser in [0, 1] {
            assert_eq!(world.keys(browser, "leaving:"), 0);
            let seats = Seats::read(&world.stored(browser));
            for seat in seats.all().iter().filter(|seat| seat.status != SeatStatus::Claimed) {
                let Holder::Player(mark) = seat.holder else { continue };
                self.rooms.extend(Some(seat.room).filter(|room| !self.rooms.contains(room)));
                assert_eq!(
                    holders.insert((seat.room.to_string(), mark.as_str()), browser),
                    None,
                    "a seat is held twice"
                );
            }
        }
        let mut totals = [[0; 3]; 2];
        let mut rows = [0; 2];
        for &room in &self.rooms {
            let Some(state) = world.truth(room) else { continue };
            let series = &state.series;
            let holder = |mark: Mark| holders.get(&(room.to_string(), mark.as_str()));
            let is_open = series.phase() != Phase::Ended;
            reached.ended_matches += u32::from(!is_open);
            reached.results += u32::from(series.last_result().is_some());
            assert!(
                Mark::BOTH
                    .into_iter()
                    .all(|mark| !is_open || series.name(mark).is_none() || holder(mark).is_some()),
                "a seat in {room} is nobody's"
            );
            for browser in [0, 1] {
                let Some(mark) =
                    Mark::BOTH.into_iter().find(|&mark| holder(mark) == Some(&browser))
                else {
                    continue;
                };
                let it = series.statistics(mark);
                totals[browser] =
                    [0, 1, 2].map(|i| totals[browser][i] + [it.wins, it.losses, it.ties][i]);
                rows[browser] += usize::from(is_open);
            }
        }
        for (browser, home) in homes.into_iter().enumerate() {
            let listed = world.tabs[home].app.storage.seats.unfinished();
            assert_eq!(
                listed.filter(|seat| seat.status == SeatStatus::Open).count(),
                rows[browser]
            );
            for Tally { score: it, .. } in past_games::levels(&world.tabs[home].app.storage) {
                totals[browser] =
                    [0, 1, 2].map(|i| totals[browser][i] + [it.wins, it.losses, it.ties][i]);
            }
            assert_eq!(world.tabs[home].totals(), totals[browser]);
        }
    }
}

impl Drop for Schedule {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in the schedule with seed {}", self.seed);
        }
    }
}
