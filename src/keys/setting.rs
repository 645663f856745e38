//! What a declaration says about a setting, and which values it therefore admits.

use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

use super::{AUTO, Stored, Traits, Turn, Value};
use crate::formula::Scalar;
use crate::mesh::Color;
use crate::words::{capitalized, excerpt, nearest};

#[derive(Clone, Copy, Debug)]
pub struct Setting<'help> {
    pub key: &'static str,
    pub label: &'static str,
    /// What the course texts call it.
    pub symbol: &'static str,
    pub unit: &'static str,
    pub help: &'help str,
    pub kind: Kind,
    /// What it takes besides values of its kind, such as [`AUTO`].
    pub words: &'static [&'static str],
    /// What the window calls its choices, where their names would not do.
    pub choice_labels: &'static [&'static str],
    pub traits: Traits,
    pub turn: Turn,
}

/// A setting is identified by its key.
impl PartialEq for Setting<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Setting<'_> {}

impl Hash for Setting<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Switch,
    Number(NumberKind),
    Choice(&'static [&'static str]),
    Color,
    Text,
    /// A program, of many lines.
    Code(Language),
    /// This many numbers, with `;` between them.
    List(usize),
    /// Three formulas, with `;` between them.
    Formulas,
    File,
    /// One of these names, or a file.
    Texture(&'static [&'static str]),
    /// A built-in name, or a file.
    Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    JavaScript,
    Glsl,
}

#[derive(Clone, Copy, Debug)]
pub struct NumberKind {
    /// The useful range.
    pub slider: [f64; 2],
    pub legal: [f64; 2],
    pub whole: bool,
    pub logarithmic: bool,
}

/// Beyond this, a product of two settings could overflow a 32-bit float.
const LARGEST: f64 = 1e15;

