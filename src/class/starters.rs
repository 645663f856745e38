//! Finds the meshes that came with the assignment by their contents, where their paths do not tell.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Student;
use super::files::{self, Entry};
use super::origin::Origin;
use crate::formats::Format;
use crate::platform::guarded;
use crate::platform::parallel::*;

/// A file that fewer students share says nothing about a class.
const FEWEST_HOLDERS: usize = 3;
/// A longer file is not compared.
const LONGEST: u64 = 32 << 20;
const MOST_COMPARED: usize = 50;

/// A starter is the same in most students' hand-ins. Right answers can be too, so most of those
/// who have it must also have a mesh that nobody else has.
pub fn mark(students: &mut [Student]) {
    if 4 * students.par_iter().filter(|it| guarded(|| has_several(it)).unwrap_or(false)).count()
        <= students.len()
    {
        return;
    }
    let read = |student: &Student| guarded(|| digests(student)).unwrap_or_default();
    let meshes: Vec<_> = students.par_iter().map(read).collect();
    let distinct = |own: &[(String, u64)]| BTreeSet::from_iter(own.iter().map(|it| it.1));
    let mut holders = HashMap::<u64, usize>::new();
    for digest in meshes.iter().flat_map(|own| distinct(own)) {
        *holders.entry(digest).or_default() += 1;
    }
    let least = FEWEST_HOLDERS.max(students.len() / 2 + 1);
    let is_common = |digest: &u64| holders[digest] >= least;
    let mut beside_another = HashMap::<u64, usize>::new();
    let sets = meshes.iter().map(|own| distinct(own));
    let has_their_own = |own: &BTreeSet<u64>| own.iter().any(|digest| holders[digest] == 1);
    for digest in sets.filter(has_their_own).flatten().filter(is_common) {
        *beside_another.entry(digest).or_default() += 1;
    }
    let is_starter =
        |digest: &u64| beside_another.get(digest).is_some_and(|it| 2 * it > holders[digest]);
    for (student, own) in students.iter_mut().zip(meshes) {
        student.starters = own.into_iter().filter(|it| is_starter(&it.1)).map(|it| it.0).collect();
    }
}

fn has_several(student: &Student) -> bool {
    let all = files::unzip(&student.files);
    all.iter().filter(|file| Format::of_path(file.path.as_ref()).is_some()).count() > 1
}

/// The path of each mesh that would be taken for their own, and a hash of its name and contents.
fn digests(student: &Student) -> Vec<(String, u64)> {
    let all = files::unzip(&student.files);
    let digest = |file: &Entry| {
        let origin = Some(Origin::of(file, &all)).filter(|&origin| origin <= Origin::Built)?;
        file.stored.length().ok().filter(|&length| length <= LONGEST)?;
        let mut bytes = file.stored.read_start(usize::MAX).ok()?;
        // Git changes the ends of lines on Windows.
        bytes.retain(|&byte| byte != b'\r');
        let mut hasher = DefaultHasher::new();
        (origin as u8, file.path.rsplit('/').next(), bytes).hash(&mut hasher);
        Some((file.path.clone(), hasher.finish()))
    };
    all.iter().filter(|file| file.is_mesh()).take(MOST_COMPARED).filter_map(digest).collect()
}
