//! A spline as the user wrote it, and whether its points make a net.

use std::ops::Range;

use super::net::Arrangement;
use super::{Basis, Spline, points};
use crate::keys::{Key, Setting};
use crate::shape::parametric::{Field, FieldError};
use crate::words::{counted, excerpt, grouped};

pub const MOST_POINTS: usize = 1024;
pub(super) const MOST_PATCHES: usize = 256;
/// Along one Bézier curve. Past it, the weights would leave the range of a shader's floats.
const MOST_BEZIER_POINTS: usize = 64;
const MOST_CHARACTERS: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SplineSpec {
    pub is_lathe: bool,
    pub basis: Basis,
    pub columns: usize,
    pub points: Field,
    pub patches: Field,
}

pub enum Coordinate {
    Number(f64),
    /// With the place where it starts in the list.
    Formula(Field, usize),
}

pub struct ParsedNet<'a> {
    pub spec: &'a SplineSpec,
    /// A lathe's have two coordinates.
    pub points: Vec<Vec<Coordinate>>,
    pub(super) arrangement: Arrangement,
}

impl ParsedNet<'_> {
    /// Each one's points, row by row.
    pub fn patches(&self) -> &[Vec<usize>] {
        &self.arrangement.patches
    }
}

impl Spline {
    /// `owner` is the object that its keys name.
    pub fn spec(&self, owner: Option<&str>, is_lathe: bool) -> SplineSpec {
        let field = |setting: &'static Setting, text: &str| Field {
            key: Key::of(owner, setting),
            text: text.to_owned(),
        };
        SplineSpec {
            is_lathe,
            basis: self.basis,
            columns: if is_lathe { 1 } else { self.columns as usize },
            points: field(Self::POINTS, &self.points),
            patches: field(Self::PATCHES, if is_lathe { "" } else { &self.patches }),
        }
    }
}

impl SplineSpec {
    pub(in crate::shape) fn parse(&self) -> Result<ParsedNet<'_>, FieldError> {
        let entries = limited(&self.points, MOST_POINTS, "points")?;
        let points = entries.into_iter().enumerate().map(|(number, span)| self.point(number, span));
        let points: Vec<_> = points.collect::<Result<_, _>>()?;
        let mut patches = self.listed_patches(points.len())?;
        if patches.is_empty() {
            self.check_size(points.len()).map_err(|cause| self.points.blame_whole(cause))?;
            patches.push((0..points.len()).collect());
        }
        let Self { is_lathe, basis, columns, .. } = *self;
        Ok(ParsedNet {
            spec: self,
            points,
            arrangement: Arrangement { is_lathe, basis, columns, patches },
        })
    }

    fn point(&self, number: usize, entry: Range<usize>) -> Result<Vec<Coordinate>, FieldError> {
        let Field { key, text } = &self.points;
        let spans = points::coordinates(text, entry.clone());
        let (count, form) = if self.is_lathe { (2, "radius height") } else { (3, "x y z") };
        if spans.len() != count {
            let found = counted(spans.len(), "coordinate", "coordinates");
            let cause = format!(
                "point {number}, `{}`, has {found}; write `{form}`, with `;` between points. Put commas between coordinates that are formulas",
                excerpt(&text[entry.clone()])
            );
            return Err(self.points.blame_at(entry, cause));
        }
        let is_huge = |span: &&Range<usize>| {
            let word = &text[(*span).clone()];
            points::number(word).is_none() && word.parse().is_ok_and(f64::is_finite)
        };
        if let Some(span) = spans.iter().find(is_huge) {
            let cause = "a coordinate must be between -3e38 and 3e38";
            return Err(self.points.blame_at(span.clone(), cause.to_owned()));
        }
        let coordinate = |span: Range<usize>| match points::number(&text[span.clone()]) {
            Some(number) => Coordinate::Number(number),
            None => {
                let text = text[span.clone()].to_owned();
                Coordinate::Formula(Field { key: key.clone(), text }, span.start)
            }
        };
        Ok(spans.into_iter().map(coordinate).collect())
    }

    /// Whether this many points make one patch, or one profile.
    fn check_size(&self, count: usize) -> Result<(), String> {
        let (columns, rows) = (self.columns, count / self.columns);
        let (points, basis) = (counted(count, "point", "points"), self.basis);
        let least = basis.least_points();
        if self.is_lathe && count < 2 {
            Err(format!("a profile needs at least 2 points, and this has {count}"))
        } else if !count.is_multiple_of(columns) {
            Err(format!(
                "{points} cannot fill rows of {columns}; add or remove points, or change spline.columns"
            ))
        } else if !self.is_lathe && rows.min(columns) < least {
            Err(format!(
                "a {basis} patch needs at least {least} × {least} points, and this has {points}, as {rows} × {columns}"
            ))
        } else if basis == Basis::Bezier && rows.max(columns) > MOST_BEZIER_POINTS {
            Err(format!(
                "a Bézier curve of {} points is past the limit of {MOST_BEZIER_POINTS}; use another spline.basis",
                rows.max(columns)
            ))
        } else {
            Ok(())
        }
    }

    fn listed_patches(&self, point_count: usize) -> Result<Vec<Vec<usize>>, FieldError> {
        let (field, mut patches) = (&self.patches, Vec::<Vec<usize>>::new());
        for entry in limited(field, MOST_PATCHES, "patches")? {
            let number = |span: Range<usize>| {
                let word = &field.text[span.clone()];
                word.parse().ok().filter(|&number| number < point_count).ok_or_else(|| {
                    let (word, all) = (excerpt(word), counted(point_count, "point", "points"));
                    field.blame_at(span, format!("`{word}` is none of the {all}, counted from 0"))
                })
            };
            let spans = points::coordinates(&field.text, entry.clone());
            let patch: Vec<_> = spans.into_iter().map(number).collect::<Result<_, _>>()?;
            let (count, first) = (patch.len(), patches.first().map_or(patch.len(), Vec::len));
            let is_fit = if self.basis != Basis::Bezier {
                Err("only Bézier patches can be listed; set spline.basis=bezier".to_owned())
            } else if count != first {
                Err(format!("patch {} has {count} points, and the first {first}", patches.len()))
            } else {
                self.check_size(count)
            };
            is_fit.map_err(|cause| field.blame_at(entry, cause))?;
            patches.push(patch);
        }
        Ok(patches)
    }
}

fn limited(field: &Field, most: usize, things: &str) -> Result<Vec<Range<usize>>, FieldError> {
    let refusal = |most, things| {
        let cause = format!("this list is past the limit of {} {things}", grouped(most));
        Err(field.blame_at(0..0, cause))
    };
    let entries: Vec<_> = points::entries(&field.text).take(most + 1).collect();
    match entries.len() {
        count if count > most => refusal(most, things),
        _ if field.text.len() > MOST_CHARACTERS => refusal(MOST_CHARACTERS, "characters"),
        _ => Ok(entries),
    }
}
