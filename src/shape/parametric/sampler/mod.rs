//! Makes a surface's meshes, doing again only what has changed.

mod for_shader;

use std::ops::Range;

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::border::Border;
use super::buffers::{Latest, Pool, unless_same};
use super::extent::needs_doubles;
use super::grid;
use super::layout::{Layout, Sampling};
use super::probe::{Axes, Place, Probe};
use super::program::Pin;
use super::spec::{FieldError, Moment, RowsRun};
use super::surface::Surface;
use super::triangles::Connectivity;
use super::trim::{Added, Trim, Trimmed};
use crate::mesh::{Attribute, Faces, GridSize, Joins, Mesh, Positions, Provenance, Shared};
use crate::platform::parallel::*;

pub use for_shader::ShaderMesh;

/// All that the order of a mesh's vertices depends on.
type Arrangement = (GridSize, Layout);

#[derive(Default)]
pub struct Sampler {
    /// The most vertices that its buffers have held.
    largest: usize,
    positions: Pool<Vec3>,
    normals: Pool<Vec3>,
    /// The grid that strips gather from.
    grid_values: Pool<Vec3>,
    /// Without holes and with: a shader finds most holes itself, so both may be in use.
    triangles: [Latest<Connectivity, u32>; 2],
    uvs: Latest<(Arrangement, RowsRun, [bool; 2]), Vec2>,
    joins: Latest<(Arrangement, Vec<[u32; 2]>), [u32; 2]>,
    parameters: Latest<(Arrangement, [Range<f64>; 2]), Vec2>,
    pin_of_vertex: Latest<(Arrangement, Vec<u32>), u32>,
    undefined: Shared<u32>,
    pins: Shared<Pin>,
    /// A trimmed mesh's triangles, joins and UVs, which keep their addresses while its rim is still.
    trimmed: (Shared<u32>, Shared<[u32; 2]>, Shared<Vec2>),
}

impl Sampler {
    pub fn mesh(
        &mut self,
        surface: &Surface,
        sampling: Sampling,
        at: &Moment,
    ) -> Result<Mesh, FieldError> {
        let Some(net) = surface.net(at).filter(|_| surface.patch_count() > 1) else {
            return Ok(self.mesh_and_trim(surface, sampling, at)?.0);
        };
        let sampling = Sampling { layout: Layout::Grid, trim: false, ..sampling };
        let patch = |number: usize| {
            let parameters = [&at.parameters[..], &[number as f64]].concat();
            Ok(self.mesh_and_trim(surface, sampling, &Moment { parameters, ..*at })?.0)
        };
        let meshes: Result<Vec<_>, FieldError> = (0..surface.patch_count()).map(patch).collect();
        Ok(crate::shape::spline::joined(&net, &meshes?, sampling.size))
    }

