//! Tests through what users touch: the command line and the window.

mod commands;
mod reference;
mod window;
