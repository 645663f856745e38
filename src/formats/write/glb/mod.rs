//! Binary glTF 2.0: a node for each part, and a primitive for each of its materials.

mod vertices;

use std::io::{self, Write};

use glam::{DVec3, Vec2, Vec3};
use serde_json::{Map, Value, json};

use super::tidy::survives_as_f32;
use super::{Contents, Part};
use crate::mesh::bounds;
use crate::mesh::colors::{WHITE, to_linear};
use crate::texture::Filter;
use vertices::Vertices;

// glTF takes these numbers from OpenGL.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const NEAREST: u32 = 9728;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

struct Document<'a> {
    json: Map<String, Value>,
    binary: Vec<u8>,
    contents: &'a Contents,
}

pub fn write(contents: &Contents, out: &mut (dyn Write + Send)) -> io::Result<()> {
    let mut document = Document { json: Map::new(), binary: Vec::new(), contents };
    document.json.insert("asset".into(), json!({"version": "2.0", "generator": "Chalkmesh"}));
    for png in contents.pictures.values() {
        let view = document.add_view(&png.bytes, None);
        document.add("images", json!({"bufferView": view, "mimeType": "image/png"}));
    }
    let nodes = contents.parts.iter().map(|part| document.add_part(part));
    let nodes = nodes.collect::<io::Result<Vec<_>>>()?;
    let scene =
        document.add("scenes", if nodes.is_empty() { json!({}) } else { json!({"nodes": nodes}) });
    document.json.insert("scene".into(), scene.into());
    if !document.binary.is_empty() {
        document.add("buffers", json!({"byteLength": document.binary.len()}));
    }
    let mut json = serde_json::to_vec(&document.json)?;
    json.resize(json.len().next_multiple_of(4), b' ');

    let chunks = [(b"JSON", json), (b"BIN\0", document.binary)];
    let chunks = chunks.iter().filter(|(_, bytes)| !bytes.is_empty());
    let length = 12 + chunks.clone().map(|(_, bytes)| 8 + bytes.len()).sum::<usize>();
    let length = u32::try_from(length)
        .map_err(|_| io::Error::other("a GLB file holds at most 4 GiB; use PLY"))?;
    out.write_all([*b"glTF", 2u32.to_le_bytes(), length.to_le_bytes()].as_flattened())?;
    for (kind, bytes) in chunks {
        out.write_all([(bytes.len() as u32).to_le_bytes(), **kind].as_flattened())?;
        out.write_all(bytes)?;
    }
    Ok(())
}