    fn mesh_and_trim(
        &mut self,
        surface: &Surface,
        sampling: Sampling,
        at: &Moment,
    ) -> Result<(Mesh, Option<Trim>), FieldError> {
        let (probe, axes) = self.start(surface, sampling, at)?;
        let count = sampling.point_count();
        let [mut positions, mut normals] = match sampling.layout {
            Layout::Grid => [self.positions.take(count), self.normals.take(count)],
            Layout::Strips => [self.grid_values.take(count), self.grid_values.take(count)],
        };
        // Formulas are bound by arithmetic, and indices and UVs by memory, so they go side by side.
        let mut lay_out = || {
            let border = Border::new(&probe, &axes);
            if self.undefined.is_empty() {
                // With no holes last time, these are most likely the ones that will be wanted.
                self.triangles(&probe, sampling, &border, Shared::default());
            }
            (border, self.uvs(&probe, sampling))
        };
        let mut evaluate = || grid::evaluate(&probe, &axes, &mut positions, &mut normals);
        let (undefined, (border, uvs)) =
            if count > grid::BAND { join(evaluate, lay_out) } else { (evaluate(), lay_out()) };
        for &(vertex, pin) in &border.pins {
            positions[vertex as usize] = pin.position;
            normals[vertex as usize] = pin.normal;
        }
        let trim = Trim::find(&probe, &axes, sampling, &undefined)?;
        let mut doubles =
            needs_doubles(&probe).then(|| doubles(&probe, &axes, &border, &positions, sampling));
        if sampling.layout == Layout::Strips {
            let pools = [&mut self.positions, &mut self.normals];
            for (values, pool) in [&mut positions, &mut normals].into_iter().zip(pools) {
                let grid = std::mem::replace(values, pool.take(sampling.vertex_count()));
                sampling.fill(values, |row, column| grid[row * axes.columns.len() + column]);
                self.grid_values.lend(grid);
            }
        }
        let undefined = unless_same(&mut self.undefined, sampling.vertices_at(undefined));
        let (triangles, joins, uvs) = if let Some(trim) = &trim {
            let whole = Sampling { keep_collapsed: true, ..sampling };
            let whole = self.triangles(&probe, whole, &border, Shared::default());
            let Trimmed { triangles, joins } = trim.apply(&probe, &whole, &positions, &border);
            append(&mut positions, trim, &joins, |added| added.position.as_vec3());
            doubles.iter_mut().for_each(|all| append(all, trim, &joins, |added| added.position));
            append(&mut normals, trim, &[], |added| added.normal.as_vec3());
            let mut uvs = uvs.to_vec();
            append(&mut uvs, trim, &[], |added| uv_at(&probe, added.place));
            let (last_triangles, last_joins, last_uvs) = &mut self.trimmed;
            let triangles = unless_same(last_triangles, triangles);
            (triangles, unless_same(last_joins, joins), unless_same(last_uvs, uvs))
        } else {
            self.trimmed = Default::default();
            let triangles = self.triangles(&probe, sampling, &border, undefined.clone());
            let joins = self.joins.get((arrangement(sampling), border.joins), |(_, joins), _| {
                sampling.vertex_joins(joins)
            });
            (triangles, joins, uvs)
        };
        let singles = Positions::Single(self.positions.lend(positions));
        let mesh = Mesh {
            positions: doubles.map_or(singles, |doubles| Positions::Double(doubles.into())),
            faces: Faces::triangles(triangles),
            normals: Some(Attribute::by_vertex(self.normals.lend(normals))),
            uvs: Some(Attribute::by_vertex(uvs)),
            joins: Joins::Listed(joins),
            provenance: Provenance {
                grid: (sampling.layout == Layout::Grid).then_some(sampling.size),
                undefined_vertices: undefined,
                is_trimmed: trim.is_some(),
                ..Provenance::default()
            },
            ..Mesh::default()
        };
        Ok((mesh, trim))
    }

    /// Drops every result, but keeps the memory.
    pub fn forget(&mut self) {
        self.triangles.iter_mut().for_each(Latest::forget);
        self.uvs.forget();
        self.joins.forget();
        self.parameters.forget();
        self.pin_of_vertex.forget();
    }

