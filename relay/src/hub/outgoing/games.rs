//! The pages of a tournament's games, of its latest round or of one that is kept.

use tictactoe_core::protocol::{GameRecord, GamesPage, PlayerLabel};
use tictactoe_core::tournament::{EntrantId, GameNote, KeptRound, Tournament};
use tictactoe_core::{Reason, Refusal};

use crate::hub::parts::Role;
use crate::store::Store;

const GAMES_ON_A_PAGE: usize = 50;

/// Who asks for which games.
pub struct Wanted {
    pub role: Role,
    pub round: Option<u32>,
    pub from: u32,
}

/// An entrant gets only their own games.
pub fn page(store: &Store, tournament: &Tournament, wanted: Wanted) -> Result<GamesPage, Refusal> {
    let latest = tournament.schedule();
    let own = if let Role::Entrant(id) = wanted.role { Some(id) } else { None };
    let round = wanted.round.unwrap_or(latest.round);
    if round == latest.round {
        let games =
            tournament.counted_games().iter().filter(|it| own.is_none_or(|id| it.is_played_by(id)));
        let introduce = |id| tournament.roster().introduce(id);
        let (games, total) = records(store, games, wanted.from, introduce);
        return Ok(GamesPage {
            round,
            date: latest.date,
            from: wanted.from,
            total,
            games,
            standings: Vec::new(),
        });
    }
    let (kept, games) = store.kept_round(latest.code, round)?.ok_or(Reason::RoundUnknown)?;
    let kept = kept.renamed(tournament.roster());
    let own = own.and_then(|id| tournament.roster().get(id)).map(|entrant| kept.places_of(entrant));
    let is_wanted = |game: &&GameNote| {
        game.progress.outcome().is_some()
            && own.as_ref().is_none_or(|ids| ids.iter().any(|&id| game.is_played_by(id)))
    };
    let (games, total) = records(store, games.iter().filter(is_wanted), wanted.from, |id| {
        kept.introduce(id).or_else(|| tournament.roster().introduce(id))
    });
    let KeptRound { date, standings, .. } = kept;
    let standings = if wanted.from == 0 { standings } else { Vec::new() };
    Ok(GamesPage { round, date, from: wanted.from, total, games, standings })
}

/// Returns one page of the games, and how many there are in all.
fn records<'a>(
    store: &Store,
    games: impl Iterator<Item = &'a GameNote> + Clone,
    from: u32,
    introduce: impl Fn(EntrantId) -> Option<PlayerLabel>,
) -> (Vec<GameRecord>, u32) {
    let record = |game: &GameNote| {
        let stored = store.room(game.room).ok().flatten();
        game.record(stored.as_ref().map(|stored| stored.room.series().game()), &introduce)
    };
    let page = games.clone().skip(from as usize).take(GAMES_ON_A_PAGE).filter_map(record);
    (page.collect(), games.count() as u32)
}
