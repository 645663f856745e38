//! What a rim that is out of place shows, and the words for it.

use glam::DVec3;

use crate::check::compare::axes::axis_name;
use crate::check::compare::tuple;
use crate::check::places::number;

/// How a rim lies beside the place where it should be.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    /// By this angle, about this axis.
    ColumnShort(f64, DVec3),
    /// Of a rim of the reference.
    RowShort,
    /// It is one step from another rim of its own, as on a torus that does not close.
    RowLeftOut,
    /// Of this pole, and whether that is by one step.
    PoleMissed(DVec3, bool),
    RowLong,
}

pub fn place_of(pole: DVec3) -> String {
    tuple(&pole.to_array().map(|it| if it.abs() < 1e-6 { 0.0 } else { it }))
}

/// `line` is what a row is called.
pub fn in_words(signs: &[Sign], line: &str) -> String {
    const STEPS: &str = "n rows of vertices have n - 1 steps between them";
    let poles = signs.iter().filter(|sign| matches!(sign, Sign::PoleMissed(..))).count();
    let sentences = |&sign: &Sign| match sign {
        Sign::ColumnShort(step, axis) => format!(
            "There is one column too few: the surface stops one step of {}° short of a full turn \
             about {}. Divide the turn by one fewer, or add the last column of cells, which ends \
             where the first begins: n columns of cells need n + 1 of vertices.",
            number((10.0 * step.to_degrees()).round() / 10.0),
            axis_name(axis.max_position()).to_uppercase(),
        ),
        Sign::PoleMissed(..) if poles > 1 => {
            "No triangle reaches either pole. Put a vertex at each, and join it to the nearest row."
                .to_owned()
        }
        Sign::PoleMissed(pole, is_by_one) => format!(
            "{} triangle reaches the pole {}. Add the row that ends there: {STEPS}.",
            if is_by_one { "There is one row too few: no" } else { "No" },
            place_of(pole)
        ),
        Sign::RowShort => format!(
            "There is one {line} too few: the surface stops one step short of where the reference \
             ends. Divide by n - 1 and not by n, or run that loop one step further: {STEPS}."
        ),
        Sign::RowLeftOut => {
            "There is one row too few: a band one step wide is open all the way round. \
                             Add the row of cells that joins its two rims."
                .to_owned()
        }
        Sign::RowLong => format!(
            "There is one {line} too many: the surface goes one step past the reference's edge. \
             End that loop one step sooner."
        ),
    };
    let mut all: Vec<_> = signs.iter().map(sentences).collect();
    all.dedup();
    all.join(" ")
}
