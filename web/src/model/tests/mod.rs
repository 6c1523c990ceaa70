//! Whole browsers, with their storage and history, played against the real relay on a virtual clock.

mod browser;
mod clubs;
mod company;
mod crossings;
mod fairness;
mod games;
mod help;
mod history_file;
mod languages;
mod links;
mod markup;
mod pace;
mod player;
mod puzzles;
mod records;
mod reviews;
mod schedules;
mod seats;
mod slow_play;
mod source;
mod tabs;
mod tournaments;
mod world;
mod your_games;
