//! Fits the reference to a mesh in whatever an assignment leaves free.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};
use once_cell::race::OnceBox;

use super::axes::signed_permutations;
use super::caps::without_caps;
use super::difference::Difference;
use super::extent::Extent;
use super::placing::{self, Placing};
use super::proportions::{Family, Lengths, Proportions};
use super::surface::Surface;
use super::symmetry::round_axes;
use super::trial::Trial;
use super::{DEFAULT_TOLERANCE, tuple};
use crate::check::Freedom;
use crate::mesh::{Analysis, Mesh};
use crate::order::Order;
use crate::platform::effort;

/// How many of the closest fits are measured in full.
const MOST_FITS: usize = 4;

/// A surface as it is compared: where caps are free, without them.
#[derive(Clone)]
struct Side {
    whole: Arc<Surface>,
    compared: Arc<Surface>,
    /// How many were taken off.
    caps: usize,
    extent: Extent,
}

impl Side {
    fn new(whole: Arc<Surface>, axis: DVec3, is_bare: bool) -> Self {
        let bare = is_bare.then(|| without_caps(&whole, axis)).flatten();
        let (compared, caps) = bare.map_or((whole.clone(), 0), |(bare, caps)| (bare.into(), caps));
        Self { extent: Extent::of(&compared, axis), whole, compared, caps }
    }
}

/// A reference, with all that is worked out once for a whole class.
pub struct Target {
    /// As it is, and without its caps.
    sides: [Side; 2],
    axis: DVec3,
    is_round: bool,
    lengths: OnceBox<Lengths>,
}

impl Target {
    /// `None` if it has no triangles.
    pub fn new(analysis: &Analysis) -> Option<Self> {
        let whole = Arc::new(Surface::rounded(analysis)?);
        let round_axis = round_axes(&whole).first().copied();
        let (axis, is_round) = (round_axis.unwrap_or(DVec3::Y), round_axis.is_some());
        // The top and the bottom of a cube are no caps.
        let sides = [false, is_round].map(|is_bare| Side::new(whole.clone(), axis, is_bare));
        Some(Self { sides, axis, is_round, lengths: OnceBox::new() })
    }

    fn has_ends(&self) -> bool {
        self.is_round && self.sides[1].compared.analysis.statistics.boundary_edges > 0
    }
}

/// The mesh and the reference, as they are to be compared.
pub struct Fit {
    mine: Side,
    reference: Side,
    pub proportions: Proportions,
    placing: Placing,
}

impl Fit {
    pub fn is_changed(&self) -> bool {
        !self.proportions.changes.is_empty() || self.placing.affine() != DAffine3::IDENTITY
    }

    pub fn whole_reference(&self) -> Mesh {
        self.reference.whole.analysis.mesh.transformed(self.placing.affine().into())
    }

    pub fn trial(&self, tolerance: Option<f64>) -> Trial {
        let (reference, change) = (&self.reference.compared, self.placing.affine());
        let place =
            || Surface::new(&Analysis::of(&reference.analysis.mesh.transformed(change.into())));
        let placed = (change != DAffine3::IDENTITY).then(place).flatten();
        Trial::new(
            self.mine.compared.clone(),
            placed.map_or(reference.clone(), Arc::new),
            tolerance,
        )
    }
}

pub struct Fitter<'a> {
    mine: Arc<Surface>,
    target: &'a Target,
    family: &'a Family<'a>,
}

impl<'a> Fitter<'a> {
    /// `None` if the mesh has no triangles.
    pub fn new(mine: &Analysis, target: &'a Target, family: &'a Family<'a>) -> Option<Self> {
        Some(Self { mine: Surface::rounded(mine)?.into(), target, family })
    }

    /// The likely fits, the closest first. There is at least one.
    pub fn fits(&self, free: &[Freedom]) -> Vec<Fit> {
        let whole = Side::new(self.mine.clone(), self.target.axis, false);
        let (reference, placing) = (self.target.sides[0].clone(), Placing::IDENTITY);
        let as_given = Fit { mine: whole, reference, proportions: Proportions::default(), placing };
        if free.iter().all(|&freedom| freedom == Freedom::Uvs) {
            return vec![as_given];
        }
        let mut measured = self.measured_fits(free);
        measured.order_by(|a, b| a.0.total_cmp(&b.0));
        let limit = measured.first().map_or(0.0, |closest| 2.0 * closest.0 + 0.002);
        let likely = measured.into_iter().filter(|(misfit, _)| *misfit <= limit).take(MOST_FITS);
        let mut fits: Vec<_> = likely.map(|(_, fit)| fit).collect();
        // What passes with nothing free must pass with anything free.
        let is_near = || placing.misfit(&self.mine, &as_given.reference.whole, 0.02).is_some();
        if fits.is_empty() || (fits.iter().all(Fit::is_changed) && is_near()) {
            fits.push(as_given);
        }
        fits
    }

