//! `tictactoe player1`: calls player 2 or a relay, and plays X.

use anyhow::Result;
use tictactoe_core::protocol::Opening;
use tictactoe_core::rules::Variant;
use tictactoe_core::{Mark, Name, Reason};

use crate::address::{self, Address, AddressOptions};
use crate::computer::Computer;
use crate::console::Console;
use crate::online::{self, Driver, Socket};
use crate::{name, random};

pub async fn play(
    console: &mut Console,
    mut given: AddressOptions,
    name: Option<Name>,
    variant: Option<Variant>,
    mut computer: Option<&mut Computer>,
) -> Result<()> {
    let mut address = Address::default();
    loop {
        // The options apply to the first attempt only, so that another can go to a different host.
        address = address.ask(console, std::mem::take(&mut given), address::remote_port).await?;
        match console.wait_for(Socket::open(address.socket())).await? {
            Err(reason) => console.fail(format!("Cannot connect to {address}: {reason}.")),
            Ok(socket) => {
                console.screen.say(format!("Connected to {address}."));
                let name = name::ask(console, name.clone()).await?;
                let alternate = variant.is_some_and(Variant::alternates_by_default);
                let opening = Opening::pair(&name, &random::token()?, variant, alternate)
                    .in_seat(Mark::X)
                    .as_bot(computer.is_some());
                let mut driver = Driver::start(socket, opening)?;
                match online::play(console, &mut driver, computer.as_deref_mut()).await {
                    Err(refusal)
                        if driver.match_begun().is_none()
                            && refusal.reason != Some(Reason::Unreadable) =>
                    {
                        console.fail(refusal);
                    }
                    played => return Ok(played?),
                }
            }
        }
        if !console.confirm("Try again?").await? {
            return Ok(());
        }
    }
}