impl Document<'_> {
    /// Appends to one of the top-level lists, and gives the item's place.
    fn add(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.entry(list).or_insert(json!([]));
        let list = list.as_array_mut().expect("only lists are added to");
        list.push(item);
        list.len() - 1
    }

    fn add_view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view =
            json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.binary.extend_from_slice(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    fn add_accessor<T: bytemuck::Pod>(&mut self, items: &[T], mut accessor: Value) -> Value {
        let target = if accessor["type"] == "SCALAR" { ELEMENT_ARRAY_BUFFER } else { ARRAY_BUFFER };
        accessor["bufferView"] = self.add_view(bytemuck::cast_slice(items), Some(target)).into();
        accessor["count"] = items.len().into();
        self.add("accessors", accessor).into()
    }

    fn add_part(&mut self, part: &Part) -> io::Result<usize> {
        let (mesh, vertices) = (&part.mesh, Vertices::of(part));
        let mut node = json!({"name": part.name});
        if vertices.by_material.is_empty() {
            return Ok(self.add("nodes", node));
        }
        let mut origin = DVec3::ZERO;
        if let Some([low, high]) = bounds(mesh).filter(|_| !survives_as_f32(mesh)) {
            // Viewers may round the translation to 32 bits too.
            origin = low.midpoint(high).as_vec3().as_dvec3();
            node["translation"] = json!(origin.to_array());
        }
        let attributes = self.add_attributes(part, &vertices, origin)?;
        let is_translucent = vertices.looks.iter().any(|look| look.color[3] < 255);
        let primitives = vertices.by_material.iter().map(|(&material, indices)| {
            let material = self.add_material(part, material as usize, is_translucent);
            let indices = self
                .add_accessor(indices, json!({"componentType": UNSIGNED_INT, "type": "SCALAR"}));
            json!({"attributes": attributes, "indices": indices, "material": material})
        });
        let mesh = json!({"name": part.name, "primitives": primitives.collect::<Vec<_>>()});
        node["mesh"] = self.add("meshes", mesh).into();
        Ok(self.add("nodes", node))
    }

    fn add_attributes(
        &mut self,
        part: &Part,
        vertices: &Vertices,
        origin: DVec3,
    ) -> io::Result<Value> {
        let (mesh, looks) = (&part.mesh, vertices.looks.iter());
        let floats = |shape: &str| json!({"componentType": FLOAT, "type": shape});
        let sources = (0..mesh.positions.len() as u32).chain(vertices.copied.iter().copied());
        let positions: Vec<_> =
            sources.map(|vertex| (mesh.positions.get(vertex) - origin).as_vec3() + 0.0).collect();
        if !positions.iter().all(|position| position.is_finite()) {
            let cause = "its coordinates are too large for GLB's 32-bit numbers; use OBJ or PLY";
            return Err(io::Error::other(cause));
        }
        let mut accessor = floats("VEC3");
        accessor["min"] = json!(positions.iter().copied().fold(Vec3::MAX, Vec3::min).to_array());
        accessor["max"] = json!(positions.iter().copied().fold(Vec3::MIN, Vec3::max).to_array());
        let mut attributes = json!({"POSITION": self.add_accessor(&positions, accessor)});
        if mesh.normals.is_some() {
            let normals: Vec<_> = looks.clone().map(|look| look.normal).collect();
            attributes["NORMAL"] = self.add_accessor(&normals, floats("VEC3"));
        }
        if mesh.uvs.is_some() {
            let uvs = looks.clone().map(|look| look.uv);
            // A picture's top row is at v = 0 in glTF.
            let uvs =
                uvs.map(|uv| if uv.is_finite() { Vec2::new(uv.x, 1.0 - uv.y) } else { Vec2::ZERO });
            attributes["TEXCOORD_0"] = self.add_accessor(&uvs.collect::<Vec<_>>(), floats("VEC2"));
        }
        if mesh.vertex_colors.is_some() || mesh.face_colors.is_some() {
            let colors: Vec<_> = looks
                .map(|look| to_linear(look.color).map(|c| (c * 65535.0).round() as u16))
                .collect();
            let accessor =
                json!({"componentType": UNSIGNED_SHORT, "type": "VEC4", "normalized": true});
            attributes["COLOR_0"] = self.add_accessor(&colors, accessor);
        }
        Ok(attributes)
    }

    fn add_material(&mut self, part: &Part, index: usize, has_translucent_vertex: bool) -> usize {
        let own = part.mesh.materials.get(index);
        // It multiplies the texture and the vertices' colours, as in the picture.
        let color = match own {
            Some(material) => material.color,
            None if part.mesh.has_colors() => WHITE,
            None => part.color,
        };
        let mut surface = json!({
            "baseColorFactor": to_linear(color),
            "metallicFactor": part.finish.metallic(),
            "roughnessFactor": part.finish.roughness(),
        });
        let mut is_translucent = color[3] < 255 || has_translucent_vertex;
        if let Some(texture) = own.and_then(|material| material.texture.as_ref())
            && let Some((image, _, png)) = self.contents.pictures.get_full(&texture.source)
        {
            is_translucent |= png.has_alpha;
            let index = self.add_texture(image, texture.repeat, part.filter);
            surface["baseColorTexture"] = json!({"index": index});
        }
        let material = json!({
            "name": own.map_or(&part.name, |material| &material.name),
            "pbrMetallicRoughness": surface,
            "alphaMode": if is_translucent { "BLEND" } else { "OPAQUE" },
            "doubleSided": true,
        });
        self.add("materials", material)
    }

    fn add_texture(&mut self, image: usize, repeat: bool, filter: Filter) -> usize {
        let (larger, smaller) = match filter {
            Filter::Nearest => (NEAREST, NEAREST),
            Filter::Linear => (LINEAR, LINEAR),
            Filter::Mipmap => (LINEAR, LINEAR_MIPMAP_LINEAR),
        };
        let wrap = if repeat { REPEAT } else { CLAMP_TO_EDGE };
        let sampler =
            json!({"magFilter": larger, "minFilter": smaller, "wrapS": wrap, "wrapT": wrap});
        let sampler = self.add("samplers", sampler);
        self.add("textures", json!({"source": image, "sampler": sampler}))
    }
}
