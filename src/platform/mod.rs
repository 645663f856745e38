//! Threads, clocks, files, dialogs and storage. No other folder but `cli/` reaches them directly.

pub mod disk;
pub mod effort;
pub mod mounts;
pub mod network;
mod stored;
mod threads;
mod watched;

cfg_select! {
    target_arch = "wasm32" => {
        pub mod browser;
        use browser as system;
    }
    _ => {
        mod desktop;
        use desktop as system;
    }
}

pub use mounts::Mount;
pub use stored::{LARGEST_ZIPPED, Stored};
pub use system::parallel::Pool;
pub use system::threads::{Consumer, Producer, is_overdue, rest, spawn, unless_slow, unless_stuck};
pub use system::watcher::Watcher;
pub use system::worker::Worker;
pub use system::{folders, marks, parallel, site, unicode};
pub use threads::guarded;
pub use watched::Watched;
pub use web_time::{Instant, SystemTime};

/// There, all work shares the page's one thread, and files are handed over and downloaded.
pub const IS_BROWSER: bool = cfg!(target_arch = "wasm32");
