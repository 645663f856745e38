//! The answers in a link, which may stand anywhere in a mail or in a course site's page.

use super::address::on_one_line;
use super::{ANSWERS, Error, pack};
use crate::document::file;
use crate::document::lesson::HandIn;
use crate::platform::disk;

/// Of the links in one text.
const MOST_TRIED: usize = 8;

/// Those of the first link that has any, and that link. Nothing else in it is read or unpacked.
pub fn answers_in(text: &str) -> Option<Result<(HandIn, String), Error>> {
    // Every pack starts with its version and the first letter of a zlib stream.
    const START: &str = "v1.e";
    let line = text.contains(START).then(|| on_one_line(text))?;
    let is_of_pack = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let starts = line.match_indices(START).map(|(start, _)| start);
    let starts =
        starts.filter(|&at| at == 0 || ["#", "%23"].iter().any(|it| line[..at].ends_with(it)));
    let mut failure = None;
    for start in starts.take(MOST_TRIED) {
        let (version, rest) = pack::parts(&line[start..])?;
        let data = rest.split(|letter| !is_of_pack(letter)).next()?;
        match pack::read(version, data).and_then(|pack| answers_of(&pack).transpose()) {
            Ok(Some(hand_in)) => return Some(Ok((hand_in, format!("#v{version}.{data}")))),
            Ok(None) => {}
            Err(error) => failure = failure.or(Some(Err(error))),
        }
    }
    failure
}

pub(super) fn answers_of(pack: &pack::Pack) -> Option<Result<HandIn, Error>> {
    let parsed = file::hand_in::parse(&disk::decode(pack.get(ANSWERS)?));
    Some(parsed.map(|(hand_in, _)| hand_in).map_err(Error::Mistake))
}