    fn start<'a>(
        &mut self,
        surface: &'a Surface,
        sampling: Sampling,
        at: &Moment,
    ) -> Result<(Probe<'a>, Axes), FieldError> {
        let probe = Probe::new(surface, at)?;
        if sampling.vertex_count() < self.largest / 4 {
            *self = Self::default();
        }
        self.largest = self.largest.max(sampling.vertex_count());
        let axes = probe.axes(sampling.size);
        Ok((probe, axes))
    }

    fn triangles(
        &mut self,
        probe: &Probe,
        sampling: Sampling,
        border: &Border,
        undefined: Shared<u32>,
    ) -> Shared<u32> {
        let [rows_reversed, columns_reversed] = reversed(probe);
        let latest = &mut self.triangles[usize::from(!undefined.is_empty())];
        let mut connectivity = Connectivity {
            sampling: Sampling { keep_collapsed: false, trim: false, ..sampling },
            turned: (probe.surface.spec.rows_run != RowsRun::Up) ^ rows_reversed ^ columns_reversed,
            undefined,
            collapsed: Vec::new(),
            open_rows: Vec::new(),
        };
        match sampling.layout {
            Layout::Grid if sampling.keep_collapsed => {}
            Layout::Grid => connectivity.collapsed.clone_from(&border.collapsed),
            Layout::Strips => connectivity.open_rows = border.open_rows(sampling.size),
        }
        latest.get(connectivity, Connectivity::indices)
    }

    /// [`uv_at`] for the grid's vertices, from their rows and columns.
    fn uvs(&mut self, probe: &Probe, sampling: Sampling) -> Shared<Vec2> {
        let key = (arrangement(sampling), probe.surface.spec.rows_run, reversed(probe));
        self.uvs.get(key, |&(_, rows_run, reversed), pool| {
            let fractions = |count: u32, backward: bool| -> Vec<f32> {
                let steps = (0..count).map(|i| if backward { count - 1 - i } else { i });
                steps.map(|step| step as f32 / (count - 1) as f32).collect()
            };
            let rows = fractions(sampling.size.rows, reversed[0] ^ (rows_run == RowsRun::Down));
            let columns = fractions(sampling.size.columns, reversed[1]);
            let (rows, columns) = (rows.as_slice(), columns.as_slice());
            let mut uvs = pool.take(sampling.vertex_count());
            match rows_run {
                RowsRun::Right => sampling
                    .fill(&mut uvs, move |row, column| Vec2::new(rows[row], columns[column])),
                _ => sampling
                    .fill(&mut uvs, move |row, column| Vec2::new(columns[column], rows[row])),
            }
            uvs
        })
    }
}

/// Gives the added vertices their values, and each joined vertex that of its point's first.
fn append<T: Copy>(
    values: &mut Vec<T>,
    trim: &Trim,
    joins: &[[u32; 2]],
    value: impl Fn(&Added) -> T,
) {
    values.reserve_exact(trim.added.len());
    values.extend(trim.added.iter().map(value));
    joins.iter().for_each(|&[vertex, first]| values[vertex as usize] = values[first as usize]);
}

/// They follow the variables' values, so a reversed range mirrors no texture.
fn uv_at(probe: &Probe, place: Place) -> Vec2 {
    let lowest = probe.place(DVec2::ZERO).min(probe.place(DVec2::ONE));
    let Vec2 { x: row, y: column } = ((place - lowest) / probe.span().abs()).as_vec2();
    match probe.surface.spec.rows_run {
        RowsRun::Right => Vec2::new(row, column),
        RowsRun::Up => Vec2::new(column, row),
        RowsRun::Down => Vec2::new(column, 1.0 - row),
    }
}

/// The positions again, in full. Where there is no value, `singles` has the stand-in.
fn doubles(
    probe: &Probe,
    axes: &Axes,
    border: &Border,
    singles: &[Vec3],
    sampling: Sampling,
) -> Vec<DVec3> {
    let columns = axes.columns.len();
    let row = |(&row, singles): (&f64, &[Vec3])| {
        let places: Vec<_> = axes.columns.iter().map(|&column| Place::new(row, column)).collect();
        let samples = probe.sample(&places).into_iter().zip(singles);
        samples
            .map(|(sample, single)| sample.map_or(single.as_dvec3(), |at| at.position))
            .collect::<Vec<_>>()
    };
    let mut grid: Vec<_> =
        axes.rows.par_iter().zip(singles.par_chunks(columns)).flat_map_iter(row).collect();
    for &[point, first] in &border.joins {
        grid[point as usize] = grid[first as usize];
    }
    let mut positions = vec![DVec3::ZERO; sampling.vertex_count()];
    sampling.fill(&mut positions, |row, column| grid[row * columns + column]);
    positions
}

fn arrangement(sampling: Sampling) -> Arrangement {
    (sampling.size, sampling.layout)
}

fn reversed(probe: &Probe) -> [bool; 2] {
    probe.ranges.each_ref().map(|range| range.end < range.start)
}
