//! Finds the students in a download. Only its top level decides who they are, so nothing inside
//! one student's folder can add, hide or rename another.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::download_names::Upload;
use super::files::{self, Entry};
use super::gradescope::{self, METADATA};
use super::origin::is_part_of_a_project;
use super::starters;
use crate::order::Order;
use crate::platform::unicode::nfc;
use crate::platform::{Stored, disk};

/// Folders and zip files that a whole download may be wrapped in.
const MOST_WRAPPERS: usize = 4;

#[derive(Clone, Default)]
pub struct Student {
    /// What their row is called, such as `leeann_123`.
    pub label: String,
    pub name: String,
    pub id: String,
    pub is_late: bool,
    /// All that is known of them is a mesh file that lies in the download.
    pub is_loose: bool,
    /// By the names that the student gave them. Zip files are not yet opened.
    pub files: Arc<[Entry]>,
    /// Uploads that a later one of the same name replaces.
    pub replaced: Vec<String>,
    /// The paths of their meshes that came with the assignment, to judge by the rest of the class.
    pub starters: Vec<String>,
}

impl Student {
    pub fn called(label: &str) -> Self {
        Self { label: label.to_owned(), name: label.to_owned(), ..Self::default() }
    }
}

pub struct Class {
    pub title: String,
    /// In order of name.
    pub students: Vec<Student>,
    /// Files that are nobody's.
    pub strays: Vec<String>,
}

impl Class {
    /// One folder or zip file holds the class. Of several paths, each is a student's.
    pub fn open(paths: &[&Path]) -> Result<Self> {
        match paths {
            [path] if files::holds_files(path) => {
                let whole = disk::resolved(path);
                let title = whole.file_name().unwrap_or_default().to_string_lossy();
                Self::among(title.into_owned(), files::list(path)?, files::is_zip(path))
            }
            _ => Self::among("Class".to_owned(), files::gather(paths.iter().copied()), false),
        }
    }

    /// The same for files that have no place on the disk.
    pub fn of(entries: Vec<Entry>) -> Result<Self> {
        match sole_top(&entries).map(str::to_owned) {
            Some(top) => {
                let inner = inside(&entries, &top).with_context(|| format!("cannot read {top}"))?;
                let is_zip = files::is_zip(top.as_ref());
                Self::among(top, inner, is_zip)
            }
            None => Self::among("Class".to_owned(), entries, false),
        }
    }

    /// Whether any of the first few students has answers to a lesson's exercises.
    pub fn has_hand_ins(&self) -> bool {
        let has_one =
            |student: &Student| files::unzip(&student.files).iter().any(Entry::is_hand_in);
        self.students.iter().take(10).any(has_one)
    }

    fn among(title: String, entries: Vec<Entry>, is_zip: bool) -> Result<Self> {
        let mut entries = unwrapped(&entries, is_zip, MOST_WRAPPERS).unwrap_or(entries);
        let metadata = entries.iter().position(|entry| entry.path == METADATA);
        let metadata = metadata.map(|place| entries.remove(place).stored.read_start(256 << 20));
        let metadata = metadata.transpose().with_context(|| format!("cannot read {METADATA}"))?;
        let (mut students, strays) = students_among(entries);
        starters::mark(&mut students);
        if let Some(metadata) = metadata {
            students = as_listed(students, gradescope::submitters(&metadata));
        }
        ensure!(
            !students.is_empty(),
            "{title}: there is no student in it; each needs a folder, a zip file, a mesh file or a name such as leeann_123_456_ball.obj"
        );
        students.order_by_key(|student| student.label.to_lowercase());
        Ok(Self { title, students, strays })
    }
}

/// The class, if it is wrapped in up to this many lone folders or zip files.
fn unwrapped(entries: &[Entry], is_in_a_zip: bool, most: usize) -> Option<Vec<Entry>> {
    let top = sole_top(entries).filter(|top| most > 0 && Upload::of(top).is_none())?;
    let inner = inside(entries, top).ok()?;
    if is_a_class(&inner, is_in_a_zip) {
        return Some(inner);
    }
    unwrapped(&inner, files::is_zip(top.as_ref()), most - 1)
}

