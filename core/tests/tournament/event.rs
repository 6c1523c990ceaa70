//! Runs a tournament as a relay would, on a virtual clock.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use tictactoe_core::protocol::Format;
use tictactoe_core::protocol::{Stage, Standing};
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Clock, Credentials};
use tictactoe_core::tournament::{
    Due, EntrantId, GameNote, Heat, Intent, Pair, Progress, Schedule, Tournament, Update, Waiting,
};
use tictactoe_core::{Fingerprint, Mark, Outcome, RoomCode};

const TICK: u64 = 250;

pub struct Event {
    pub tournament: Tournament,
    pub now: u64,
    pub absent: BTreeSet<EntrantId>,
    /// How long an entrant takes to be ready after a game.
    pub rest: u64,
    pub heats: Vec<Heat>,
    /// Every game that has begun, with its result to come.
    pub games: Vec<GameNote>,
    waiting: Waiting,
    /// What is to happen at each moment.
    agenda: BTreeMap<u64, Vec<Update>>,
}

pub fn decided(outcome: Outcome) -> Progress {
    Progress::Decided { outcome, ending: None }
}

pub fn any_result(random: &mut Rng) -> Progress {
    decided(random.choice([Outcome::Tie, Outcome::Win(Mark::X), Outcome::Win(Mark::O)]).unwrap())
}

impl Event {
    /// Starts a Swiss of so many games each, or with `None` an arena of ten minutes.
    pub fn start(entrants: u32, games_each: Option<u32>) -> Event {
        let code = RoomCode::from_random([0; 8]);
        let host = Fingerprint([0; 16]);
        let format = Format::from_parts(600, games_each);
        let schedule =
            Schedule::new(code, host, Variant::Classic, Clock::Move(30), format).started(0);
        let tournament = Tournament::new(schedule, String::new(), Vec::new()).unwrap();
        let (absent, heats, games, waiting, agenda) = Default::default();
        let mut event =
            Event { tournament, now: 0, absent, rest: 0, heats, games, waiting, agenda };
        (0..entrants).for_each(|_| event.enter());
        event
    }

    pub fn enter(&mut self) {
        let number = self.tournament.ranked().len();
        let player = Credentials::check(&format!("P{number}"), &format!("{number:022}"), false);
        let entrant = self.tournament.admit(player.unwrap(), usize::MAX).unwrap();
        self.tournament.apply(Update::Entrant(entrant));
    }

    pub fn is_over(&self) -> bool {
        self.tournament.schedule().stage == Stage::Finished
    }

    pub fn row(&self, id: EntrantId) -> Standing {
        self.tournament.standing(id).unwrap()
    }

    pub fn rows(&self) -> Vec<Standing> {
        self.tournament.ranked().iter().map(|&id| self.row(id)).collect()
    }

    pub fn meetings(&self, one: EntrantId, other: EntrantId) -> usize {
        let is_theirs =
            |it: &&GameNote| [(one, other), (other, one)].contains(&(it.pair.x, it.pair.o));
        self.games.iter().filter(is_theirs).count()
    }

    /// Games opened, less games not opened.
    pub fn openings(&self, id: EntrantId) -> i32 {
        self.games.iter().map(|it| i32::from(it.pair.x == id) - i32::from(it.pair.o == id)).sum()
    }

    /// Lets a moment pass, and returns what is due, which has not been done yet.
    pub fn look(&mut self) -> Due {
        self.now += TICK;
        assert!(self.now < 100_000_000, "it never ends");
        let later = self.agenda.split_off(&(self.now + 1));
        for update in std::mem::replace(&mut self.agenda, later).into_values().flatten() {
            self.tournament.apply(update);
        }
        let ms_left = self.tournament.schedule().after(self.now).ms_left();
        self.tournament.due(&mut self.waiting, |id| !self.absent.contains(&id), ms_left, self.now)
    }

    /// Does what is due. `play` gives each game's result, and how long it takes.
    pub fn carry_out(&mut self, due: Due, mut play: impl FnMut(Pair) -> (Progress, u64)) {
        match due {
            Due::Finish => {
                self.tournament.apply(Update::Schedule(self.tournament.schedule().finished()))
            }
            Due::Heat(heat) => {
                self.heats.push(heat.clone());
                self.tournament.apply(Update::Heat(heat));
            }
            Due::Games(pairs) => pairs.into_iter().for_each(|pair| self.begin(pair, play(pair))),
        }
    }

    pub fn step(&mut self, play: impl FnMut(Pair) -> (Progress, u64)) {
        let due = self.look();
        self.carry_out(due, play);
    }

    pub fn finish(&mut self, mut play: impl FnMut(Pair) -> (Progress, u64)) {
        while !self.is_over() {
            self.step(&mut play);
        }
    }

    fn begin(&mut self, pair: Pair, (progress, length): (Progress, u64)) {
        let digits = std::array::from_fn(|place| (self.games.len() >> (5 * place)) as u8 % 32);
        let game = GameNote { room: RoomCode::from_random(digits), pair, progress };
        self.games.push(game);
        self.tournament.apply(Update::GameBegun(GameNote { progress: Progress::UnderWay, ..game }));
        self.agenda.entry(self.now + length).or_default().push(Update::GameEnded(game));
        for id in [pair.x, pair.o] {
            assert_eq!(self.row(id).room, Some(game.room));
            let entrant = self.tournament.roster().get(id).unwrap().clone();
            assert_eq!(entrant.intent, Intent::Ready, "{id} was paired while not ready");
            self.waiting.forget(id);
            self.tournament.apply(Update::Entrant(entrant.wanting(Intent::Resting)));
            let ready = self.agenda.entry(self.now + length + self.rest).or_default();
            ready.push(Update::Entrant(entrant));
        }
    }
}
