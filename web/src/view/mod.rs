//! Paints the model onto the nodes of `index.html`. Each part looks its nodes up once.

/// Declares a part of the view: a field for each element with that id, and then any other fields,
/// each with how it is made.
macro_rules! part {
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

mod arena;
mod board;
mod dialogs;
mod entry;
mod frame;
mod list;
mod painter;
mod review;
mod sharing;
mod sketch;
mod status;
mod table;

pub use frame::View;
