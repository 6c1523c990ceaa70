//! `tictactoe invite`: makes a private room on a relay, and plays X in it.

use anyhow::Result;
use tictactoe_core::Name;
use tictactoe_core::protocol::Opening;
use tictactoe_core::series::Settings;

use crate::address::AddressOptions;
use crate::computer::Computer;
use crate::console::Console;
use crate::online::{self, Driver};
use crate::{join, name, random};

pub async fn play(
    console: &mut Console,
    address: AddressOptions,
    name: Option<Name>,
    settings: Settings,
    computer: Option<&mut Computer>,
) -> Result<()> {
    let socket = join::connect(console, None, address).await?;
    let name = name::ask(console, name).await?;
    let opening = Opening::create(&name, &random::token()?, settings).as_bot(computer.is_some());
    let mut driver = Driver::start(socket, opening)?;
    Ok(online::play(console, &mut driver, computer).await?)
}
