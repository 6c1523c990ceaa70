//! The browser's APIs, made safe to call. What is missing or throws
//! does nothing, since none of it is worth stopping a game for.

pub mod address;
pub mod alarm;
pub mod dom;
pub mod host;
pub mod socket;
pub mod storage;
pub mod window;
