//! How a client reads the relay's messages.

use super::state::State;
use super::tournament::{
    Entrant, EntrantStatus, GameRecord, GamesPage, Pause, Stage, Standing, Tournament, WallBoard,
};
use crate::json::{FromJson, Json, Object};
use crate::rules::{AnyGame, Rules, Variant};
use crate::series::{Ending, Extras, Forfeit, Played};
use crate::{Mark, PerMark, Series, Snapshot};

struct Player {
    name: String,
    online: bool,
    wins: u32,
    bot: bool,
    offer: Option<Variant>,
}

/// Reads only the fields from which the rest follow, and replays them through the rules.
impl FromJson for State {
    fn from_json(json: Json) -> Option<State> {
        let json = json.object()?;
        let players: PerMark<Option<Player>> = json.get("players")?;
        Some(State {
            room: json.get("room")?,
            you: json.get("you")?,
            online: PerMark::from_fn(|mark| players[mark].as_ref().is_some_and(|it| it.online)),
            ms_left: json.get("ms_left")?,
            next: json.get("next")?,
            series: Series::restore(snapshot(&json, &players)?).ok()?,
            invite: json.get("invite"),
        })
    }
}

fn snapshot(json: &Object, players: &PerMark<Option<Player>>) -> Option<Snapshot<AnyGame>> {
    let variant = json.get::<Option<Variant>>("variant")?.unwrap_or_default();
    let current = played(json, variant)?;
    let previous = match json.field("previous").object() {
        Some(game) => Some(played(&game, variant)?),
        None => None,
    };
    let has_no_move = current.game.turn() == 0 && previous.is_some_and(|it| it.game.turn() == 0);
    let player = |mark: Mark| players[mark].as_ref();
    let ended_by: Option<Mark> = json.get("ended_by")?;
    Some(Snapshot {
        alternate: json.get("alternate")?,
        games: json.get("game")?,
        game: current.game,
        previous: previous.map(|played| played.game),
        wins: PerMark::from_fn(|mark| player(mark).map_or(0, |player| player.wins)),
        ties: json.get("ties")?,
        rematch_wish: json.get("rematch_wish")?,
        ended_by,
        extras: Extras {
            move_seconds: json.get("move_seconds")?,
            bots: PerMark::from_fn(|mark| player(mark).is_some_and(|it| it.bot)),
            one_game: json.flag("one_game"),
            called_off: ended_by.is_none() && json.field("phase").quoted() == Some("ended"),
            forfeit: current.forfeit,
            previous_forfeit: previous.and_then(|played| played.forfeit),
            earlier_mover: json.get("last_mover").filter(|_| has_no_move),
            offers: PerMark::from_fn(|mark| player(mark)?.offer),
        },
        names: PerMark::from_fn(|mark| Some(player(mark)?.name.clone())),
    })
}

fn played(json: &Object, variant: Variant) -> Option<Played> {
    let (first, moves): (Mark, Vec<(u8, u8)>) = (json.get("first")?, json.get("moves")?);
    let game = AnyGame::from_moves(variant, first, moves.iter().copied()).ok()?;
    let forfeit = match json.get("ending")? {
        Some(ending) => Some(Forfeit { loser: json.get::<Mark>("result")?.opponent(), ending }),
        None => None,
    };
    Some(Played { game, forfeit })
}

impl FromJson for Player {
    fn from_json(json: Json) -> Option<Player> {
        let json = json.object()?;
        Some(Player {
            online: json.get("online")?,
            wins: json.get("wins")?,
            bot: json.flag("bot"),
            offer: json.get("offer")?,
            name: json.get("name")?,
        })
    }
}

impl FromJson for Tournament {
    fn from_json(json: Json) -> Option<Tournament> {
        let json = json.object()?;
        let stages =
            [("lobby", Stage::Lobby), ("running", Stage::Running), ("finished", Stage::Finished)];
        Some(Tournament {
            room: json.get("room")?,
            phase: json.field("phase").one_of(&stages)?,
            variant: json.get("variant")?,
            move_seconds: json.get("move_seconds")?,
            ms_left: json.get("ms_left")?,
            seconds: json.get("seconds")?,
            round: json.get("round")?,
            entry_open: json.flag("entry_open"),
            host: json.flag("host"),
            entrants: json.get("entrants")?,
            standings: json.get("standings")?,
            you: json.get("you"),
            opponent: json.get("opponent"),
            boards: json.get("boards").unwrap_or_default(),
            invite: json.get("invite"),
        })
    }
}

impl FromJson for Standing {
    fn from_json(json: Json) -> Option<Standing> {
        let json = json.object()?;
        Some(Standing {
            id: json.get("id")?,
            status: json.field("status").one_of(&[
                ("waiting", EntrantStatus::Waiting),
                ("playing", EntrantStatus::Playing),
                ("resting", EntrantStatus::Resting),
                ("removed", EntrantStatus::Removed),
            ]),
            pause: json.field("pause").one_of(&[("break", Pause::Break), ("time", Pause::Time)]),
            rank: json.get("rank")?,
            namesake: json.get("namesake"),
            bot: json.flag("bot"),
            points: json.get("points")?,
            wins: json.get("wins")?,
            ties: json.get("ties")?,
            losses: json.get("losses")?,
            away: json.flag("away"),
            room: json.get("room"),
            name: json.get("name")?,
        })
    }
}

impl FromJson for Entrant {
    fn from_json(json: Json) -> Option<Entrant> {
        let json = json.object()?;
        Some(Entrant {
            id: json.get("id")?,
            namesake: json.get("namesake"),
            bot: json.flag("bot"),
            name: json.get("name")?,
        })
    }
}

impl FromJson for WallBoard {
    fn from_json(json: Json) -> Option<WallBoard> {
        let json = json.object()?;
        Some(WallBoard {
            room: json.get("room")?,
            moves: json.get("moves")?,
            players: json.get("players")?,
        })
    }
}

impl FromJson for GamesPage {
    fn from_json(json: Json) -> Option<GamesPage> {
        let json = json.object()?;
        Some(GamesPage {
            from: json.get("from")?,
            total: json.get("total")?,
            games: json.get("games")?,
        })
    }
}

impl FromJson for GameRecord {
    fn from_json(json: Json) -> Option<GameRecord> {
        let json = json.object()?;
        Some(GameRecord {
            ending: json.get("ending")?,
            moves: json.get("moves")?,
            result: json.get("result")?,
            players: json.get("players")?,
        })
    }
}

impl FromJson for Ending {
    fn from_json(json: Json) -> Option<Ending> {
        json.one_of(&[("time", Ending::Time), ("resigned", Ending::Resigned)])
    }
}
