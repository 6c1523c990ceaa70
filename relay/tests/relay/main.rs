//! Black-box tests of the relay, over real sockets and in literal JSON.

#![cfg(test)]

mod expiry;
mod faults;
mod flushing;
mod http;
mod limits;
mod memory;
mod origins;
mod playing;
mod presence;
mod program;
mod quick_match;
mod refusals;
mod storage;
mod support;
mod upkeep;
mod variants;
