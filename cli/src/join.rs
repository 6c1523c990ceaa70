//! `tictactoe join` and `tictactoe watch`: go where a link or a code leads.

use anyhow::{Context, Result, bail};
use tictactoe_core::protocol::Opening;
use tictactoe_core::{Invite, Name, Phase, Reason};

use crate::address::{self, Address, AddressOptions};
use crate::computer::Computer;
use crate::console::Console;
use crate::online::{self, Driver, Socket};
use crate::options::Target;
use crate::seat_file::SeatFile;
use crate::{name, random};

const NO_FREE_SEAT: &str = "This room has no free seat. `tictactoe watch` follows the match. \
    If a seat is yours, join by the page's link under \"Continue on another device\".";
const CANNOT_RETURN: &str = "If this console is killed, it cannot return to its seat";

pub async fn play(
    console: &mut Console,
    target: Target,
    name: Option<Name>,
    computer: Option<&mut Computer>,
) -> Result<()> {
    let link = target.room()?;
    let socket = connect(console, link.page, target.address).await?;
    let mut seat = None;
    let opening = match link.seat {
        // The opponent was told that a person holds this seat, and that cannot be changed.
        Some(_) if computer.is_some() => bail!("the computer cannot take over a player's seat"),
        Some(token) => Opening::resume(link.room, token.as_str()),
        None => {
            let name = name::ask(console, name).await?;
            match SeatFile::claim(socket.url(), link.room, &name, computer.is_some()) {
                Ok(claimed) => seat = Some(claimed),
                Err(error) => console.screen.say(format!("{CANNOT_RETURN}: {error:#}.")),
            }
            let token = seat.as_ref().map_or_else(random::token, |seat| Ok(seat.token.clone()))?;
            Opening::join(link.room, &name, &token).as_bot(computer.is_some())
        }
    };
    let mut driver = Driver::start(socket, opening)?;
    let played = online::play(console, &mut driver, computer).await;
    // A tournament may be played again, with the same entrants.
    let is_over = driver.connection().tournament().is_none()
        && driver.connection().state().is_some_and(|state| state.series.phase() == Phase::Ended);
    if is_over && let Some(seat) = seat {
        seat.forget();
    }
    match played {
        Err(refusal) if refusal.reason == Some(Reason::NoFreeSeat) => bail!(NO_FREE_SEAT),
        played => Ok(played?),
    }
}

pub async fn watch(console: &mut Console, target: Target) -> Result<()> {
    let link = target.room()?;
    let socket = connect(console, link.page, target.address).await?;
    let mut driver = Driver::start(socket, Opening::watch(link.room))?;
    Ok(online::play(console, &mut driver, None).await?)
}

/// Connects to the relay of a page. With no page, it asks where the relay is.
pub async fn connect(
    console: &mut Console,
    page: Option<String>,
    address: AddressOptions,
) -> Result<Socket> {
    let (url, shown) = match page {
        Some(page) => (Invite::socket_of(&page), page),
        None => {
            let address = Address::default().ask(console, address, address::remote_port).await?;
            (address.socket(), address.to_string())
        }
    };
    let socket = console.wait_for(Socket::open(url)).await?;
    socket.with_context(|| format!("cannot connect to {shown}"))
}
