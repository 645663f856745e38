use std::sync::Arc;

use fastrand::Rng;
use glam::{Mat3, Vec2, Vec3};
use serde_json::{Value, json};

use super::*;
use crate::formats::{Contents, Head, Output, Part, Png, offsets_of};
use crate::mesh::{Attribute, Faces, Joins, Material, MaterialTexture, Positions, triangulate};
use crate::texture::Source;

const READABLE: [(Output, &str); 3] =
    [(Output::Obj, "a.obj"), (Output::Ply, "a.ply"), (Output::Stl, "a.stl")];

fn part(mesh: &Mesh) -> Part {
    let name = "a\nv 1 2 3 # \\".to_owned();
    Part {
        name,
        mesh: mesh.clone(),
        color: [128, 0, 255, 255],
        is_color_chosen: false,
        quality: None,
        finish: Default::default(),
        filter: Default::default(),
    }
}

fn picture() -> Source {
    Source::File("picture.png".into())
}

/// With one material, whose texture is clamped.
fn textured(mesh: &Mesh, color: [u8; 4], texture_from_uv: Mat3) -> Mesh {
    let texture = Some(MaterialTexture { source: picture(), texture_from_uv, repeat: false });
    Mesh {
        materials: vec![Material { name: "paint".into(), color, texture }],
        face_materials: Some(Arc::new(vec![0; mesh.faces.len()])),
        ..mesh.clone()
    }
}

pub fn written(output: Output, meshes: &[&Mesh]) -> Vec<u8> {
    let is_textured =
        meshes.iter().any(|mesh| mesh.materials.iter().any(|it| it.texture.is_some()));
    let png = Png { bytes: b"picture".to_vec(), has_alpha: false, file_name: String::new() };
    let pictures = is_textured.then(|| (picture(), png)).into_iter().collect();
    let (parts, mut bytes) = (meshes.iter().copied().map(part).collect(), Vec::new());
    Contents::new(parts, pictures).write(output, &Head::default(), &mut bytes).unwrap();
    bytes
}

fn random_mesh(random: &mut Rng, offset: f64) -> Mesh {
    let vertices = random.u32(3..40);
    let sizes: Vec<_> = (0..random.usize(1..30))
        .map(|_| if random.u8(..40) == 0 { 200 } else { random.u32(3..6) })
        .collect();
    let corners = (0..sizes.iter().sum()).map(|_| random.u32(..vertices)).collect();
    let vector = |random: &mut Rng| DVec3::new(random.f64(), random.f64(), random.f64()) - 0.5;
    let normals = (0..vertices).map(|_| vector(random).as_vec3()).collect();
    let uvs = Attribute {
        values: Arc::new((0..7).map(|_| Vec2::new(random.f32(), random.f32())).collect()),
        corners: Some(Arc::new((0..sizes.iter().sum()).map(|_| random.u32(..7)).collect())),
    };
    let colors =
        (0..vertices).map(|_| [random.u8(..), random.u8(..), random.u8(..), 255]).collect();
    let positions = (0..vertices).map(|_| vector(random) + offset).collect();
    Mesh {
        positions: Positions::Double(Arc::new(positions)),
        faces: Faces { corners: Arc::new(corners), offsets: Some(offsets_of(sizes)) },
        normals: random.bool().then(|| Attribute::by_vertex(Arc::new(normals))),
        uvs: random.bool().then_some(uvs),
        vertex_colors: random.bool().then(|| Arc::new(colors)),
        ..Mesh::default()
    }
}

fn at_corners<T: Copy>(attribute: &Option<Attribute<T>>, faces: &Faces) -> Vec<T> {
    (0..faces.corners.len())
        .filter_map(|corner| attribute.as_ref()?.at_corner(faces, corner))
        .collect()
}

fn triangle_corners(mesh: &Mesh) -> Vec<DVec3> {
    triangulate(mesh).indices.iter().map(|&vertex| mesh.positions.get(vertex)).collect()
}

