//! Paints the model onto the nodes of `index.html`. Each section finds its nodes by name.

/// Declares a section of the view: a field for each element with that id, and then any other fields,
/// each with how it is made.
macro_rules! section {
    ($name:ident { $($node:ident)* } $($field:ident: $kind:ty = $make:expr;)*) => {
        pub struct $name {
            $($node: crate::browser::dom::Node,)*
            $($field: $kind,)*
        }

        impl $name {
            pub fn new() -> $name {
                $name {
                    $($node: crate::browser::dom::Node::by_id(stringify!($node)),)*
                    $($field: $make,)*
                }
            }
        }
    };
}

mod board;
mod dialogs;
mod home;
mod hosting;
mod list;
mod page;
mod painter;
mod past_games;
mod players;
mod puzzle;
mod review;
mod reviewed_game;
mod rounds;
mod rows;
mod sharing;
mod shields;
mod sketch;
mod standings;
mod status;
mod tournament;

pub use page::View;
