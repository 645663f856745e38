//! Finds which of the many triangles at one point are near enough to be compared.

use glam::DVec3;

use super::hubs::Hubs;
use crate::mesh::NO_INDEX;
use crate::mesh::geometry::Geometry;
use crate::mesh::stars::{Wedge, edges_of};
use crate::mesh::tree::{BoxTree, LEAF};

/// An edge with more triangles than this is a spine, and they are its pages.
const MOST_PAGES: usize = 256;

/// Visits once, until `is_done`, each two wedges that may meet in more than the point and an edge.
/// It may leave out those that also share a lower point.
pub fn near_wedges(
    geometry: &Geometry,
    point: u32,
    star: &[Wedge],
    is_done: impl Fn() -> bool,
    visit: impl Fn(Wedge, Wedge),
) {
    let from_point = |end| geometry.position(end) - geometry.position(point);
    let mut spokes = Vec::new();
    let books: Vec<_> = match star.len() > MOST_PAGES {
        true => edges_of(star, &mut spokes).filter(|sides| sides.len() > MOST_PAGES).collect(),
        false => Vec::new(),
    };
    let spines_of = |wedge: Wedge| {
        let spine = |end| match books.binary_search_by_key(&end, |book| book[0].far_end) {
            Ok(_) => end,
            Err(_) => NO_INDEX,
        };
        [spine(wedge.next), spine(wedge.previous), NO_INDEX]
    };
    let lowest_common_spine = |a: Wedge, b: Wedge| {
        spines_of(a).into_iter().filter(|&end| b.ends_at(end)).min().unwrap_or(NO_INDEX)
    };
    let search = |wedges: &[Wedge], tree: &BoxTree, hubs: Option<Hubs>, spine: u32| {
        let skip = |nodes| is_done() || hubs.as_ref().is_some_and(|hubs| hubs.are_shared(nodes));
        tree.node_pairs([0, 0], LEAF, skip, |leaves| {
            tree.slot_pairs(leaves, None, |[a, b]| {
                let (a, b) = (wedges[tree.items[a] as usize], wedges[tree.items[b] as usize]);
                if books.is_empty() || lowest_common_spine(a, b) == spine {
                    visit(a, b);
                }
            });
        });
    };

    // Seen from their point, triangles are arcs on a sphere, and these have small boxes.
    let arcs = BoxTree::new(star.len(), |wedge| {
        Some(arc_bounds(from_point(star[wedge].next), from_point(star[wedge].previous)))
    });
    let spines_of_slot = |slot: usize| spines_of(star[arcs.items[slot] as usize]);
    search(star, &arcs, (!books.is_empty()).then(|| Hubs::new(&arcs, spines_of_slot)), NO_INDEX);

    // The arcs of pages all touch at the spine, but two pages overlap only if they face one way.
    for book in books.iter().filter(|book| book[0].far_end > point) {
        let spine = book[0].far_end;
        let pages: Vec<_> = book.iter().map(|side| star[side.wedge as usize]).collect();
        let facings = BoxTree::new(pages.len(), |page| {
            let Wedge { next, previous, .. } = pages[page];
            let tip = if next == spine { previous } else { next };
            Some(facing_bounds(from_point(spine), from_point(tip)))
        });
        search(&pages, &facings, None, spine);
    }
}

fn arc_bounds(from: DVec3, to: DVec3) -> [DVec3; 2] {
    let (from, to) = (from.normalize(), to.normalize());
    let bulge = from.distance_squared(to) / 4.0 + 1e-12;
    [from.min(to) - bulge, from.max(to) + bulge]
}

/// Around a page's true unit normal, which rounding hides the more, the thinner the page is.
fn facing_bounds(spine: DVec3, tip: DVec3) -> [DVec3; 2] {
    let cross = spine.normalize().cross(tip.normalize());
    let (normal, doubt) = (cross.normalize_or_zero(), (1e-14 / cross.length()).min(2.0));
    [normal - doubt, normal + doubt]
}