#[test]
fn what_is_written_reads_back_the_same() {
    let mut random = Rng::with_seed(2);
    for offset in [0.0, 5e6].repeat(20) {
        let mesh = random_mesh(&mut random, offset);
        for (output, name) in READABLE {
            let back = open(name, written(output, &[&mesh]));
            if output == Output::Stl {
                let (before, after) = (triangle_corners(&mesh), triangle_corners(&back));
                assert_eq!(before.len(), after.len());
                assert!(before.iter().zip(after).all(|(a, b)| a.distance(b) < 1e-7));
                continue;
            }
            assert_eq!((positions(&back), faces(&back)), (positions(&mesh), faces(&mesh)));
            assert_eq!(back.vertex_colors, mesh.vertex_colors);
            assert_eq!(at_corners(&back.uvs, &back.faces), at_corners(&mesh.uvs, &mesh.faces));
            let (before, after) =
                (at_corners(&mesh.normals, &mesh.faces), at_corners(&back.normals, &back.faces));
            assert_eq!(before.len(), after.len());
            assert!(before.iter().zip(after).all(|(a, b)| a.normalize().distance(b) < 1e-6));
        }
    }
}

#[test]
fn long_lists_and_several_parts_keep_their_order() {
    let points = (0..70_000).map(|n| Vec3::new(n as f32, (n % 2) as f32, 0.0)).collect();
    let strip = Mesh {
        positions: Positions::Single(Arc::new(points)),
        faces: Faces::triangles(Arc::new(vec![0, 1, 69_999])),
        ..Mesh::default()
    };
    let triangle = open("a.obj", "v 0 0 1\nv 1 0 1\nv 0 1 1\nvn 0 0 1\nf 1//1 2//1 3//1");
    for (output, name) in &READABLE[..2] {
        let back = open(name, written(*output, &[&strip, &triangle]));
        assert_eq!(positions(&back), [positions(&strip), positions(&triangle)].concat());
        assert_eq!(faces(&back), [[0, 1, 69_999], [70_000, 70_001, 70_002]]);
    }
}

#[test]
fn generated_numbers_are_short_and_seams_are_shut() {
    let positions = vec![Vec3::new(0.1, -0.0, 0.0), Vec3::X, Vec3::Y, Vec3::splat(0.1)];
    let mesh = Mesh {
        positions: Positions::Single(Arc::new(positions)),
        faces: Faces::triangles(Arc::new(vec![0, 1, 2, 3, 2, 1])),
        joins: Joins::Listed(Arc::new(vec![[3, 0]])),
        ..Mesh::default()
    };
    let text = String::from_utf8(written(Output::Obj, &[&mesh])).unwrap();
    assert_eq!(text, "o a_v_1_2_3____\nv 0.1 0 0\nv 1 0 0\nv 0 1 0\nv 0.1 0 0\nf 1 2 3\nf 4 3 2\n");
}

#[test]
fn mistakes_stay_out_of_the_file() {
    let text = "v 0 0 0\nv nan 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 0\nvn 0 0 3\nvt inf 0\nf 1 2 3\nf 1 3 9\nf 1/1/1 3/1/2 4/1/7\n";
    let mesh = try_open(&[("a.obj", text.as_bytes())]).unwrap().mesh;
    let back = open("a.ply", written(Output::Ply, &[&mesh]));
    assert_eq!(faces(&back), [[0, 2, 3]]);
    assert_eq!(at_corners(&back.normals, &back.faces), [Vec3::Z; 3]);
    let text = String::from_utf8(written(Output::Obj, &[&mesh])).unwrap().to_lowercase();
    assert!(text.ends_with("\nf 1 3 4\n") && !text.contains("nan") && !text.contains("inf"));
}

struct Glb {
    json: Value,
    binary: Vec<u8>,
}

