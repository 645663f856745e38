//! What an exercise may want done as its solution does it, where any other way would pass the checks.

use glam::DVec3;
use strum::{Display, EnumIter, EnumString};

use super::compare::tuple;
use super::places::vertex_place;
use super::{Code, Finding};
use crate::mesh::tree::SurfaceTree;
use crate::mesh::{Analysis, Mesh};
use crate::order::Order;
use crate::words::{counted, grouped};

/// Sums with and without weights differ by less, on triangles of like sizes.
const NORMAL_TOLERANCE: f64 = 6f64.to_radians();
/// Of 255.
const COLOR_TOLERANCE: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Likeness {
    /// It has no more of them.
    Vertices,
    Strip,
    Normals,
    Colors,
}

/// For a mesh of the solution's shape.
pub fn unlike(mine: &Analysis, solution: &Analysis, wanted: Likeness) -> Option<Finding> {
    let unmet = |message| Finding::new(Code::UnmetRequirement, 1, message);
    match wanted {
        Likeness::Vertices => {
            let [own, most] = [mine, solution].map(|it| it.mesh.positions.len());
            let (own, enough) = (grouped(own), grouped(most));
            let message = format!(
                "It has {own} vertices, where {enough} are enough. List each once, and let the \
                 faces share it by its index."
            );
            (mine.mesh.positions.len() > most).then(|| unmet(message))
        }
        Likeness::Strip => {
            let message = "Its triangles are not a strip. Set `mode = \"strip\"`, in which each \
                           vertex makes a triangle with the two before it.";
            let [own, theirs] = [mine, solution].map(|it| share_in_a_strip(&it.mesh));
            (own < 0.9 * theirs).then(|| unmet(message.to_owned()))
        }
        Likeness::Normals => other_normals(mine, solution),
        Likeness::Colors if mine.mesh.vertex_colors.is_none() => {
            Some(unmet("Colours are required. Give each vertex one, in `colors`.".to_owned()))
        }
        Likeness::Colors => other_colors(mine, solution),
    }
}

/// Of the triangles, those that have two vertices of the one before.
fn share_in_a_strip(mesh: &Mesh) -> f64 {
    let follows = |(before, face): &(&[u32], &[u32])| {
        face.len() == 3 && face.iter().filter(|vertex| before.contains(vertex)).count() >= 2
    };
    let count = mesh.faces.iter().zip(mesh.faces.iter().skip(1)).filter(follows).count();
    count as f64 / mesh.faces.len().saturating_sub(1).max(1) as f64
}

/// The vertices at which a value is not the solution's at the same place, each with both values.
fn mismatches(
    mine: &Analysis,
    solution: &Analysis,
    value: &dyn Fn(&Mesh, usize) -> Option<DVec3>,
    is_near: &dyn Fn(DVec3, DVec3) -> bool,
) -> Vec<(u32, DVec3, DVec3)> {
    let tree = SurfaceTree::new(&solution.mesh, &solution.triangles);
    let mut found = Vec::new();
    for triangle in 0..mine.triangles.len() {
        let shape = mine.geometry().triangle(triangle);
        let corners =
            mine.triangles.corners(triangle).into_iter().zip(mine.triangles.get(triangle));
        found.extend(corners.zip(shape.0).filter_map(|((corner, vertex), position)| {
            // A little way in, so that at a crease it finds the face that it belongs to.
            let hit =
                tree.nearest(position.lerp(shape.middle(), 1e-3)).filter(|_| shape.has_area())?;
            let [a, b, c] =
                solution.triangles.corners(hit.triangle).map(|it| value(&solution.mesh, it));
            let expected = glam::DMat3::from_cols(a?, b?, c?) * hit.weights;
            let own = value(&mine.mesh, corner)?;
            (!is_near(own, expected)).then_some((vertex, own, expected))
        }));
    }
    found.order_by_key(|(vertex, ..)| *vertex);
    found.dedup_by_key(|(vertex, ..)| *vertex);
    found
}

fn other_normals(mine: &Analysis, solution: &Analysis) -> Option<Finding> {
    let normal = |mesh: &Mesh, corner| mesh.normal_at(corner)?.as_dvec3().try_normalize();
    let is_near = |own: DVec3, expected: DVec3| own.angle_between(expected) <= NORMAL_TOLERANCE;
    let wrong = mismatches(mine, solution, &normal, &is_near);
    let is_of_one_triangle = |&&(vertex, own, _): &&(u32, DVec3, DVec3)| {
        let mut around =
            (0..mine.triangles.len()).filter(|&it| mine.triangles.get(it).contains(&vertex));
        around.any(|it| mine.geometry().triangle(it).cross().angle_between(own) < 0.01)
    };
    let advice = match wrong.iter().take(20).all(|it| is_of_one_triangle(&it)) {
        true => {
            "Each is the normal of only one triangle: add up those of all that meet there, in \
             each of x, y and z."
        }
        false => {
            "A normal is at right angles to the surface: the cross product of two directions along it."
        }
    };
    finding(Code::NormalsDiffer, mine, &wrong, "normal", advice)
}

fn other_colors(mine: &Analysis, solution: &Analysis) -> Option<Finding> {
    let color = |mesh: &Mesh, corner: usize| {
        let color = mesh.vertex_colors.as_ref()?.get(mesh.faces.corners[corner] as usize)?;
        Some(DVec3::from([0, 1, 2].map(|channel| f64::from(color[channel]) / 255.0)))
    };
    let is_near = |own: DVec3, expected| own.abs_diff_eq(expected, COLOR_TOLERANCE / 255.0);
    let advice = "Each of red, green and blue runs from 0 to 1.";
    // Clamping can make the corners right, though OpenGL would blend other colours between them.
    let [clamped, allowed] = [mine, solution].map(|it| it.mesh.provenance.clamped_colors);
    if clamped > 0 && allowed == 0 {
        let count = counted(clamped, "vertex has", "vertices have");
        let message = format!("{count} a colour that is out of range. {advice}");
        return Some(Finding::new(Code::ColorsDiffer, clamped, message));
    }
    let wrong = mismatches(mine, solution, &color, &is_near);
    finding(Code::ColorsDiffer, mine, &wrong, "colour", advice)
}

fn finding(
    code: Code,
    mine: &Analysis,
    wrong: &[(u32, DVec3, DVec3)],
    noun: &str,
    advice: &str,
) -> Option<Finding> {
    let &(vertex, own, expected) = wrong.first()?;
    let [own, expected] =
        [own, expected].map(|it| tuple(&((it * 100.0).round() / 100.0).to_array()));
    let message = format!(
        "{} the wrong {noun}. At {} it is {own}, and should be {expected}. {advice}",
        counted(wrong.len(), "vertex has", "vertices have"),
        vertex_place(&mine.mesh, vertex),
    );
    Some(Finding::new(code, wrong.len(), message).with_vertices(wrong.iter().map(|it| it.0)))
}
