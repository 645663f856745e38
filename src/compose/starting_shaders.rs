//! Short, whole shaders that draw a body as it is on the screen, for a user to start from.

use glam::{Mat3, Vec3};

use super::{Lens, PlacedBody};
use crate::frame::{Color, Fill, HeightRamp, Light, LightModel, Shading};

/// One shader's text as it is put together.
#[derive(Default)]
struct Text {
    declarations: Vec<String>,
    statements: Vec<String>,
}

impl Text {
    fn declare(&mut self, declaration: impl Into<String>) {
        self.declarations.push(declaration.into());
    }

    /// One or more lines of `main`.
    fn add(&mut self, lines: &str) {
        let indent =
            |line: &str| if line.is_empty() { String::new() } else { format!("    {line}") };
        self.statements.extend(lines.split('\n').map(indent));
    }

    fn whole(&self) -> String {
        let paragraph = |word: &&str| {
            let lines = self.declarations.iter().filter(|line| line.starts_with(*word));
            lines.map(|line| format!("{line}\n")).collect::<String>()
        };
        let paragraphs = ["in ", "uniform ", "out ", "const "].iter().map(paragraph);
        let head = Vec::from_iter(paragraphs.filter(|it| !it.is_empty())).join("\n");
        format!("#version 330 core\n\n{head}\nvoid main() {{\n{}\n}}\n", self.statements.join("\n"))
    }
}

/// With a point, since WebGL turns no int into a float.
fn float(number: f32) -> String {
    let digits = format!("{number:.3e}").parse().unwrap_or(number) + 0.0;
    format!("{:?}", if number.abs() >= 1e3 { number } else { digits })
}

fn vec3(color: Color) -> String {
    let channels = color.map(|channel| float((f32::from(channel) / 0.255).round() / 1e3));
    format!("vec3({})", channels[..3].join(", "))
}

/// What is on the screen, and so what the shaders must draw.
struct Appearance<'a> {
    fill: &'a Fill,
    light: &'a Light,
    lens: &'a Lens,
    has_vertex_colors: bool,
    is_lit_by_vertex: bool,
}

impl PlacedBody {
    /// The vertex and the fragment shader. With `are_a_pair`, they may have varyings of their own.
    pub fn starting_shaders(&self, lens: &Lens, light: &Light, are_a_pair: bool) -> [String; 2] {
        let plain = Fill::plain(Default::default(), self.look.shading, self.look.color);
        // A measure's colours are made on the CPU, and go once a fragment shader paints.
        let is_measured =
            self.field.is_some() && self.fill.iter().all(|it| it.height_ramp.is_none());
        let fill = self.fill.as_ref().filter(|_| !is_measured).unwrap_or(&plain);
        let has_colors = self.geometry.mesh().has_colors() && self.look.texture.source().is_none();
        let appearance = Appearance {
            fill,
            light,
            lens,
            has_vertex_colors: are_a_pair && has_colors && fill.height_ramp.is_none(),
            is_lit_by_vertex: are_a_pair && fill.shading == Shading::Gouraud,
        };
        [appearance.vertex().whole(), appearance.fragment().whole()]
    }
}