impl Setting<'_> {
    pub const fn new(label: &'static str, kind: Kind) -> Self {
        let (traits, turn) = (Traits::empty(), Turn::Usual);
        Self {
            key: "",
            label,
            symbol: "",
            unit: "",
            help: "",
            kind,
            words: &[],
            choice_labels: &[],
            traits,
            turn,
        }
    }

    pub const fn number(label: &'static str, low: f64, high: f64) -> Self {
        let number = NumberKind {
            slider: [low, high],
            legal: [-LARGEST, LARGEST],
            whole: false,
            logarithmic: false,
        };
        Self::new(label, Kind::Number(number))
    }

    pub const fn period() -> Self {
        Self::number("Period", 0.2, 6.0).at_least(0.001).unit(" s")
    }

    pub const fn legal(mut self, low: f64, high: f64) -> Self {
        if let Kind::Number(number) = &mut self.kind {
            number.legal = [low, high];
        }
        self
    }

    pub const fn at_least(self, low: f64) -> Self {
        self.legal(low, LARGEST)
    }

    pub const fn whole(mut self) -> Self {
        if let Kind::Number(number) = &mut self.kind {
            number.whole = true;
        }
        self
    }

    pub const fn logarithmic(mut self) -> Self {
        if let Kind::Number(number) = &mut self.kind {
            number.logarithmic = true;
        }
        self
    }

    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub const fn symbol(self, symbol: &'static str) -> Self {
        Self { symbol, ..self }
    }

    pub const fn optional(self) -> Self {
        self.or(&[AUTO])
    }

    pub const fn or(self, words: &'static [&'static str]) -> Self {
        Self { words, ..self }
    }

    pub const fn labelled(self, choice_labels: &'static [&'static str]) -> Self {
        Self { choice_labels, ..self }
    }

    /// What the window calls one of its choices.
    pub fn label_of(&self, choice: &str) -> String {
        let names = if let Kind::Choice(names) = self.kind { names } else { &[] };
        let mut labelled = names.iter().zip(self.choice_labels);
        labelled
            .find(|(name, _)| **name == choice)
            .map_or_else(|| capitalized(choice), |(_, label)| (*label).to_owned())
    }

    /// A number from 0 to 1.
    pub const fn share(label: &'static str) -> Self {
        Self::number(label, 0.0, 1.0).legal(0.0, 1.0)
    }

    pub const fn with(self, traits: Traits) -> Self {
        Self { traits: self.traits.union(traits), ..self }
    }

    pub const fn in_turn(self, turn: Turn) -> Self {
        Self { turn, ..self }
    }

    pub const fn named(self, key: &'static str, help: &'static str) -> Self {
        let help = help.trim_ascii();
        Self { key, help, ..self }
    }

    /// The value in this setting's own kind, with a path taken from `folder`; or what would work.
    pub fn admit(&self, value: &Value, folder: &Path) -> Result<Value, String> {
        let text = value.to_string();
        let word = text.trim().to_lowercase();
        if self.words.contains(&word.as_str()) {
            return Ok(word.into());
        }
        let path = || value.to_path();
        let among = |names: &[&str]| names.contains(&word.as_str()).then(|| word.clone().into());
        let admitted = match self.kind {
            Kind::Switch => bool::from_value(value).map(Value::Switch),
            Kind::Number(number) => number.admit(value).map(Value::Number),
            Kind::Choice(names) => among(names),
            Kind::Color => Color::from_value(value).map(|color| color.to_value()),
            Kind::Text | Kind::Code(_) | Kind::Formulas => Some(Value::Text(text.clone())),
            Kind::List(length) => {
                let numbers = value.as_list().filter(|numbers| numbers.len() == length);
                numbers.map(|numbers| Value::list(&numbers))
            }
            Kind::File if text.is_empty() => Some(Value::Path(PathBuf::new())),
            Kind::File => Some(Value::Path(folder.join(path()))),
            Kind::Source if path().extension().is_none() => Some(text.trim().into()),
            Kind::Source => Some(Value::Path(folder.join(path()))),
            Kind::Texture(names) => among(names)
                .or_else(|| path().extension().map(|_| Value::Path(folder.join(path())))),
        };
        admitted.ok_or_else(|| {
            let names = match self.kind {
                Kind::Choice(names) | Kind::Texture(names) => names,
                _ => &[],
            };
            let guess = nearest(&word, names).map(|name| format!("; the nearest is `{name}`"));
            let guess = guess.or_else(|| {
                let Kind::Number(kind) = self.kind else { return None };
                let is_huge = NumberKind::read(&text).is_some_and(|number| number.abs() > LARGEST);
                let has_comma = text.contains(',') && !kind.whole;
                let hints = [
                    (is_huge, "; this one is too large"),
                    (has_comma, ", with a point for its decimals"),
                ];
                hints.into_iter().find(|hint| hint.0).map(|(_, hint)| hint.to_owned())
            });
            let (typed, wanted) = (excerpt(&text), self.wanted());
            format!("`{typed}` will not do: use {wanted}{}", guess.unwrap_or_default())
        })
    }

    /// The values that it takes, in words.
    pub fn wanted(&self) -> String {
        let wanted = match self.kind {
            Kind::Switch => "true or false".to_owned(),
            Kind::Number(number) => number.wanted(),
            Kind::Choice(names) => format!("one of {}", names.join(", ")),
            Kind::Color => "a colour as #rrggbb".to_owned(),
            Kind::Text => "text".to_owned(),
            Kind::Code(Language::JavaScript) => "JavaScript".to_owned(),
            Kind::Code(Language::Glsl) => "GLSL".to_owned(),
            Kind::List(length) => format!("{length} numbers with `;` between them"),
            Kind::Formulas => "three formulas as `x; y; z`".to_owned(),
            Kind::Source => "a built-in name or a file".to_owned(),
            Kind::File => "a file's path".to_owned(),
            Kind::Texture(names) => {
                let names = names.join(", ");
                format!("{names}, or a PNG, JPEG, BMP or RAW file")
            }
        };
        self.words.iter().fold(wanted, |wanted, word| wanted + ", or " + word)
    }
}

impl NumberKind {
    /// Text may be a constant formula, such as `2pi`.
    pub fn read(text: &str) -> Option<f64> {
        let plain = text.trim().parse().ok();
        let number = plain.or_else(|| Some(Scalar::compile(text, &[]).ok()?.value(&[])));
        number.filter(|number| number.is_finite())
    }

    fn admit(&self, value: &Value) -> Option<f64> {
        let number = value.as_number().or_else(|| Self::read(&value.to_string()))?;
        let legal = (self.legal[0]..=self.legal[1]).contains(&number);
        (legal && (!self.whole || number.fract() == 0.0)).then_some(number)
    }

