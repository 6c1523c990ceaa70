//! Chooses the lost games that each entrant's report shows, and finds the move that lost each.

use anyhow::Result;
use engine::{Analysis, Engine, Mistake, Unassessed};
use tictactoe_core::Mark;
use tictactoe_core::rules::{AnyGame, Point, Rules};

use super::outcome::Outcome;
use crate::league::folder::Folder;
use crate::league::played_game::PlayedGame;

const MOST_SHOWN: usize = 10;
/// For each position of ultimate. It is far fewer than the page's, since a class has thousands.
const NODES: u64 = 10_000;

pub struct Loss {
    pub game: PlayedGame,
    /// The loser's.
    pub mark: Mark,
}

/// The move that cost the most.
pub struct Turning {
    pub mistake: Mistake,
    pub better: Point,
}

/// For each ranked member, its first losses that differ. Those on the board teach most, so faults only
/// fill up the places that are left.
pub fn choose(folder: &Folder, outcome: &Outcome) -> Result<Vec<Vec<Loss>>> {
    let roster = outcome.roster();
    let mut chosen = Vec::from_iter((0..roster.ranked).map(|_| Vec::<Loss>::new()));
    folder.read_games(|game| {
        let Some(mark) = Mark::BOTH.into_iter().find(|&mark| game.points(mark) == 0) else {
            return Ok(());
        };
        if let Some(losses) = roster.find(game.name(mark)).and_then(|loser| chosen.get_mut(loser))
            && losses.iter().all(|it| it.game.moves != game.moves)
        {
            losses.push(Loss { game, mark });
            losses.sort_by_key(|it| it.game.ending.is_some());
            losses.truncate(MOST_SHOWN);
        }
        Ok(())
    })?;
    Ok(chosen)
}

impl Loss {
    /// How many moves came before each of the loser's own.
    pub fn own_turns(&self, end: &AnyGame) -> impl Iterator<Item = usize> {
        (self.game.opening..end.turn()).filter(|&turn| end.mover(turn) == self.mark)
    }

    /// Of equally costly moves, the last, after which there was no way back.
    pub fn turning(&self, end: &AnyGame, engine: &mut Engine) -> Option<Turning> {
        let mut analysis = Analysis::default();
        let mut judge = |turn| loop {
            match analysis.judge(&end.rewound(turn), end.played(turn)?) {
                Ok(mistake) => return mistake,
                Err(Unassessed(position)) => {
                    analysis.learn(*position, engine.assess(&position, NODES))
                }
            }
        };
        let mistake = self.own_turns(end).filter_map(&mut judge).max_by_key(|it| it.cost)?;
        let better = analysis.of(&end.rewound(mistake.turn)).ok()?.best_move(end.variant())?;
        Some(Turning { mistake, better })
    }
}
