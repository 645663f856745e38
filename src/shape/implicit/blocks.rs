//! Blocks of the lattice that interval arithmetic proves to be on one side, so that their points
//! need not be tried.

use std::ops::Range;

use crate::formula::{Graph, Id, Interval, LANES};
use crate::platform::parallel::*;

/// A block's points along each axis.
pub(super) const BLOCK: [usize; 3] = [16, 8, 8];

/// The blocks along x that share some rows.
#[derive(Default)]
pub(super) struct Band {
    /// The points of each run of blocks that is wholly inside.
    pub inside: Vec<Range<usize>>,
    /// Those that must be tried. No run spans a multiple of [`LANES`].
    pub open: Vec<Range<usize>>,
}

fn extend(runs: &mut Vec<Range<usize>>, block: Range<usize>) {
    match runs.last_mut() {
        Some(last) if last.end == block.start && !block.start.is_multiple_of(LANES) => {
            last.end = block.end
        }
        _ => runs.push(block),
    }
}

/// By z, and then by y. `given` has the nodes of one axis, each with that axis and its values along
/// it; `uniforms` has the nodes of none, by [`Id`].
pub(super) fn bands(
    graph: &Graph,
    signed: Id,
    given: &[(Id, usize, &[f64])],
    uniforms: &[f64],
    points: usize,
) -> Vec<Vec<Band>> {
    let is_given = |id| (0..3).filter(|&axis| graph.uses(id).has_axis(axis)).count() < 2;
    let mut order = graph.needed_until(&[signed], is_given);
    let given = given.iter().filter(|(id, ..)| order.binary_search(id).is_ok());
    let around = |values: &[f64]| {
        let join = |all: Interval, &value: &f64| Interval::around([all.low, all.high, value]);
        values.iter().fold(Interval::around([values[0]]), join)
    };
    let mut by_block: [Vec<(Id, Vec<Interval>)>; 3] = Default::default();
    for &(id, axis, values) in given {
        by_block[axis].push((id, values.chunks(BLOCK[axis]).map(around).collect()));
    }
    order.retain(|&id| !is_given(id));
    let enter = |bounds: &mut [Interval], axis: usize, block: usize| {
        by_block[axis].iter().for_each(|(id, all)| bounds[*id] = all[block]);
    };
    let slab = |z: usize| {
        let mut bounds: Vec<_> = uniforms.iter().map(|&value| Interval::around([value])).collect();
        enter(&mut bounds, 2, z);
        let band = |y: usize| {
            let mut band = Band::default();
            enter(&mut bounds, 1, y);
            for (x, start) in (0..points).step_by(BLOCK[0]).enumerate() {
                enter(&mut bounds, 0, x);
                graph.bound(&order, &mut bounds);
                let (Interval { low, high }, block) =
                    (bounds[signed], start..points.min(start + BLOCK[0]));
                if high < 0.0 {
                    extend(&mut band.inside, block);
                } else if low <= 0.0 {
                    extend(&mut band.open, block);
                }
            }
            band
        };
        (0..points.div_ceil(BLOCK[1])).map(band).collect()
    };
    (0..points.div_ceil(BLOCK[2])).into_par_iter().map(slab).collect()
}
