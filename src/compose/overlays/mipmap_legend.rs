//! The legend of the colours that stand for mipmap levels.

use glam::vec2;

use super::surroundings::backed;
use crate::compose::Lens;
use crate::compose::palette::Palette;
use crate::frame::{Fill, Mark, Shading, Texture, View};
use crate::texture::level_size;

/// In points.
const ROW_HEIGHT: f32 = 21.0;
const PATCH_WIDTH: f32 = 30.0;

/// At the right edge, since another object's measure may have the left.
pub fn add(view: &mut View, lens: &Lens, palette: &Palette) -> Option<()> {
    let fills = view.draws.iter().filter_map(|draw| draw.fill.as_ref());
    let textures =
        fills.filter(|fill| shows_its_texture(fill)).filter_map(|it| it.texture.as_ref());
    let textures: Vec<_> = textures.filter(|it| it.level_colors.is_some()).cloned().collect();
    let Texture { picture, level_colors, .. } = textures.first()?;
    let (colors, last) = ((*level_colors)?, textures.iter().map(Texture::last_level).max()?);
    let has_sizes = lens.size.x > 420.0
        && textures.iter().all(|it| it.picture.dimensions() == picture.dimensions());
    let rows = (last as usize + 1).min(colors.len());
    let top = ((lens.size.y - ROW_HEIGHT * rows as f32) / 2.0).min(64.0);
    let corner = |row: f32| vec2(lens.size.x - 14.0, top + ROW_HEIGHT * row);
    view.marks.push(backed("Mipmap level", corner(-0.2), vec2(1.0, 1.0), palette));
    for (level, &color) in (0..rows as u32).zip(colors) {
        let is_all_the_rest = level as usize + 1 == rows && level < last;
        let (min, max) =
            (corner(level as f32) - vec2(PATCH_WIDTH, 0.0), corner(level as f32 + 1.0));
        view.marks.push(Mark::Bar { min, max, colors: vec![color; 2] });
        view.marks.push(Mark::Text {
            text: if is_all_the_rest { format!("{level}+") } else { level.to_string() },
            at: min.midpoint(max),
            anchor: vec2(0.5, 0.5),
            size: 15.0,
            color: Palette::on(color).ink,
            backdrop: None,
        });
        if has_sizes && !is_all_the_rest {
            let (size, at) = (level_size(picture, level), min + vec2(-6.0, ROW_HEIGHT / 2.0));
            view.marks.push(backed(
                &format!("{} × {}", size.x, size.y),
                at,
                vec2(1.0, 0.5),
                palette,
            ));
        }
    }
    Some(())
}

fn shows_its_texture(fill: &Fill) -> bool {
    !matches!(fill.shading, Shading::Normals | Shading::Uv)
        && fill.own.as_ref().is_none_or(|own| own.program.fragment.is_none())
}
