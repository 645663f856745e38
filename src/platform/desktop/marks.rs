//! Numbers that outlast a crash or a hang, each as an empty file.

use std::fs;
use std::path::{Path, PathBuf};

pub struct Marks(PathBuf);

impl Marks {
    pub fn in_folder(folder: &Path) -> Self {
        Self(folder.to_owned())
    }

    pub fn all(&self) -> Vec<u64> {
        super::storage::list(&self.0).filter_map(|name| name.to_str()?.parse().ok()).collect()
    }

    /// Where nothing can be written there are no drafts to reopen either.
    pub fn add(&self, mark: u64) {
        fs::create_dir_all(&self.0).and_then(|()| fs::write(self.0.join(mark.to_string()), "")).ok();
    }

    pub fn remove(&self, mark: u64) {
        fs::remove_file(self.0.join(mark.to_string())).ok();
    }
}
