//! PrusaSlicer stores the shapes that only mark where other settings apply among an object's own
//! triangles, and says which they are in a part of its own.

use std::ops::RangeInclusive;

use super::model::{Model, Object};
use super::package::Package;
use crate::formats::read::report::Defect;
use crate::order::Order;

const SETTINGS: &str = "metadata/slic3r_pe_model.config";

/// Removes them, and says whether there were any.
pub fn remove(package: &mut Package, model: &mut Model) -> Result<bool, Defect> {
    if !package.has(SETTINGS) {
        return Ok(false);
    }
    let (mut object, mut volume) = (0, None);
    let mut found = indexmap::IndexMap::<u32, Vec<_>>::new();
    package.visit(SETTINGS, |element| {
        match (element.name, element.text("key"), element.text("value")) {
            ("object", ..) => object = element.number("id")?,
            ("volume", ..) => volume = Some(element.number("firstid")?..=element.number("lastid")?),
            ("metadata", Some("volume_type"), kind) if kind != Some("ModelPart") => {
                found.entry(object).or_default().extend(volume.take());
            }
            _ => {}
        }
        Ok(())
    })?;
    for (id, ranges) in &mut found {
        if let Some(object) = model.objects.get_mut(id) {
            remove_triangles(object, ranges);
        }
    }
    Ok(!found.is_empty())
}

/// The vertices that only they use go with them.
fn remove_triangles(object: &mut Object, ranges: &mut [RangeInclusive<usize>]) {
    ranges.order_by_key(|range| *range.start());
    let is_kept = |triangle: &usize| {
        let before = &ranges[..ranges.partition_point(|range| range.start() <= triangle)];
        !before.last().is_some_and(|range| range.contains(triangle))
    };
    let kept: Vec<_> = (0..object.triangles.len()).filter(is_kept).collect();
    object.paints =
        kept.iter().map_while(|&triangle| object.paints.get(triangle).copied()).collect();
    let (mut places, mut positions) = (vec![None; object.positions.len()], Vec::new());
    let mut renumbered = |vertex: u32| {
        let Some(place) = places.get_mut(vertex as usize) else { return vertex };
        *place.get_or_insert_with(|| {
            positions.push(object.positions[vertex as usize]);
            positions.len() as u32 - 1
        })
    };
    let triangles = kept.iter().map(|&triangle| object.triangles[triangle].map(&mut renumbered));
    object.triangles = triangles.collect();
    object.positions = positions;
}