    /// The closest for each way that the reference's axis may point, and each set of proportions.
    fn measured_fits(&self, free: &[Freedom]) -> Vec<(f64, Fit)> {
        let Target { axis, is_round, .. } = *self.target;
        let (is_turned, is_bare) = (
            free.contains(&Freedom::Axis),
            free.contains(&Freedom::Caps) && self.target.has_ends(),
        );
        let lines = DVec3::AXES.into_iter().filter(|&line| is_turned || line == axis);
        let mut lines: Vec<_> =
            lines.map(|line| (line, Extent::of(&self.mine, line).chords)).collect();
        let most = lines.iter().map(|&(_, chords)| chords).max().unwrap_or(0);
        lines.retain(|&(_, chords)| !is_round || 3 * chords >= most);

        let mut fits = Vec::new();
        for (line, _) in lines {
            let mine = Side::new(self.mine.clone(), line, is_bare);
            for (proportions, reference) in self.references(mine.extent, free, is_bare) {
                for direction in [line, -line] {
                    let turns = signed_permutations().filter(|&turn| {
                        let is_allowed = is_turned || turn == DMat3::IDENTITY;
                        is_allowed && turn.determinant() > 0.0 && turn * axis == direction
                    });
                    let extents = [mine.extent, reference.extent];
                    let placings = (turns.take(if is_round { 1 } else { 4 }))
                        .flat_map(|turn| Placing::likely(turn, line, extents, free));
                    let closest = placing::closest(placings, &mine.compared, &reference.compared);
                    fits.extend(closest.map(|(misfit, placing)| {
                        let cost = placing::COST * proportions.changes.len().min(1) as f64;
                        let (mine, reference) = (mine.clone(), reference.clone());
                        (
                            misfit + cost,
                            Fit { mine, reference, proportions: proportions.clone(), placing },
                        )
                    }));
                }
            }
        }
        fits
    }

    /// The reference itself and, if its proportions are free, as it would be with this extent.
    fn references(
        &self,
        extent: Extent,
        free: &[Freedom],
        is_bare: bool,
    ) -> Vec<(Proportions, Side)> {
        let Target { sides, axis, lengths, .. } = self.target;
        let mut all = vec![(Proportions::default(), sides[usize::from(is_bare)].clone())];
        if free.contains(&Freedom::Proportions) {
            let lengths = lengths.get_or_init(|| {
                effort::uncounted(|| Lengths::of(self.family, &sides[1].compared, *axis)).into()
            });
            let fitted = lengths.fitted_to(self.family, extent).into_iter();
            let needed = fitted.filter(|it| it.is_uneven || !free.contains(&Freedom::Size));
            all.extend(needed.filter_map(|proportions| {
                let whole =
                    Surface::new(&Analysis::of(&(self.family.build)(&proportions.values)?))?;
                Some((proportions, Side::new(whole.into(), *axis, is_bare)))
            }));
        }
        all
    }

    /// What a fit had to change that is not `free`.
    pub fn differences(&self, fit: &Fit, free: &[Freedom]) -> Vec<Difference> {
        let is_fixed = |freedom| !free.contains(&freedom);
        let (mut all, mut allowed) = (Vec::new(), Placing { shift: DVec3::ZERO, ..fit.placing });
        let mut middle = fit.reference.extent.middle;
        if is_fixed(Freedom::Caps) {
            all.extend(Difference::of_caps([fit.mine.caps, fit.reference.caps]));
        }
        if is_fixed(Freedom::Proportions) && !fit.proportions.changes.is_empty() {
            let seen = format!("has other proportions ({})", fit.proportions.changes.join("; "));
            all.push(Difference::new(seen, "use the reference's values"));
            middle = self.target.sides[0].extent.middle;
        }
        if is_fixed(Freedom::Size) {
            all.extend(Difference::of_scale(std::mem::replace(&mut allowed.scale, 1.0)));
        }
        if is_fixed(Freedom::Axis) {
            all.extend(Difference::of_turn(std::mem::take(&mut allowed.turn)));
        }
        let is_moved = fit.placing.shift.length() > DEFAULT_TOLERANCE / 2.0 * self.mine.diagonal();
        if is_fixed(Freedom::Place) && is_moved {
            let places = [fit.mine.extent.middle, allowed.affine().transform_point3(middle)];
            // A middle that is off the origin by rounding alone would show its digits.
            let is_noise = |place: DVec3| place.length() < 1e-4 * self.mine.diagonal();
            let [own, wanted] =
                places.map(|it| tuple(&if is_noise(it) { [0.0; 3] } else { it.into() }));
            let seen = format!("is moved so that its middle is at {own}");
            all.extend(
                (own != wanted)
                    .then(|| Difference::new(seen, format!("put its middle at {wanted}"))),
            );
        }
        all
    }
}