    fn wanted(&self) -> String {
        let number = if self.whole { "a whole number" } else { "a number" };
        match self.legal {
            [low, high] if high < LARGEST => format!("{number} from {low} to {high}"),
            [low, _] if low > -LARGEST => format!("{number} from {low} up"),
            _ => number.to_owned(),
        }
    }
}

/// A struct whose fields are settings.
pub trait Group {
    fn settings(&self) -> &'static [&'static Setting<'static>];
    /// `None` if the setting is not here.
    fn get(&self, setting: &Setting) -> Option<Value>;
    /// `None` if the setting is not here, or the field cannot hold the value.
    fn set(&mut self, setting: &Setting, value: &Value) -> Option<()>;
}

/// A [`Group`] that [`settings`] declares.
pub trait Declared {
    const ALL: &'static [&'static Setting<'static>];
}

/// `None` where none of the groups has the setting.
pub fn set_in<'a>(
    groups: impl IntoIterator<Item = &'a mut dyn Group>,
    setting: &Setting,
    value: &Value,
    folder: &Path,
) -> Option<Result<(), String>> {
    let group = groups.into_iter().find(|group| group.settings().contains(&setting))?;
    let unfit = || format!("`{}` will not do. {}", excerpt(&value.to_string()), setting.help);
    Some(setting.admit(value, folder).and_then(|it| group.set(setting, &it).ok_or_else(unfit)))
}

/// Declares a [`Group`], with a constant for each setting: the field `cull` of `Look` gets
/// `Look::CULL`. Each entry is its help, then `"key" => field: Type = default, setting;`. Traits in
/// brackets go for the whole group after its name, and for one setting after its key.
macro_rules! settings {
    ($(#[$about:meta])* pub struct $Group:ident $([$($of_all:ident),*])? {$(
        $(#[doc = $help:literal])+
        $key:literal $([$($own:ident),*])? => $field:ident: $Type:ty = $default:expr, $setting:expr;
    )*}) => {pastey::paste! {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $Group {
            $($(#[doc = $help])+ pub $field: $Type,)*
        }

        impl Default for $Group {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $Group {
            const TRAITS: $crate::keys::Traits =
                $crate::keys::Traits::empty()$($(.union($crate::keys::Traits::$of_all))*)?;
            $(pub const [<$field:upper>]: &'static $crate::keys::Setting<'static> = &$setting
                .named($key, concat!($($help),+))
                .with(Self::TRAITS)$($(.with($crate::keys::Traits::$own))*)?;)*
        }

        impl $crate::keys::Declared for $Group {
            const ALL: &'static [&'static $crate::keys::Setting<'static>] =
                &[$(Self::[<$field:upper>]),*];
        }

        impl $crate::keys::Group for $Group {
            fn settings(&self) -> &'static [&'static $crate::keys::Setting<'static>] {
                <Self as $crate::keys::Declared>::ALL
            }

            fn get(&self, setting: &$crate::keys::Setting) -> Option<$crate::keys::Value> {
                match setting.key {
                    $($key => Some($crate::keys::Stored::to_value(&self.$field)),)*
                    _ => None,
                }
            }

            fn set(&mut self, setting: &$crate::keys::Setting, value: &$crate::keys::Value) -> Option<()> {
                match setting.key {
                    $($key => self.$field = $crate::keys::Stored::from_value(value)?,)*
                    _ => return None,
                }
                Some(())
            }
        }
    }};
}
pub(crate) use settings;

/// Gives a struct the two ways to go through those of its fields that are [`Group`]s.
macro_rules! groups {
    ($Owner:ty: $($field:ident),*) => {
        impl $Owner {
            pub(crate) fn groups(&self) -> impl Iterator<Item = &dyn $crate::keys::Group> {
                [$(&self.$field as &dyn $crate::keys::Group),*].into_iter()
            }

            pub(crate) fn groups_mut(&mut self) -> impl Iterator<Item = &mut dyn $crate::keys::Group> {
                [$(&mut self.$field as &mut dyn $crate::keys::Group),*].into_iter()
            }
        }
    };
}
pub(crate) use groups;
