//! Reads an array of the code's as numbers.

use rquickjs::{Function, Object, Value};

use super::super::job::{Cause, List};
use super::{Host, Stop};

/// The properties of an object that is a vector, a UV or a colour.
const COMPONENTS: [&[&str]; 4] =
    [&["x", "y", "z"], &["u", "v"], &["s", "t"], &["r", "g", "b", "a"]];
/// Rows of cells of triangles of points. An array that holds itself goes deeper.
const DEEPEST: usize = 4;

/// A line, and a turn.
pub type Origin = (u32, u32);

pub struct Reader<'a, 'js> {
    pub host: &'a Host,
    pub describe: Function<'js>,
    pub longest: usize,
}

impl<'js> Reader<'_, 'js> {
    /// `None` for what is no array, typed or not.
    pub fn length_of(&self, value: &Value<'js>) -> Result<Option<usize>, Stop> {
        let Some(object) = value.as_object() else { return Ok(None) };
        if !value.is_array() && !object.contains_key("BYTES_PER_ELEMENT")? {
            return Ok(None);
        }
        Ok(object.get::<_, Value>("length")?.as_number().map(|length| length as usize))
    }

    /// `origins` has one for each of the array's own elements.
    pub fn read(&self, name: &str, array: &Object<'js>, origins: &[Origin]) -> Result<List, Stop> {
        let mut list = List::default();
        for (place, &(line, turn)) in origins.iter().enumerate() {
            match self.add(element(array, place)?, &mut list, 0) {
                Err(Stop::Found(mut failure)) => {
                    if let Cause::NotNumbers { list, .. } = &mut failure.cause {
                        *list = name.to_owned();
                    }
                    return Err(Stop::Found(failure.cause.at(line)));
                }
                other => other?,
            }
            list.lines.resize(list.numbers.len(), line);
            list.turns.resize(list.numbers.len(), turn);
        }
        Ok(list)
    }

    pub fn misfit(&self, name: &str, value: Value<'js>, is_whole: bool) -> Result<Cause, Stop> {
        let what = self.describe.call((value,))?;
        Ok(Cause::NotNumbers { list: name.to_owned(), what, is_whole })
    }

    fn add(&self, value: Value<'js>, list: &mut List, depth: usize) -> Result<(), Stop> {
        let (start, groups) = (list.numbers.len(), list.groups.len());
        let number = value.as_number();
        if start >= self.longest {
            return Err(Stop::Found(Cause::Length.at(None)));
        } else if (number.is_none() || start % 1024 == 0) && self.host.is_overdue() {
            return Err(Stop::Found(Cause::Overdue.at(None)));
        }
        // `toFixed` gives text, which a typed array would take too.
        let in_text = || value.as_string()?.to_string().ok()?.trim().parse().ok();
        if let Some(number) =
            number.or_else(|| value.is_undefined().then_some(f64::NAN).or_else(in_text))
        {
            list.numbers.push(number);
            return Ok(());
        }
        if let Some(object) = value.as_object().filter(|_| depth < DEEPEST) {
            if let Some(length) = self.length_of(&value)? {
                for place in 0..length {
                    self.add(element(object, place)?, list, depth + 1)?;
                }
                if length == 0 {
                    return Ok(());
                }
            } else {
                let has = |name: &&&str| object.contains_key(**name).unwrap_or(false);
                let names = COMPONENTS.iter().find(|names| names[..2].iter().all(|it| has(&it)));
                for name in names.iter().flat_map(|names| names.iter().take_while(has)) {
                    self.add(object.get(*name)?, list, DEEPEST)?;
                }
            }
        }
        if list.numbers.len() == start {
            return Err(Stop::Found(self.misfit("", value, false)?.at(None)));
        } else if list.groups.len() == groups {
            list.groups.push([start as u32, (list.numbers.len() - start) as u32]);
        }
        Ok(())
    }
}

fn element<'js>(array: &Object<'js>, place: usize) -> rquickjs::Result<Value<'js>> {
    array.as_array().map_or_else(|| array.get(place as u32), |array| array.get(place))
}
