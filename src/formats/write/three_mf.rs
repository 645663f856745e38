//! 3MF in millimetres: an object for each part, whose triangles share their points.

use std::io::{self, BufWriter, Cursor, Write};

use indexmap::{IndexMap, IndexSet};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::stream::{push_numbers, write_each};
use super::{Contents, Part};
use crate::mesh::colors::multiply;
use crate::mesh::{Color, Positions, triangulate, weld};
use crate::texture::Filter;

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
const OPC: &str = "http://schemas.openxmlformats.org/package/2006";
const SCHEMAS: &str = "http://schemas.microsoft.com/3dmanufacturing";
const MODEL: &str = "/3D/3dmodel.model";

fn picture_path(picture: usize) -> String {
    format!("/3D/Textures/{}.png", picture + 1)
}

pub fn write(contents: &Contents, out: &mut (dyn Write + Send)) -> io::Result<()> {
    // Some slicers cannot read a zip file whose sizes come after its data, so it is made in memory.
    let mut zip = ZipWriter::new(Cursor::new(Vec::new())).set_auto_large_file();
    let packed = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .compression_level(Some(2));
    let pictures = (0..contents.pictures.len()).map(picture_path);
    let mut files = vec![
        ("/[Content_Types].xml".to_owned(), content_types()),
        ("/_rels/.rels".to_owned(), relationships("3dmodel", [MODEL.to_owned()].into_iter())),
    ];
    if !contents.pictures.is_empty() {
        let textures = relationships("3dtexture", pictures.clone());
        files.push(("/3D/_rels/3dmodel.model.rels".to_owned(), textures));
    }
    let texts = files.iter().map(|(path, text)| (path.clone(), text.as_bytes()));
    for (path, bytes) in texts.chain(pictures.zip(contents.pictures.values().map(|it| &*it.bytes)))
    {
        zip.start_file(&path[1..], packed)?;
        zip.write_all(bytes)?;
    }
    zip.start_file(&MODEL[1..], packed)?;
    let mut model = BufWriter::new(&mut zip);
    write_model(contents, &mut model)?;
    model.into_inner().map_err(io::IntoInnerError::into_error)?;
    out.write_all(zip.finish()?.get_ref())
}

