//! A snapshot's statistics, beside the values that its true surfaces have.

use glam::DVec3;

use super::pipeline::{Body, Geometry, Snapshot};
use super::settings::NormalsFrom;
use crate::mesh::{Analysis, Analyzer, index_bits};
use crate::shape::ExactMeasures;
use crate::words::{bytes, grouped, rounded, significant};

#[derive(Clone)]
pub struct Measures {
    pub analysis: Analysis,
    pub exact_area: Option<f64>,
    /// Only where the mesh has a volume too.
    pub exact_volume: Option<f64>,
    /// The mean and the largest angle from the exact normals, where others are in use.
    pub normal_error: Option<[f64; 2]>,
}

pub fn measure(snapshot: &Snapshot, analyzer: &mut Analyzer) -> Measures {
    let analysis = analyzer.analyze(&snapshot.world_mesh());
    let exact: Option<Vec<_>> = snapshot.bodies.iter().map(exact).collect();
    let total = |part: fn(&ExactMeasures) -> f64| Some(exact.as_ref()?.iter().map(part).sum());
    let in_the_lab = snapshot
        .bodies
        .iter()
        .filter(|body| snapshot.object(body).normals.from != NormalsFrom::Exact);
    let errors: Vec<_> =
        in_the_lab.filter_map(|body| normal_errors(&body.geometry)).flatten().collect();
    let largest = errors.iter().copied().reduce(f64::max);
    Measures {
        normal_error: largest
            .map(|largest| [errors.iter().sum::<f64>() / errors.len() as f64, largest]),
        exact_area: total(|measures| measures.area),
        exact_volume: analysis.statistics.volume.and(total(|measures| measures.volume)),
        analysis,
    }
}

/// For each vertex, the most degrees by which a normal there differs from the exact one, or from
/// the file's own. `None` if there is nothing to compare.
pub fn normal_errors(geometry: &Geometry) -> Option<Vec<f64>> {
    let (mesh, exact) = (geometry.mesh(), geometry.unedited().mesh());
    let (normals, exact_normals) = (mesh.normals.as_ref()?, exact.normals.as_ref()?);
    if exact_normals.corners.is_some() && exact.faces.corners != mesh.faces.corners {
        return None;
    }
    let mut errors = vec![0.0; mesh.positions.len()];
    for (corner, &vertex) in mesh.faces.corners.iter().enumerate() {
        let pair = normals
            .at_corner(&mesh.faces, corner)
            .zip(exact_normals.at_corner(&mesh.faces, corner));
        if let (Some((normal, exact)), Some(error)) = (pair, errors.get_mut(vertex as usize)) {
            let (normal, exact) = (normal.as_dvec3(), exact.as_dvec3());
            *error = normal.cross(exact).length().atan2(normal.dot(exact)).to_degrees().max(*error);
        }
    }
    Some(errors)
}

fn exact(body: &Body) -> Option<ExactMeasures> {
    let recipe = body.geometry.recipe.as_ref().filter(|_| !body.geometry.is_reshaped)?;
    recipe.compiled.0.surface.exact_measures(&recipe.moment, body.world_from_model)
}

/// One line of statistics, in words.
pub struct Row {
    pub label: &'static str,
    pub value: String,
    /// The exact value, or another remark.
    pub beside: Option<String>,
    pub help: &'static str,
}

impl Measures {
    /// How many of the rows come first in importance.
    pub const HEADLINES: usize = 5;

    pub fn rows(&self) -> Vec<Row> {
        let found = &self.analysis.statistics;
        let row = |label, value, help| Row { label, value, beside: None, help };
        let count = |label, count, help| row(label, grouped(count), help);
        let or_none = |text: Option<String>| text.unwrap_or_else(|| "none".to_owned());
        let measure = |label, value: Option<f64>, exact: Option<f64>, help| Row {
            beside: value.zip(exact).map(|(value, exact)| compared(value, exact)),
            ..row(label, or_none(value.map(|value| significant(value, 5))), help)
        };
        let yes_or_no = |holds| if holds { "yes" } else { "no" }.to_owned();
        let size = found.bounds.map(|[min, max]| {
            let sides = DVec3::from(max) - DVec3::from(min);
            sides.to_array().map(|side| rounded(side, sides.max_element())).join(" × ")
        });
        vec![
            count("Vertices", found.vertices, "Positions in the vertex buffer."),
            count("Triangles", found.triangles, "Triangles drawn, with any that have no area."),
            row(
                "V − E + F",
                found.euler.to_string().replace('-', "−"),
                "Points minus edges plus faces: 2 for a sphere, 0 for a torus, 1 for a disc.",
            ),
            measure("Area", Some(found.area), self.exact_area, "The sum of the triangles' areas."),
            measure(
                "Volume",
                found.volume,
                self.exact_volume,
                "Negative if the mesh is inside out; none unless it is closed and consistently wound.",
            ),
            count(
                "Points (V)",
                found.points,
                "Distinct positions. The vertices of a seam or a pole are one point.",
            ),
            count("Edges (E)", found.edges, "Sides of faces, between two distinct points."),
            count("Faces (F)", found.faces, "Polygons as they were written."),
            count("Boundary edges", found.boundary_edges, "Edges that are in only one face."),
            count("Boundary loops", found.boundary_loops, "Closed chains of boundary edges."),
            count("Components", found.components, "Pieces that share no point."),
            row("Orientable", yes_or_no(found.orientable), "Whether the surface has two sides."),
            row(
                "Genus",
                or_none(found.genus.map(|genus| genus.to_string())),
                "Handles, on an orientable manifold.",
            ),
            count(
                "Flipped edges",
                found.flipped_edges,
                "Edges whose two faces run along them the same way.",
            ),
            count(
                "Non-manifold edges",
                found.nonmanifold_edges,
                "Edges that are in more than two faces.",
            ),
            count(
                "Non-manifold points",
                found.nonmanifold_vertices,
                "Points whose faces do not form one fan.",
            ),
            row(
                "Smallest angle",
                or_none(found.min_angle.map(|angle| significant(angle, 3) + "°")),
                "Among the triangles that have an area.",
            ),
            count("Slivers", found.slivers, "Triangles with an angle under 5°."),
            count(
                "Zero-area triangles",
                found.degenerate_triangles,
                "Triangles whose corners lie on one line.",
            ),
            count(
                "Undefined vertices",
                found.undefined_vertices,
                "Where the formula has no value. Their triangles are left out.",
            ),
            row("Size", or_none(size), "The box around the mesh, along X, Y and Z."),
            row("Buffers", bytes(found.bytes), "The vertex buffer and the index buffer together."),
            row(
                "Index buffer",
                bytes(3 * 4 * found.triangles),
                "Three 32-bit indices for each triangle.",
            ),
            row(
                "16-bit indices do",
                yes_or_no(index_bits(found.vertices) == 16),
                "They reach 65,536 vertices: a grid of 256 × 256.",
            ),
        ]
    }
}

fn compared(value: f64, exact: f64) -> String {
    let percent = 100.0 * (value / exact - 1.0);
    let exact = significant(exact, 5);
    if !percent.is_finite() || percent.abs() < 1e-4 {
        return format!("exact {exact}");
    }
    let side = if percent < 0.0 { "under" } else { "over" };
    format!("{}% {side} exact {exact}", significant(percent.abs(), 2))
}
