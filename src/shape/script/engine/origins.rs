//! Finds the line that put each element into an array, and when it did.

use rquickjs::{Array, Value};

use super::super::job::{Cause, List};
use super::instrument::{Site, Write, item_lines};
use super::lists::{Origin, Reader};
use super::tokens::Tokens;
use super::{Host, Stop};

/// Arrays that are tried as the one that another was copied from.
const MOST_SOURCES: usize = 12;

/// The writes that the code made, in their order.
pub struct History<'a, 'js> {
    /// The array, the site, and what the site's [`Write`] says.
    writes: Vec<(Value<'js>, u32, u32)>,
    /// For each site, the last of its writes.
    last_writes: Vec<Option<usize>>,
    /// For each site, the turn of the first write there or further down the code.
    first_turns: Vec<u32>,
    sites: &'a [Site],
    tokens: &'a Tokens<'a>,
}

impl<'a, 'js> History<'a, 'js> {
    pub fn read(
        log: &Array<'js>,
        sites: &'a [Site],
        tokens: &'a Tokens,
        host: &Host,
    ) -> Result<Self, Stop> {
        let (mut writes, mut last_writes) = (Vec::new(), vec![None; sites.len()]);
        for start in (0..log.len()).step_by(3) {
            if start % 1024 == 0 && host.is_overdue() {
                return Err(Stop::Found(Cause::Overdue.at(None)));
            }
            let (site, number): (f64, f64) = (log.get(start + 1)?, log.get(start + 2)?);
            let is_index = f64::from(number as u32) == number;
            if let Some(last) = last_writes.get_mut(site as usize).filter(|_| is_index) {
                *last = Some(writes.len());
                writes.push((log.get(start)?, site as u32, number as u32));
            }
        }
        let mut first_turns = vec![writes.len() as u32; sites.len() + 1];
        for (turn, &(_, site, _)) in writes.iter().enumerate().rev() {
            first_turns[site as usize] = turn as u32;
        }
        (0..sites.len())
            .rev()
            .for_each(|it| first_turns[it] = first_turns[it].min(first_turns[it + 1]));
        Ok(Self { writes, last_writes, first_turns, sites, tokens })
    }

    /// `outputs` are all the arrays that make the mesh.
    pub fn list(
        &self,
        name: &str,
        array: &Value<'js>,
        outputs: &[Value<'js>],
        reader: &Reader<'_, 'js>,
    ) -> Result<List, Stop> {
        let mut list = self.as_written(name, array, reader)?;
        let last_writes = self.last_writes.iter().zip(self.sites);
        let mut others = last_writes
            .filter_map(|(last, site)| Some((&self.writes[(*last)?].0, site)))
            .filter(|(other, _)| !outputs.contains(other));
        if list.numbers.is_empty() {
            let is_alike = |site: &Site| {
                let other = site.array.rsplit('.').next().unwrap_or_default().to_lowercase();
                let starts: &[&str] = match name {
                    "positions" => &["pos", "vert", "point"],
                    "normals" => &["normal"],
                    "uvs" => &["uv", "texcoord", "texturecoord"],
                    "colors" => &["color", "colour"],
                    _ => &["indices", "index"],
                };
                starts.iter().any(|start| other.starts_with(start))
            };
            let alike = others.find(|(_, site)| is_alike(site));
            list.stand_in = alike.map(|(_, site)| (site.line, site.array.clone()));
        } else if self.writes.iter().all(|(written, ..)| written != array) {
            // As in `positions = new Float32Array(vertices)`.
            let is_same = |source: &List| {
                let bits = |number: &f64| (*number as f32).to_bits();
                source.numbers.iter().map(bits).eq(list.numbers.iter().map(bits))
            };
            let mut sources: Vec<_> = others.map(|(other, _)| other).collect();
            sources.dedup();
            let read = |other: &&Value<'js>| self.as_written(name, other, reader).ok();
            if let Some(source) = sources.iter().take(MOST_SOURCES).filter_map(read).find(is_same) {
                (list.lines, list.turns) = (source.lines, source.turns);
            }
        }
        Ok(list)
    }

    fn as_written(
        &self,
        name: &str,
        array: &Value<'js>,
        reader: &Reader<'_, 'js>,
    ) -> Result<List, Stop> {
        let mention = self.tokens.all.iter().find(|token| token.text == name);
        let line = assignment(self.tokens, name).or(mention.map(|token| token.line));
        let (Some(object), Some(length)) = (array.as_object(), reader.length_of(array)?) else {
            if array.is_undefined() || array.is_null() {
                return Ok(List::default());
            }
            return Err(Stop::Found(reader.misfit(name, array.clone(), true)?.at(line)));
        };
        if length > reader.longest {
            return Err(Stop::Found(Cause::Length.at(line)));
        }
        // What no write accounts for was there before the writes further down.
        let unwritten =
            |line| (line, self.first_turns[self.sites.partition_point(|it| it.line < line)]);
        let mut origins = vec![unwritten(line.unwrap_or(1)); length];
        for (origin, line) in origins.iter_mut().zip(literal(self.tokens, name, length)) {
            *origin = unwritten(line);
        }
        self.replay(array, &mut origins);
        reader.read(name, object, &origins)
    }

    fn replay(&self, array: &Value<'js>, origins: &mut [Origin]) {
        let mut length = 0;
        let own = (0..).zip(&self.writes).filter(|(_, (written, ..))| written == array);
        for (turn, &(_, site, number)) in own {
            let (Site { line, kind, .. }, number) = (&self.sites[site as usize], number as usize);
            let (places, lines) = match kind {
                Write::Push(Some(lines)) => {
                    (number.saturating_sub(lines.len())..number, &lines[..])
                }
                Write::Push(None) => (length..number, &[][..]),
                Write::Element => (number..number.saturating_add(1), &[][..]),
            };
            length = length.max(places.end);
            let written = origins.iter_mut().take(places.end).skip(places.start);
            for (place, origin) in written.enumerate() {
                *origin = (*lines.get(place).unwrap_or(line), turn);
            }
        }
    }
}

fn assignments(tokens: &Tokens, name: &str) -> impl DoubleEndedIterator<Item = usize> {
    (0..tokens.all.len()).filter(move |&it| tokens.text(it) == name && tokens.text(it + 1) == "=")
}

/// The last line that gives a name a value.
pub fn assignment(tokens: &Tokens, name: &str) -> Option<u32> {
    assignments(tokens, name).next_back().map(|place| tokens.all[place].line)
}

/// The line of each element, where the array is written out: `a = [` or `a = new Float32Array([`.
fn literal(tokens: &Tokens, name: &str, length: usize) -> Vec<u32> {
    let lines = assignments(tokens, name).next_back().and_then(|place| {
        let open = place + if tokens.text(place + 2) == "new" { 5 } else { 2 };
        let is_whole = tokens.text(open) == "[" && tokens.text(tokens.all[open].partner + 1) != ".";
        item_lines(tokens, is_whole.then_some(open)?)
    });
    lines.filter(|lines| lines.len() <= length).unwrap_or_default()
}
