//! Reads a loop's colours, which run to 1 or to 255.

use super::job::List;
use super::wording::Remark;

/// Bytes that all stay under this would be black, so such numbers are shares that went too far.
const LEAST_BYTE: f64 = 16.0;
/// Of the range. It allows for rounding, and for 256 in place of 255.
const SLACK: f64 = 0.01;

pub struct Colors {
    /// From 0 to 1.
    pub shares: Vec<f64>,
    /// How many vertices had a channel that was out of range.
    pub clamped: usize,
    pub warning: Option<Remark>,
}

impl Colors {
    pub fn of(list: &List, width: usize) -> Self {
        // Alpha has its own range, as in CSS.
        let kind = |place: usize| usize::from(place % width == 3);
        let mut tops = [1.0; 2];
        for (place, number) in list.numbers.iter().enumerate() {
            if (LEAST_BYTE..f64::INFINITY).contains(number) {
                tops[kind(place)] = 255.0;
            }
        }
        let share = |place: usize| list.numbers[place] / tops[kind(place)];
        let is_stray = |&place: &usize| (share(place) - 0.5).abs() > 0.5 + SLACK;
        let places = 0..list.numbers.len();
        let warning = places.clone().find(is_stray).map(|place| {
            let (number, top) = ((list.numbers[place] * 1e3).round() / 1e3, tops[kind(place)]);
            let cure = if number < 0.0 { "shift and scale it" } else { "divide it by its largest value" };
            let cause = format!(
                "`colors` is given {number}, but a channel runs from 0 to {top}, so it is clamped; {cure} to fit"
            );
            Remark::new(list.lines[place], cause)
        });
        let has_stray = |&start: &usize| (start..start + width).any(|place| is_stray(&place));
        let clamped = places.clone().step_by(width).filter(has_stray).count();
        Self {
            shares: places.map(|place| share(place).clamp(0.0, 1.0)).collect(),
            clamped,
            warning,
        }
    }
}
