//! Recognises buffers and frames without keeping their contents alive.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock, Weak};

use by_address::ByAddress;
use glam::Vec3;
use image::RgbaImage;

use crate::frame::{Buffer, Draw, Frame, Placement, Vertices};

/// Where a shared value is. The weak reference keeps any other value from being put there.
#[derive(Clone)]
pub struct Address(Weak<dyn Any + Send + Sync>);

impl Address {
    pub fn of<T: Any + Send + Sync>(shared: &Arc<T>) -> Self {
        let weak: Weak<T> = Arc::downgrade(shared);
        Self(weak)
    }

    pub fn of_placement(placement: &Placement) -> Self {
        match placement {
            Placement::Given(positions) => Self::of(&positions.0),
            Placement::Computed(program) => Self::of(&program.0),
        }
    }
}

impl PartialEq for Address {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Eq for Address {}

impl Hash for Address {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().addr().hash(state);
    }
}

/// Equal for equal frames.
#[derive(PartialEq)]
pub struct Fingerprint {
    /// The frame with every shared value taken out.
    hollow: Frame,
    addresses: Vec<Option<Address>>,
}

type Held<T> = ByAddress<Arc<T>>;

static NO_POSITIONS: LazyLock<Buffer<Vec3>> = LazyLock::new(|| ByAddress(Arc::default()));
static NO_INDICES: LazyLock<Buffer<u32>> = LazyLock::new(|| ByAddress(Arc::default()));
static NO_PICTURE: LazyLock<Held<RgbaImage>> = LazyLock::new(|| ByAddress(Arc::default()));

impl Fingerprint {
    pub fn of(frame: &Frame) -> Self {
        let mut hollow = frame.clone();
        let mut addresses = Vec::new();
        for draw in hollow.views.iter_mut().flat_map(|view| &mut view.draws) {
            hollow_out(draw, &mut addresses);
        }
        Self { hollow, addresses }
    }
}

fn hollow_out_vertices(vertices: &mut Vertices, addresses: &mut Vec<Option<Address>>) {
    addresses.extend([
        Some(Address::of_placement(&vertices.placement)),
        take(&mut vertices.normals),
        take(&mut vertices.uvs),
        take(&mut vertices.colors),
    ]);
    vertices.placement = Placement::Given(NO_POSITIONS.clone());
}

fn hollow_out(draw: &mut Draw, addresses: &mut Vec<Option<Address>>) {
    hollow_out_vertices(&mut draw.vertices, addresses);
    addresses.push(take(&mut draw.shadow));
    if let Some(fill) = &mut draw.fill {
        if let Some(inputs) = fill.own.as_mut().and_then(|own| own.inputs.as_mut()) {
            hollow_out_vertices(inputs, addresses);
        }
        addresses.push(replace(&mut fill.triangles, &NO_INDICES));
        addresses.extend(fill.texture.as_mut().map(|it| replace(&mut it.picture, &NO_PICTURE)));
    }
    addresses.extend(draw.edges.iter_mut().map(|edges| replace(&mut edges.pairs, &NO_INDICES)));
}

fn take<T: Any + Send + Sync>(shared: &mut Option<Held<T>>) -> Option<Address> {
    shared.take().map(|shared| Address::of(&shared.0))
}

fn replace<T: Any + Send + Sync>(shared: &mut Held<T>, blank: &Held<T>) -> Option<Address> {
    Some(Address::of(&std::mem::replace(shared, blank.clone()).0))
}
