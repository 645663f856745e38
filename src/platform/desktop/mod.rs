//! Threads and files, as an operating system gives them.

pub mod folders;
pub mod marks;
pub mod parallel;
pub mod site;
pub mod storage;
pub mod threads;
pub mod unicode;
pub mod watcher;
pub mod worker;