impl Appearance<'_> {
    fn vertex(&self) -> Text {
        let mut text = Text::default();
        let declarations = "in vec3 position;\nin vec3 normal;\nin vec2 uv;\n\
            uniform mat4 model, view, projection;\nuniform mat3 normal_matrix;\n\
            uniform float t; // The clock, in seconds.\n\
            out vec3 world_position;\nout vec3 world_normal;\nout vec2 texture_uv;";
        declarations.lines().for_each(|line| text.declare(line));
        text.add(
            "vec3 p = position;\n\
             world_position = (model * vec4(p, 1.0)).xyz;\n\
             world_normal = normalize(normal_matrix * normal);\n\
             texture_uv = uv;\n\
             gl_Position = projection * view * vec4(world_position, 1.0);",
        );
        if self.has_vertex_colors {
            text.declare("in vec4 vertex_color;");
            text.declare("out vec3 tint;");
            text.add("tint = vertex_color.rgb;");
        }
        if self.is_lit_by_vertex {
            text.declare("out vec3 lit;");
            text.declare("out float highlight;");
            text.add("\nvec3 N = world_normal;");
            self.add_lighting(&mut text, ["", ""]);
        }
        text
    }

    fn fragment(&self) -> Text {
        let mut text = Text::default();
        let declarations = "in vec3 world_position;\nin vec3 world_normal;\nin vec2 texture_uv;\n\
            out vec4 color;";
        declarations.lines().for_each(|line| text.declare(line));
        let color = match self.fill.shading {
            Shading::Uv => "texture_uv, 0.0",
            Shading::Normals => "0.5 + 0.5 * normalize(world_normal)",
            Shading::Unlit => {
                self.add_surface(&mut text);
                "surface"
            }
            shading => {
                self.add_surface(&mut text);
                if self.is_lit_by_vertex {
                    text.declare("in vec3 lit;");
                    text.declare("in float highlight;");
                } else {
                    text.add(match shading {
                        Shading::Flat => "\nvec3 across = dFdx(world_position);\nvec3 up = dFdy(world_position);\n\
                            vec3 N = normalize(cross(across, up));",
                        _ => "\nvec3 N = normalize(world_normal);\nif (!gl_FrontFacing) N = -N;",
                    });
                    self.add_lighting(&mut text, ["vec3 ", "float "]);
                }
                match self.light.model {
                    LightModel::Studio => "mix(surface * lit, vec3(1), highlight)",
                    _ => "surface * lit + highlight",
                }
            }
        };
        text.add(&format!("color = vec4({color}, 1.0);"));
        text
    }

    /// Sets `surface` to the colour before any light.
    fn add_surface(&self, text: &mut Text) {
        let Fill { color, back_color, texture, height_ramp, .. } = self.fill;
        let mut factors = Vec::new();
        if let Some(ramp) = height_ramp {
            factors.push(self.add_ramp(text, ramp));
        } else if let Some(texture) = texture {
            text.declare("uniform sampler2D picture;");
            let mut at = "texture_uv";
            if !texture.texture_from_uv.abs_diff_eq(Mat3::IDENTITY, 1e-6) {
                let numbers = texture.texture_from_uv.to_cols_array().map(float).join(", ");
                text.declare(format!("const mat3 texture_matrix = mat3({numbers});"));
                at = "(texture_matrix * vec3(texture_uv, 1.0)).xy";
            }
            let bias = texture.level_bias();
            let bias = if bias == 0.0 { String::new() } else { format!(", {}", float(bias)) };
            factors.push(format!("texture(picture, {at}{bias}).rgb"));
        }
        if self.has_vertex_colors {
            text.declare("in vec3 tint;");
            factors.push("tint".to_owned());
        }
        let is_patterned = !factors.is_empty();
        let surface = if is_patterned { factors.join(" * ") } else { vec3(*color) };
        text.add(&format!("vec3 surface = {surface};"));
        if let Some(back) = back_color.filter(|back| back[3] > 0) {
            text.declare(format!("const vec3 back = {};", vec3(back)));
            let mut tint = "back".to_owned();
            if is_patterned {
                text.declare("const vec3 grey = vec3(0.3, 0.6, 0.1);");
                tint += " * (0.55 + 0.45 * dot(surface, grey))";
            }
            if back[3] < u8::MAX {
                tint = format!("mix(surface, {tint}, {})", float(f32::from(back[3]) / 255.0));
            }
            text.add(&format!("if (!gl_FrontFacing)\n    surface = {tint};"));
        }
    }

    /// Gives the colour at the pixel's height.
    fn add_ramp(&self, text: &mut Text, HeightRamp { heights, colors }: &HeightRamp) -> String {
        let in_world = |height: f32| {
            let in_unit_space = (height * Vec3::Y).as_dvec3();
            self.lens.unit_from_world().inverse().transform_point3(in_unit_space).y as f32
        };
        let [low, high] = [heights.start, heights.end].map(|height| float(in_world(height)));
        let rows =
            colors.chunks(2).map(|row| Vec::from_iter(row.iter().copied().map(vec3)).join(", "));
        let rows = Vec::from_iter(rows).join(",\n    ");
        text.declare(format!("const float low = {low}, high = {high};"));
        text.declare(format!("const vec3 ramp[9] = vec3[9](\n    {rows});"));
        text.add(
            "float height = (world_position.y - low) / (high - low);\n\
             float at = 8.0 * clamp(height, 0.0, 0.999);\nint i = int(at);",
        );
        "mix(ramp[i], ramp[i + 1], fract(at))".to_owned()
    }

    /// Sets `lit` and `highlight` from `N`. `types` go before those two where they are new.
    fn add_lighting(&self, text: &mut Text, [vector, number]: [&str; 2]) {
        let Light { model, ambient, diffuse, specular, shininess, .. } = *self.light;
        text.declare("uniform vec3 eye, light; // Places in the world.");
        text.add("vec3 L = normalize(light - world_position);");
        text.add("vec3 V = normalize(eye - world_position);");
        let (third, cosine) = match model {
            LightModel::Phong => ("vec3 R = reflect(-L, N);", "dot(R, V)"),
            _ => ("vec3 H = normalize(L + V);", "dot(N, H)"),
        };
        text.add(third);
        if model.is_textbook() {
            let [ambient, diffuse, specular] = [ambient, diffuse, specular].map(float);
            text.declare(format!("const float ambient = {ambient}, diffuse = {diffuse};"));
            text.declare(format!(
                "const float specular = {specular}, shininess = {};",
                float(shininess)
            ));
            return text.add(&format!(
                "{vector}lit = vec3(ambient + diffuse * max(dot(N, L), 0.0));\n\
                 float gloss = pow(max({cosine}, 1e-9), shininess);\n\
                 {number}highlight = specular * gloss;"
            ));
        }
        let [ambient, diffuse, specular] = [ambient, 1.05 * (1.0 - ambient), specular].map(float);
        text.declare(format!(
            "const float ambient = {ambient}, diffuse = {diffuse}, specular = {specular};"
        ));
        text.add(&format!(
            "float facing = max(dot(N, L), 0.0);\n\
             vec3 sky = vec3(1.0) + vec3(0.12, 0.18, 0.28) * N.y;\n\
             float soft = facing * (1.45 - 0.45 * facing);\n\
             {vector}lit = ambient * sky + diffuse * soft;\n\
             float gloss = pow(max({cosine}, 0.0), 64.0);\n\
             {number}highlight = specular * gloss * min(8.0 * soft, 1.0);"
        ));
    }
}