impl Glb {
    fn of(mesh: &Mesh) -> Self {
        let bytes = written(Output::Glb, &[mesh]);
        let word = |at: usize| bytemuck::pod_read_unaligned::<u32>(&bytes[at..at + 4]) as usize;
        assert_eq!((&bytes[..4], word(8), word(12) % 4), (&b"glTF"[..], bytes.len(), 0));
        let (json, rest) = bytes[20..].split_at(word(12));
        Self { json: serde_json::from_slice(json).unwrap(), binary: rest[8..].to_vec() }
    }

    /// An attribute at each corner of the first primitive.
    fn at_corners<T: bytemuck::Pod>(&self, name: &str) -> Vec<T> {
        let place = |value: &Value| value.as_u64().unwrap() as usize;
        let bytes = |accessor: &Value| {
            let view = &self.json["bufferViews"]
                [place(&self.json["accessors"][place(accessor)]["bufferView"])];
            &self.binary[place(&view["byteOffset"])..][..place(&view["byteLength"])]
        };
        let primitive = &self.json["meshes"][0]["primitives"][0];
        let values = bytes(&primitive["attributes"][name]).chunks(size_of::<T>());
        let values: Vec<T> = values.map(bytemuck::pod_read_unaligned).collect();
        let indices = bytes(&primitive["indices"]).chunks(4);
        indices.map(|index| values[bytemuck::pod_read_unaligned::<u32>(index) as usize]).collect()
    }
}

#[test]
fn a_glb_keeps_detail_far_from_the_origin_and_each_corners_uv() {
    let mut random = Rng::with_seed(3);
    let mesh = std::iter::repeat_with(|| random_mesh(&mut random, 5e6))
        .find(|mesh| mesh.uvs.is_some())
        .unwrap();
    let texture_from_uv = Mat3::from_scale(Vec2::new(2.0, 1.0));
    let glb = Glb::of(&textured(&mesh, [255; 4], texture_from_uv));
    let translation = glb.json["nodes"][0]["translation"].clone();
    let origin = DVec3::from_array(serde_json::from_value(translation).unwrap());
    let found =
        glb.at_corners::<Vec3>("POSITION").into_iter().map(|position| origin + position.as_dvec3());
    assert!(found.zip(triangle_corners(&mesh)).all(|(a, b)| a.distance(b) < 1e-6));

    let (triangles, uvs) = (triangulate(&mesh), at_corners(&mesh.uvs, &mesh.faces));
    let corners = (0..triangles.len()).flat_map(|triangle| triangles.corners(triangle));
    let upright: Vec<_> =
        corners.map(|corner| Vec2::new(2.0 * uvs[corner].x, 1.0 - uvs[corner].y)).collect();
    assert_eq!(glb.at_corners::<Vec2>("TEXCOORD_0"), upright);
    let factor = &glb.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"];
    assert_eq!(*factor, json!([1.0, 1.0, 1.0, 1.0]));
}

#[test]
fn glb_colours_are_linear_and_ply_colours_are_not() {
    let mesh =
        open("a.off", "OFF 4 2 0\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n3 0 1 2 128 0 255\n3 2 1 3 0 0 0");
    let colors = Glb::of(&mesh).at_corners::<[u16; 4]>("COLOR_0");
    assert_eq!(colors, [[[14146, 0, 65535, 65535]; 3], [[0, 0, 0, 65535]; 3]].concat());
    assert_eq!(open("a.ply", written(Output::Ply, &[&mesh])).face_colors, mesh.face_colors);
}

#[test]
fn a_glb_multiplies_colours_as_the_picture_does() {
    let text = "v 0 0 0 1 1 1\nv 1 0 0 1 1 1\nv 0 1 0 1 1 1\nvt 0 0\nf 1/1 2/1 3/1\n";
    let mesh = crate::formats::read_text("a", text).unwrap().mesh;
    let glb = Glb::of(&textured(&mesh, [255, 0, 0, 255], Mat3::IDENTITY));
    let factor = &glb.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"];
    assert_eq!(*factor, json!([1.0, 0.0, 0.0, 1.0]));
    assert_eq!(glb.json["samplers"][0]["wrapS"], 33071);
}
