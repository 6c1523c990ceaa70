//! The games of one round of a tournament, and in a Swiss its heats.

use std::collections::{BTreeMap, VecDeque};

use super::game::{GameNote, Progress};
use super::results::{EntrantId, Pair, Results};
use super::swiss::Heat;
use crate::protocol::Format;
use crate::series::Ending;

#[derive(Clone, Debug)]
pub struct Round {
    pub results: Results,
    /// The games that count, in the order in which they ended.
    pub counted: Vec<GameNote>,
    /// How many heats have begun.
    pub heats: u32,
    /// Who has the bye in the latest.
    pub bye: Option<EntrantId>,
    /// The games of that heat that have yet to begin.
    pub planned: VecDeque<Pair>,
    pub under_way: usize,
    latest: BTreeMap<EntrantId, GameNote>,
}

impl Round {
    pub fn new(format: Format) -> Round {
        Round {
            results: Results::new(format),
            counted: Vec::new(),
            heats: 0,
            bye: None,
            planned: VecDeque::new(),
            latest: BTreeMap::new(),
            under_way: 0,
        }
    }

    pub fn begin_heat(&mut self, Heat { number, pairs, bye }: Heat) {
        let players = pairs.iter().flat_map(|pair| [pair.x, pair.o]);
        players.chain(bye).for_each(|id| self.results.enter_heat(id, number));
        bye.inspect(|&id| self.results.count_bye(id));
        self.heats = number;
        self.bye = bye;
        self.planned.extend(pairs);
    }

    /// Records a game that has not been heard of, however far it has come.
    pub fn begin_game(&mut self, note: GameNote) {
        self.planned.pop_front();
        self.results.begin(note.pair);
        self.under_way += 1;
        self.put(note);
    }

    /// Records the end of a game, and returns whether it was under way until now.
    pub fn end_game(&mut self, note: GameNote) -> bool {
        let was_under_way = self.game_under_way(note.pair.x).is_some_and(|it| it.room == note.room);
        if was_under_way {
            self.put(note);
        }
        was_under_way
    }

    pub fn latest_game(&self, id: EntrantId) -> Option<GameNote> {
        self.latest.get(&id).copied()
    }

    pub fn game_under_way(&self, id: EntrantId) -> Option<GameNote> {
        self.latest_game(id).filter(|game| game.progress == Progress::UnderWay)
    }

    /// Whether no game is under way, or about to begin.
    pub fn is_quiet(&self) -> bool {
        self.under_way == 0 && self.planned.is_empty()
    }

    /// Whether an entrant has a game or the bye in the latest heat.
    pub fn is_in_heat(&self, id: EntrantId) -> bool {
        self.heats > 0 && self.results.of(id).latest_heat == self.heats
    }

    /// Whether either player resigned an entrant's latest game.
    pub fn ended_in_resignation(&self, id: EntrantId) -> bool {
        self.latest_game(id).is_some_and(|game| game.progress.ending() == Some(Ending::Resigned))
    }

    fn put(&mut self, note: GameNote) {
        self.latest.extend([(note.pair.x, note), (note.pair.o, note)]);
        self.under_way -= usize::from(note.progress != Progress::UnderWay);
        if let Some(outcome) = note.progress.outcome() {
            self.results.count(note.pair, outcome);
            self.counted.push(note);
        }
    }
}
