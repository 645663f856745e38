//! Text in which a header counts the records, and each record is a line, as in OFF and PLY.

use super::cursor::Cursor;
use super::draft::{self, Draft, index_from};
use super::report::{Defect, Reading};
use crate::platform::parallel::*;
use crate::words::{counted, grouped};

pub struct Records<'a> {
    /// Each with the number of its first record.
    blocks: Vec<(usize, Cursor<'a>)>,
    pub count: usize,
}

impl<'a> Records<'a> {
    pub fn of(body: Cursor<'a>) -> Self {
        let blocks = body.blocks(|_| true);
        let count_records = |mut block: Cursor| {
            std::iter::from_fn(|| block.seek_word().then(|| block.take_line())).count()
        };
        let counts: Vec<_> = blocks.par_iter().copied().map(count_records).collect();
        let mut count = 0;
        let numbered = blocks.into_iter().zip(counts).map(|(block, records)| {
            count += records;
            (count - records, block)
        });
        Self { blocks: numbered.collect(), count }
    }

    /// Parses the records that the header `promised`, each by its number.
    pub fn parse(
        self,
        promised: usize,
        reading: &mut Reading,
        parse: impl Fn(usize, &mut Cursor, &mut Draft) -> Result<(), Defect> + Sync,
    ) -> Result<Vec<Draft>, Defect> {
        if self.count < promised {
            let cause = format!(
                "the file ends early, after {} where its header counts {}; copy it again, or correct the counts",
                counted(self.count, "line of data", "lines of data"),
                grouped(promised)
            );
            return Err(Defect::on(self.line_of(self.count.saturating_sub(1)), cause));
        }
        if self.count > promised {
            let extra = counted(self.count - promised, "line is", "lines are");
            let cause =
                format!("{extra} left out, past those that the header counts; check its counts");
            reading.warn(Defect::on(self.line_of(promised), cause));
        }
        draft::parse_blocks(reading, self.blocks, |(mut record, mut text)| {
            let mut draft = Draft::default();
            while record < promised && text.seek_word() {
                parse(record, &mut text, &mut draft)?;
                text.take_line();
                record += 1;
            }
            Ok(draft)
        })
    }

    fn line_of(&self, record: usize) -> Option<u32> {
        let &(first, mut text) = self.blocks.iter().rfind(|(first, _)| *first <= record)?;
        for _ in first..record {
            text.seek_word();
            text.take_line();
        }
        text.seek_word();
        Some(text.line)
    }
}

/// A count or an index.
#[inline]
pub fn whole(number: f64, line: Option<u32>) -> Result<u32, Defect> {
    index_from(number).ok_or_else(|| {
        let cause = format!("{number:?} is not a whole number; expected a count or an index, so check the header's counts");
        Defect::on(line, cause)
    })
}
