//! Numbers that outlast a hang. Files would not do, as a page stores those only once it is idle.

use std::path::Path;

use super::host;

/// What their keys in the browser's local storage start with.
pub struct Marks(String);

impl Marks {
    pub fn in_folder(folder: &Path) -> Self {
        Self(format!("chalkmesh{}/", folder.display()))
    }

    pub fn all(&self) -> Vec<u64> {
        host::marks().iter().filter_map(|key| key.strip_prefix(&self.0)?.parse().ok()).collect()
    }

    pub fn add(&self, mark: u64) {
        host::mark(&format!("{}{mark}", self.0), true);
    }

    pub fn remove(&self, mark: u64) {
        host::mark(&format!("{}{mark}", self.0), false);
    }
}
