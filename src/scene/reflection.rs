//! Phong's and Blinn's equations at one point, as `shaders/textbook.glsl` works them out.

use glam::DVec3;

use super::settings::Light;
use crate::frame::LightModel;
use crate::keys::Stored;
use crate::mesh::Color;

/// The vectors are along the world's axes.
#[derive(Clone, Debug, PartialEq)]
pub struct Reflection {
    pub light: Light,
    /// The surface's own, from 0 to 1.
    pub color: DVec3,
    pub normal: DVec3,
    pub to_light: DVec3,
    pub to_eye: DVec3,
}

/// What a lesson's words can quote, and its value.
type Quotable = (&'static str, fn(&Reflection) -> String);

pub const QUOTABLE: [Quotable; 7] = [
    ("point.n_dot_l", |it| thousandths(it.n_dot_l())),
    ("point.r_dot_v", |it| thousandths(it.r_dot_v())),
    ("point.n_dot_h", |it| thousandths(it.n_dot_h())),
    ("point.ambient", |it| thousandths(it.terms()[0])),
    ("point.diffuse", |it| thousandths(it.terms()[1])),
    ("point.specular", |it| thousandths(it.terms()[2])),
    ("point.color", |it| as_pixel(it.result()).to_value().to_string()),
];

pub fn thousandths(number: f64) -> String {
    crate::words::rounded(number, 0.1).replace('-', "−")
}

pub fn as_pixel(color: DVec3) -> Color {
    color.extend(1.0).to_array().map(|channel| (255.0 * channel).round() as u8)
}

impl Reflection {
    /// R: the direction in which a mirror would send the light.
    pub fn mirrored(&self) -> DVec3 {
        2.0 * self.n_dot_l() * self.normal - self.to_light
    }

    /// H: the normal of a mirror that would send the light to the eye.
    pub fn halfway(&self) -> DVec3 {
        (self.to_light + self.to_eye).normalize_or_zero()
    }

    /// N, L, V, R and H.
    pub fn vectors(&self) -> [(&'static str, DVec3); 5] {
        let (mirrored, halfway) = (self.mirrored(), self.halfway());
        [
            ("N", self.normal),
            ("L", self.to_light),
            ("V", self.to_eye),
            ("R", mirrored),
            ("H", halfway),
        ]
    }

    pub fn n_dot_l(&self) -> f64 {
        self.normal.dot(self.to_light)
    }

    pub fn r_dot_v(&self) -> f64 {
        self.mirrored().dot(self.to_eye)
    }

    pub fn n_dot_h(&self) -> f64 {
        self.normal.dot(self.halfway())
    }

    /// The one that the model raises to the shininess.
    pub fn highlight_cosine(&self) -> f64 {
        if self.light.model == LightModel::Blinn { self.n_dot_h() } else { self.r_dot_v() }
    }

    /// Ambient, diffuse and specular. The surface's colour is still to multiply the first two.
    pub fn terms(&self) -> [f64; 3] {
        let [ambient, diffuse, specular] = self.light.strengths();
        let gloss = self.highlight_cosine().max(0.0).powf(self.light.shininess).min(1e6);
        [ambient, diffuse * self.n_dot_l().max(0.0), specular * gloss]
    }

    /// What each term adds to the pixel.
    pub fn term_colors(&self) -> [DVec3; 3] {
        let [ambient, diffuse, specular] = self.terms();
        [ambient * self.color, diffuse * self.color, DVec3::splat(specular)]
    }

    /// A pixel shows anything above 1 as 1.
    pub fn result(&self) -> DVec3 {
        self.term_colors().into_iter().sum()
    }
}
