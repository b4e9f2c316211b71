//! Binairo and Gomoku: rules, dialogue, generated games, solver and opponent.
//! Nothing here touches a process, a file or a terminal.

pub mod binairo;
mod diagram;
pub mod gomoku;
pub mod grid;
