//! `tictactoe invite`: makes a private room on a relay, and plays X in it.

use anyhow::Result;
use tictactoe_core::Name;
use tictactoe_core::protocol::Opening;
use tictactoe_core::series::Settings;

use crate::address::Place;
use crate::computer::Computer;
use crate::console::Console;
use crate::online::{self, Connection};
use crate::{join, name, random};

pub async fn play(
    console: &mut Console,
    place: Place,
    name: Option<Name>,
    settings: Settings,
    mut computer: Option<Computer>,
) -> Result<()> {
    let socket = join::call(console, None, place).await?;
    let name = name::ask(console, name).await?;
    let opening = Opening::create(&name, &random::token()?, settings).as_bot(computer.is_some());
    let mut connection = Connection::start(socket, opening)?;
    Ok(online::play(console, &mut connection, computer.as_mut()).await?)
}
