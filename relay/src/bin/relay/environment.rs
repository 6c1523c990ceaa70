//! Reads the command line, and the `RELAY_*` variables for whatever it leaves out.

use std::env;

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, Command, CommandFactory, FromArgMatches};

use crate::options::Options;

/// Returns the options, or exits with what is wrong with them.
pub fn options() -> Options {
    let mut command = Options::command().mut_args(ignore_unusable_variable);
    let matches = command.try_get_matches_from_mut(env::args_os());
    let options = matches.and_then(|matches| Options::from_arg_matches(&matches));
    options.unwrap_or_else(|error| name_the_variable(error, &command).exit())
}

/// Has an option ignore its variable if that is empty, or was not meant for the relay.
fn ignore_unusable_variable(option: Arg) -> Arg {
    let Some(value) = option.get_env().and_then(env::var_os) else { return option };
    let is_injected = option.get_id() == "port" && value.as_encoded_bytes().starts_with(b"tcp://");
    if is_injected {
        tracing::warn!(
            "ignoring RELAY_PORT={}, which Kubernetes sets for a service named relay",
            value.display()
        );
    }
    if value.is_empty() || is_injected { option.env(None) } else { option }
}

/// Has an error name the variable that held a bad value. Clap would name its option.
fn name_the_variable(mut error: clap::Error, command: &Command) -> clap::Error {
    let context = |kind| error.get(kind).map(ContextValue::to_string);
    let blamed = context(ContextKind::InvalidArg);
    let value = context(ContextKind::InvalidValue);
    let option = command.get_arguments().find(|option| Some(option.to_string()) == blamed);
    if let Some(variable) = option.and_then(Arg::get_env)
        && env::var(variable).ok() == value
    {
        error.insert(ContextKind::InvalidArg, ContextValue::String(variable.display().to_string()));
    }
    error
}
