//! What a tournament's host and entrants ask of it.

use tictactoe_core::internal::protocol::{Order, Reply, Stage, Version};
use tictactoe_core::internal::tournament::{EntrantId, Intent, Schedule, Tournament, Update};
use tictactoe_core::internal::{Action, Player, Reason, Variant};
use tictactoe_core::{Fingerprint, Refusal, RoomCode};

use super::publish::{Batch, Message, commit};
use super::{finding, seating, standings};
use crate::address::Address;
use crate::hub::messages::ConnectionId;
use crate::hub::parts::{Cost, Parts, Role};
use crate::store::TournamentRecord;

/// What a host chooses.
pub struct Plan {
    pub variant: Variant,
    pub move_seconds: u32,
    pub seconds: u32,
}

/// Makes a tournament.
pub fn host(
    parts: &mut Parts,
    host: Fingerprint,
    address: Address,
    Plan { variant, move_seconds, seconds }: Plan,
    version: Version,
) -> Result<RoomCode, Refusal> {
    let mut batch = Batch::default();
    let code = finding::fresh_code(parts, &batch)?;
    let (round, stage, ms_used, entry_open) = (1, Stage::Lobby, 0, true);
    let schedule =
        Schedule { code, host, variant, move_seconds, seconds, ms_used, round, stage, entry_open };
    finding::check_version(schedule.settings(), version)?;
    seating::check_private_rooms(parts)?;
    let (tournament, expires) = (Tournament::new(schedule), parts.expiry.fresh());
    batch.add_tournament(TournamentRecord { tournament, expires });
    commit(parts, batch)?;
    parts.admission.charge(Cost::Tournament, address, parts.uptime());
    tracing::debug!(%code, "created a tournament");
    Ok(code)
}

/// Enters a newcomer.
pub fn admit(parts: &mut Parts, code: RoomCode, player: Player) -> Result<EntrantId, Refusal> {
    let tournament = finding::tournament(parts, code)?.tournament();
    let entrant = tournament.admit(player, parts.config.limits.entrants)?;
    let (id, mut batch) = (entrant.id, Batch::default());
    batch.update_tournament(code, Update::Entrant(entrant));
    commit(parts, batch)?;
    Ok(id)
}

/// Carries out an order, and answers it.
pub fn obey(parts: &mut Parts, id: ConnectionId, order: Order) -> Result<(), Refusal> {
    let (code, role) = sender(parts, id, order)?;
    let live = finding::tournament(parts, code)?;
    let (before, mut batch) = (live.schedule(parts.now), Batch::default());
    let mut schedule = before;
    match order {
        Order::Start => schedule = before.started(),
        Order::Entry { open } => schedule.entry_open = open,
        Order::Length { seconds } => schedule = before.lengthened(seconds),
        Order::Finish => {
            schedule = before.finished();
            call_off_games(parts, &mut batch, code)?;
        }
        Order::Again { round } => {
            schedule = before.again(round);
            let entrants = live.tournament().roster().remaining().filter(|_| schedule != before);
            for entrant in entrants {
                let is_paused = live.tournament().pause(entrant).is_some();
                let intent = if is_paused { Intent::Break } else { Intent::Ready };
                batch.update_tournament(code, Update::Entrant(entrant.wanting(intent)));
            }
        }
        Order::Remove { id } => remove(parts, &mut batch, code, id)?,
        Order::Games { from } => {
            let page = standings::games_page(parts, code, from)?;
            parts.post.answer(id, &Reply::Games(page));
            return Ok(());
        }
        Order::Ready | Order::Rest => change_intent(live.tournament(), &mut batch, role, order)?,
    }
    if schedule != before {
        batch.update_tournament(code, Update::Schedule(schedule));
    }
    commit(parts, batch)?;
    standings::answer(parts, code, id, role);
    Ok(())
}

/// The sender's tournament and role, if they may give this order.
fn sender(parts: &Parts, id: ConnectionId, order: Order) -> Result<(RoomCode, Role), Reason> {
    let place = parts.connections.get(id).and_then(|connection| connection.tournament);
    match (order, place) {
        (Order::Ready | Order::Rest, Some(place)) | (_, Some(place @ (_, Role::Host))) => Ok(place),
        (Order::Ready | Order::Rest, None) => Err(Reason::NotEntered),
        _ => Err(Reason::NotHost),
    }
}

fn change_intent(
    tournament: &Tournament,
    batch: &mut Batch,
    role: Role,
    order: Order,
) -> Result<(), Reason> {
    let Role::Entrant(id) = role else { return Err(Reason::NotEntered) };
    let entrant = tournament.roster().get(id).filter(|it| it.intent != Intent::Removed);
    let entrant = entrant.ok_or(Reason::Removed)?;
    let intent =
        if order == Order::Rest { Intent::Break } else { tournament.intent_when_ready(id) };
    if intent != entrant.intent {
        batch.update_tournament(
            tournament.schedule().code,
            Update::Entrant(entrant.wanting(intent)),
        );
    }
    Ok(())
}

fn call_off_games(parts: &mut Parts, batch: &mut Batch, code: RoomCode) -> Result<(), Refusal> {
    let games = finding::tournament(parts, code)?.tournament().games_under_way();
    for room in games.map(|game| game.room).collect::<Vec<_>>() {
        let mut record = finding::draft(parts, room)?;
        record.room.series_mut().call_off();
        batch.save_match(record);
        batch.say(Message::Changed { room, asker: None });
    }
    Ok(())
}

/// Takes an entrant out, and resigns their game for them.
fn remove(
    parts: &mut Parts,
    batch: &mut Batch,
    code: RoomCode,
    id: EntrantId,
) -> Result<(), Refusal> {
    let tournament = finding::tournament(parts, code)?.tournament();
    let Some(entrant) = tournament.roster().get(id) else { return Ok(()) };
    batch.update_tournament(code, Update::Entrant(entrant.wanting(Intent::Removed)));
    if let Some(game) = tournament.game_under_way(id) {
        let mut record = finding::draft(parts, game.room)?;
        record.room.series_mut().act(game.seat_of(id), Action::Resign { game: 1 })?;
        batch.save_match(record);
        batch.say(Message::Changed { room: game.room, asker: None });
    }
    Ok(())
}