fn content_types() -> String {
    let types = [
        ("rels", "application/vnd.openxmlformats-package.relationships+xml"),
        ("model", "application/vnd.ms-package.3dmanufacturing-3dmodel+xml"),
        ("png", "image/png"),
    ];
    let types =
        types.map(|(end, kind)| format!(r#"<Default Extension="{end}" ContentType="{kind}"/>"#));
    format!(r#"{DECLARATION}<Types xmlns="{OPC}/content-types">{}</Types>"#, types.concat())
}

fn relationships(kind: &str, targets: impl Iterator<Item = String>) -> String {
    let one = |(id, target)| {
        format!(r#"<Relationship Id="rel{id}" Target="{target}" Type="{SCHEMAS}/2013/01/{kind}"/>"#)
    };
    let all: String = targets.enumerate().map(one).collect();
    format!(r#"{DECLARATION}<Relationships xmlns="{OPC}/relationships">{all}</Relationships>"#)
}

fn write_model(contents: &Contents, out: &mut (dyn Write + Send)) -> io::Result<()> {
    writeln!(out, "{DECLARATION}")?;
    writeln!(
        out,
        r#"<model unit="millimeter" xmlns="{SCHEMAS}/core/2015/02" xmlns:m="{SCHEMAS}/material/2015/02">"#
    )?;
    writeln!(out, r#"<metadata name="Application">Chalkmesh</metadata><resources>"#)?;
    let (mut last_id, mut items) = (0, String::new());
    for part in &contents.parts {
        let object = Object::of(contents, part);
        if !object.triangles.is_empty() {
            last_id = object.write(part, last_id + 1, out)?;
            items += &format!(r#"<item objectid="{last_id}"/>"#);
        }
    }
    writeln!(out, "</resources><build>{items}</build></model>")
}

#[derive(Default)]
struct Object {
    /// The part's vertex for each of its points.
    vertices: Vec<u32>,
    triangles: Vec<[u32; 3]>,
    /// For each triangle: its place in `uvs` unless it is of colours, and each corner's place there.
    properties: Vec<(Option<usize>, [usize; 3])>,
    colors: IndexSet<Color>,
    /// The bits of the UVs that are used on each picture, by its place and whether it repeats.
    uvs: IndexMap<(usize, bool), IndexSet<[u32; 2]>>,
}

impl Object {
    fn of(contents: &Contents, part: &Part) -> Self {
        let (mesh, has_colors) = (&part.mesh, contents.has_colors());
        let (points, triangles, mut object) = (weld(mesh), triangulate(mesh), Self::default());
        let mut places = vec![0; mesh.positions.len()];
        for vertex in 0..mesh.positions.len() as u32 {
            if points.of_vertex(vertex) == vertex && points.is_used(vertex) {
                places[vertex as usize] = object.vertices.len() as u32;
                object.vertices.push(vertex);
            }
        }
        for (triangle, vertices) in triangles.as_slice().iter().enumerate() {
            let [a, b, c] = vertices.map(|vertex| places[points.of_vertex(vertex) as usize]);
            // The format forbids a triangle with one point twice.
            if a == b || b == c || c == a {
                continue;
            }
            object.triangles.push([a, b, c]);
            let face = triangles.face(triangle);
            if let Some((picture, texture)) =
                contents.picture_of(mesh, face).zip(mesh.texture_of(face))
            {
                let entry = object.uvs.entry((picture, texture.repeat));
                let (group, uvs) = (entry.index(), entry.or_default());
                let places = triangles.corners(triangle).map(|corner| {
                    let uv = mesh.uv_at(corner).unwrap_or_default();
                    uvs.insert_full(uv.to_array().map(f32::to_bits)).0
                });
                object.properties.push((Some(group), places));
            } else if has_colors {
                let of_face = part.face_color(face, true);
                let colors = vertices.map(|it| multiply(part.vertex_color(it as usize), of_face));
                object.properties.push((None, colors.map(|it| object.colors.insert_full(it).0)));
            }
        }
        object
    }

    /// Numbers its resources from `first_id`, and gives the last, which is the object's own.
    fn write(
        &self,
        part: &Part,
        first_id: usize,
        out: &mut (dyn Write + Send),
    ) -> io::Result<usize> {
        let id_of = |group: Option<usize>| group.map_or(first_id, |group| first_id + 2 * group + 2);
        self.write_groups(id_of, part.filter, out)?;
        let id = first_id + 2 * self.uvs.len() + 1;
        let name = quick_xml::escape::escape(part.name.replace(char::is_control, " "));
        write!(out, r#"<object id="{id}" type="model" name="{name}""#)?;
        if let Some((group, _)) = self.properties.first() {
            write!(out, r#" pid="{}" pindex="0""#, id_of(*group))?;
        }
        writeln!(out, "><mesh><vertices>")?;
        write_each(out, self.vertices.len(), |point, text| {
            let (axes, vertex) = (["x", "y", "z"], self.vertices[point] as usize);
            text.extend_from_slice(b"<vertex");
            match &part.mesh.positions {
                Positions::Single(all) => push_reals(text, axes, all[vertex].to_array()),
                Positions::Double(all) => push_reals(text, axes, all[vertex].to_array()),
            }
            text.extend_from_slice(b"/>\n");
        })?;
        writeln!(out, "</vertices><triangles>")?;
        let is_varied = self.colors.len() > 1 || !self.uvs.is_empty();
        write_each(out, self.triangles.len(), |triangle, text| {
            let [a, b, c] = self.triangles[triangle];
            write!(text, r#"<triangle v1="{a}" v2="{b}" v3="{c}""#).ok();
            if let Some((group, [a, b, c])) = self.properties.get(triangle).filter(|_| is_varied) {
                write!(text, r#" pid="{}" p1="{a}" p2="{b}" p3="{c}""#, id_of(*group)).ok();
            }
            text.extend_from_slice(b"/>\n");
        })?;
        writeln!(out, "</triangles></mesh></object>")?;
        Ok(id)
    }

    /// Each picture takes the id before that of its UVs.
    fn write_groups(
        &self,
        id_of: impl Fn(Option<usize>) -> usize,
        filter: Filter,
        out: &mut (dyn Write + Send),
    ) -> io::Result<()> {
        let filter = if filter == Filter::Mipmap { "auto".to_owned() } else { filter.to_string() };
        if !self.colors.is_empty() {
            writeln!(out, r#"<m:colorgroup id="{}">"#, id_of(None))?;
            for &color in &self.colors {
                writeln!(out, r##"<m:color color="#{:08X}"/>"##, u32::from_be_bytes(color))?;
            }
            writeln!(out, "</m:colorgroup>")?;
        }
        for (group, (&(picture, repeat), uvs)) in self.uvs.iter().enumerate() {
            let (id, path) = (id_of(Some(group)), picture_path(picture));
            let (picture_id, style) = (id - 1, if repeat { "wrap" } else { "clamp" });
            writeln!(
                out,
                r#"<m:texture2d id="{picture_id}" path="{path}" contenttype="image/png" tilestyleu="{style}" tilestylev="{style}" filter="{filter}"/>"#
            )?;
            writeln!(out, r#"<m:texture2dgroup id="{id}" texid="{picture_id}">"#)?;
            write_each(out, uvs.len(), |place, text| {
                text.extend_from_slice(b"<m:tex2coord");
                push_reals(text, ["u", "v"], uvs[place].map(f32::from_bits));
                text.extend_from_slice(b"/>\n");
            })?;
            writeln!(out, "</m:texture2dgroup>")?;
        }
        Ok(())
    }
}

/// Appends each number as an attribute.
fn push_reals<const N: usize>(
    text: &mut Vec<u8>,
    names: [&str; N],
    numbers: [impl zmij::Float; N],
) {
    for (name, number) in names.into_iter().zip(numbers) {
        write!(text, " {name}=").ok();
        let space = text.len();
        push_numbers(text, [number]);
        text[space] = b'"';
        text.push(b'"');
    }
}
