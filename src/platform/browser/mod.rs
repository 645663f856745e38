//! What stands in for threads and files in a browser.

pub mod folders;
pub mod host;
pub mod marks;
pub mod parallel;
pub mod site;
pub mod storage;
pub mod threads;
pub mod unicode;
pub mod watcher;
pub mod worker;