/// The one folder or zip file that holds everything, but for notes that lie beside it.
fn sole_top(entries: &[Entry]) -> Option<&str> {
    let holds = |entry: &Entry| entry.path.contains('/') || entry.is_folder() || entry.is_zip();
    let top = entries.iter().find(|entry| holds(entry))?.split().0;
    let is_note = |it: &Entry| {
        !holds(it) && it.path != METADATA && Upload::of(&it.path).is_none() && !it.is_work()
    };
    entries.iter().all(|entry| entry.split().0 == top || is_note(entry)).then_some(top)
}

fn inside(entries: &[Entry], top: &str) -> std::io::Result<Vec<Entry>> {
    if let Some(zip) = entries.iter().find(|entry| entry.path == top && entry.is_zip()) {
        return Ok(files::entries_of("", zip.stored.unzip()?));
    }
    let below = entries.iter().filter(|entry| entry.split().0 == top);
    Ok(below.filter_map(|entry| Entry::new(entry.split().1, entry.stored.clone())).collect())
}

/// Whether what a lone folder holds is a class, and not one student's work. Zipping a class's
/// folder puts it in a lone one, so less evidence will do in a zip file.
fn is_a_class(entries: &[Entry], is_in_a_zip: bool) -> bool {
    let tops: BTreeSet<_> = entries.iter().map(|entry| entry.split().0).collect();
    let holders =
        entries.iter().filter(|it| it.path.contains('/') || it.is_folder() || it.is_zip());
    let holders: BTreeSet<_> = holders.map(|entry| entry.split().0).collect();
    let is_named = tops.iter().any(|top| *top == METADATA || Upload::of(top).is_some());
    let is_project = 2 * holders.iter().filter(|name| is_part_of_a_project(name)).count()
        >= holders.len().max(1);
    let are_all_meshes = || tops.len() > 1 && entries.iter().all(Entry::is_work);
    is_named || !is_project && (holders.len() > 1 || is_in_a_zip && are_all_meshes())
}

/// Whether one student's files are named as a course site names those of several.
pub(super) fn is_a_download(files: &[Entry]) -> bool {
    let names = || files.iter().flat_map(|file| file.path.split('/'));
    // `sphere_32_16_smooth.obj` has no student's id.
    let uploads = names().filter_map(Upload::of).filter(|it| it.id.len() > 2);
    let students: BTreeSet<_> = uploads.map(|it| it.student).collect();
    students.len() > 1 || names().any(|name| name == METADATA)
}

/// One student's part of a download.
#[derive(Default)]
struct Share {
    student: Student,
    /// Each with the first name of its upload, and how late that came among those of that name.
    files: Vec<(Entry, String, (u64, u32))>,
    /// It has a folder, a zip file or an upload.
    is_certain: bool,
}

/// `hw_1_2027_ann.obj` and `hw_1_2027_bob.obj` only look like uploads: the whole class has one name,
/// and different files have one upload's number.
fn share_a_prefix(entries: &[Entry]) -> bool {
    let uploads = || entries.iter().filter_map(|entry| Some((Upload::of(entry.split().0)?, entry)));
    let is_work = |entry: &Entry| entry.path.contains('/') || entry.is_zip() || entry.is_work();
    let mut stems = BTreeMap::<_, BTreeSet<_>>::new();
    let names: BTreeSet<_> = uploads().map(|(it, _)| it.student).collect();
    for (it, _) in
        uploads().filter(|(it, entry)| names.len() == 1 && it.number > 0 && is_work(entry))
    {
        stems.entry((it.id, it.number)).or_default().insert(it.own_name.split('.').next());
    }
    stems.values().any(|stems| stems.len() > 1)
}

