//! Two tabs that share one storage and a stranger's tab, under seeded schedules of everything that
//! a person and a network can do, at any point between two messages.

use std::collections::BTreeMap;

use tictactoe_core::rules::{Rules, Variant};
use tictactoe_core::{Mark, Phase, RoomCode};

use super::world::World;
use crate::model::event::{BoardInput, Control, Event, Field};
use crate::model::route::Route;
use crate::model::screen::Screen;
use crate::model::seat::{Holder, Seat, Tenure};

const SCHEDULES: u64 = 400;
const STEPS: usize = 250;
const BROWSERS: [usize; 3] = [0, 0, 1];

/// What the schedules have reached, without which they could pass by doing nothing.
#[derive(Debug, Default)]
struct Reached {
    results: u32,
    ended_matches: u32,
    refused_names: u32,
    errands: u32,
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
    let Reached { results, ended_matches, refused_names, errands } = reached;
    assert!(
        [results, ended_matches, refused_names, errands].iter().all(|&count| count > 40),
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
            app.at
                .page
                .room()
                .and_then(|room| room.seating.code())
                .filter(|code| !self.rooms.contains(code)),
        );
        reached.refused_names += u32::from(app.cx.notice.suggestion.is_some());
        reached.errands += u32::from(app.at.errands.pending().is_some());
    }

    /// Does one of the things that the tab's screen offers.
    fn act(&mut self, tab: usize) {
        let world = &mut self.world;
        let (screen, room) = (world.screen(tab), self.rooms.last().copied());
        let name = world.random.choice(["Ada", "Bo", "", "Mary Ann"]).unwrap();
        world.types(tab, Field::Name, name);
        world.types(tab, Field::Code, room.as_ref().map_or("", RoomCode::as_str));
        let app = &world.tabs[tab].app;
        let table =
            app.at.page.table().filter(|_| screen == Screen::Match && app.at.dialog.is_none());
        if let Some(table) =
            table.filter(|table| table.series.to_move().is_some() && world.random.u8(..12) > 0)
        {
            let point =
                world.random.choice(table.series.game().legal().collect::<Vec<_>>()).unwrap();
            return world.tell(tab, Event::Board(BoardInput::Chosen(point)));
        }
        use Control::*;
        let controls: &[Control] = match screen {
            _ if app.at.dialog.is_some() => &[Yes, No],
            Screen::Home => &[
                Invite,
                Quick,
                Quick,
                Join,
                Join,
                Join,
                Leave,
                room.map_or(Local, ResumeRoom),
                Local,
            ],
            Screen::Guest => &[Join, Join, Continue, Watch, Home],
            Screen::Waiting | Screen::Searching | Screen::Connecting => {
                &[Mute, Mute, Mute, Mute, Leave, Home]
            }
            Screen::Match => {
                &[PlayAgain, PlayAgain, Review, FunTimes, Home, Offer(Variant::Classic)]
            }
            Screen::Ended => &[Home, Review, Offer(Variant::Classic)],
            Screen::Review => &[Leave, StepOn, Home],
            Screen::DeadEnd | Screen::Hosting | Screen::Projector | Screen::Standings => &[Home],
        };
        let control = *world.random.choice(controls).unwrap();
        world.tell(tab, Event::Pressed(control));
    }

    fn calm_down(&mut self) {
        for tab in 0..BROWSERS.len() {
            self.world.tabs[tab].is_cut = false;
            self.world.press(tab, Control::No);
        }
        self.world.wait(15_000);
    }

    /// Nothing is pending, the address is the screen's, and a reload changes nothing.
    fn check_tabs(&mut self) {
        let world = &mut self.world;
        for tab in 0..BROWSERS.len() {
            let app = &world.tabs[tab].app;
            let route = app
                .at
                .review
                .as_ref()
                .map_or(app.at.page.route(), |review| Route::Review(review.game));
            assert_eq!(world.tabs[tab].entry().fragment, route.fragment());
            assert!(
                app.at.errands.pending().is_none()
                    && app.at.page.table().is_none_or(|it| it.pending().is_none())
            );
            let lines = app.at.page.lines();
            assert!(
                world.tabs[tab].sockets.keys().all(|id| lines.iter().any(|line| line.id == *id)),
                "a socket was left open"
            );
            assert_ne!(world.screen(tab), Screen::Connecting);

            let seen = |world: &World| {
                let table = world.tabs[tab]
                    .app
                    .at
                    .page
                    .table()
                    .filter(|table| table.you().is_some() || table.state.is_none());
                table.map(|table| (world.screen(tab), table.you(), table.series.clone()))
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
            let stored = world.storage.get(&browser).into_iter().flatten();
            let seats = stored.filter_map(|(key, value)| Seat::read(key, value));
            for seat in seats.filter(|seat| seat.tenure != Tenure::Claimed) {
                let Holder::Player(mark) = seat.holder else { continue };
                self.rooms.extend(Some(seat.room).filter(|room| !self.rooms.contains(room)));
                assert_eq!(
                    holders.insert((seat.room.to_string(), mark.as_str()), browser),
                    None,
                    "a seat is held twice"
                );
            }
        }
        let (mut totals, mut rows) = ([[0; 3]; 2], [0; 2]);
        for &room in &self.rooms {
            let Some(state) = world.truth(room) else { continue };
            let (series, holder) =
                (&state.series, |mark: Mark| holders.get(&(room.to_string(), mark.as_str())));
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
            let records = &world.tabs[home].app.cx.records;
            assert_eq!(records.unfinished().count(), rows[browser]);
            assert_eq!(records.totals().0, totals[browser]);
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