fn students_among(entries: Vec<Entry>) -> (Vec<Student>, Vec<String>) {
    let (mut shares, are_uploads) = (BTreeMap::<String, Share>::new(), !share_a_prefix(&entries));
    for entry in &entries {
        let (top, rest) = entry.split();
        let (upload, is_folder) =
            (Upload::of(top).filter(|_| are_uploads), !rest.is_empty() || entry.is_folder());
        let label = match &upload {
            Some(upload) if upload.student.is_empty() => upload.id.to_owned(),
            Some(upload) => format!("{}_{}", upload.student, upload.id),
            None if is_folder || entry.is_closed() && !entry.is_zip() => top.to_owned(),
            None => top.rsplit_once('.').map_or(top, |(stem, _)| stem).to_owned(),
        };
        let new = || Share { student: Student::called(&label), ..Share::default() };
        let share = shares.entry(label.clone()).or_insert_with(new);
        let is_link = matches!(entry.stored, Stored::Link(_)) && !top.contains('.');
        let is_archive = entry.is_zip() || entry.is_other_archive() || entry.is_closed();
        share.is_certain |= upload.is_some() || is_folder || is_archive || is_link;
        let Some(upload) = upload else {
            let own = Entry::new(if is_folder { rest } else { top }, entry.stored.clone());
            share.files.extend(own.map(|own| (own, String::new(), (0, 0))));
            continue;
        };
        if !upload.student.is_empty() {
            share.student.name.clone_from(&upload.student);
        }
        upload.id.clone_into(&mut share.student.id);
        share.student.is_late |= upload.is_late;
        let (first_name, count) = upload.first_name();
        if let Some(mut own) =
            Entry::new(&format!("{}/{rest}", upload.own_name), entry.stored.clone())
        {
            if !is_folder {
                // Without the student's name, which a pattern such as `*ball*` might match.
                own.aliases = vec![first_name.clone(), top[upload.student.len()..].to_owned()];
            }
            share.files.push((own, first_name, (upload.number, count)));
        }
    }
    let (mut students, mut strays) = (Vec::new(), Vec::new());
    for share in shares.into_values() {
        if share.is_certain || share.files.iter().any(|(file, ..)| file.is_work() || file.is_loop())
        {
            students.push(share.finish());
        } else {
            strays.extend(share.files.into_iter().map(|(file, ..)| file.path));
        }
    }
    (students, strays)
}

impl Share {
    /// Keeps the latest upload of each name.
    fn finish(mut self) -> Student {
        // With no `part.obj` before it, `part-2.obj` is no second try.
        let own_name = |file: &Entry| file.split().0.to_owned();
        let names: BTreeSet<_> = self.files.iter().map(|(file, ..)| own_name(file)).collect();
        for (file, first_name, (_, count)) in &mut self.files {
            if *count > 0 && !names.contains(&nfc(first_name)) {
                *first_name = own_name(file);
            }
        }
        let mut latest = BTreeMap::new();
        for (_, first_name, turn) in &self.files {
            let known = latest.entry(first_name.clone()).or_insert(*turn);
            *known = *turn.max(known);
        }
        let (mut files, mut replaced) = (Vec::new(), Vec::new());
        for (file, first_name, turn) in self.files {
            match latest[&first_name] == turn {
                true => files.push(file),
                false => replaced.push(own_name(&file)),
            }
        }
        replaced.dedup();
        Student { files: files.into(), replaced, is_loose: !self.is_certain, ..self.student }
    }
}

/// Each member of a group gets a row, and so does someone whose folder is not there.
fn as_listed(found: Vec<Student>, submitters: Vec<gradescope::Submitter>) -> Vec<Student> {
    let found: BTreeMap<_, _> = found.into_iter().map(|it| (it.label.clone(), it)).collect();
    let (mut students, mut listed) = (Vec::new(), BTreeSet::new());
    for gradescope::Submitter { submission, name, id } in submitters {
        let stem = submission.rsplit_once('.').map_or(&*submission, |(stem, _)| stem);
        let files = found.get(stem).cloned().unwrap_or_default();
        let label = format!("{name} ({stem})").trim_start().to_owned();
        listed.insert(stem.to_owned());
        students.push(Student { label, name, id, is_loose: false, ..files });
    }
    students.extend(found.into_values().filter(|student| !listed.contains(&student.label)));
    students
}
