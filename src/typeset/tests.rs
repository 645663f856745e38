use egui::epaint::text::ViewportKey;
use egui::epaint::{Fonts, TextOptions};
use egui::{FontId, Pos2, Rect, Shape};

use super::code::{Token, matching_bracket, tokens};
use super::math::symbols::{BLACKBOARD, SIGNS};
use super::*;

const STYLE: Style = Style { size: 16.0, bold: false, dark: true };

fn read(text: &str) -> Prose {
    Prose::read(text, &|name| match name {
        "area" => Some("12.5".to_owned()),
        "formula" => Some("*a* $b$".to_owned()),
        _ => None,
    })
}

fn fonts() -> Fonts {
    let mut fonts = Fonts::new(TextOptions::default(), crate::fonts::definitions());
    fonts.begin_pass(TextOptions::default(), ViewportKey::default());
    fonts
}

/// Each piece of text, and the box around its ink.
fn painted(fonts: &mut Fonts, text: &str, width: f32) -> Vec<(String, Rect)> {
    let fonts = &mut fonts.with_pixels_per_point(1.0);
    let page = read(text).lay_out(fonts, STYLE, width);
    let Shape::Vec(shapes) = page.shape(fonts, Pos2::ZERO, Rect::EVERYTHING) else { panic!() };
    let text_of = |shape: Shape| match shape {
        Shape::Text(it) => Some((it.galley.text().to_owned(), it.visual_bounding_rect())),
        _ => None,
    };
    shapes.into_iter().filter_map(text_of).collect()
}

#[test]
fn text_that_only_looks_like_markup_stays_as_it_was_typed() {
    for text in [
        "a*b*c, 2 * x * y, (a+b)*(c+d)*(e+f), x**2 + y**2, u.*v + u.*w",
        "A_y and A_x, GL_UNSIGNED_INT, __LINE__, (p)_i + (q)_j",
        "It costs $5, or $5-$10 in $HOME/$USER",
        "files (*.obj) or (*.stl), /* one */ and /* two */",
        "<b>bold</b> <script>x</script> &amp; <https://example.org> vector<int>",
        "[a link](https://example.org) ![b](c.png) v[i](x)\n[1]: note",
        "# of vertices\n> 0\n===\n---\n***\n~~~",
        "corners\n- edges\n+ faces",
        "for each row\n    for each column\n\tadd",
        r"C:\meshes\[old]\ and \\server\{x}",
    ] {
        let plain = Body::Paragraph(vec![Span::Text(text.to_owned(), Face::default())]);
        assert_eq!(read(text).blocks, [Block { depth: 0, marker: None, body: plain }]);
    }
}

#[test]
fn bold_italics_and_code_are_read() {
    let Body::Paragraph(spans) = &read(r"**a*b** (*c*), _d_ `e*f*` \*g\*").blocks[0].body else {
        panic!()
    };
    let (bold, italic, code, plain) = (true, true, true, Face::default());
    let wanted = [
        ("a*b", Face { bold, ..plain }),
        (" (", plain),
        ("c", Face { italic, ..plain }),
        ("), ", plain),
        ("d", Face { italic, ..plain }),
        (" ", plain),
        ("e*f*", Face { code, ..plain }),
        (" *g*", plain),
    ];
    assert_eq!(*spans, wanted.map(|(text, face)| Span::Text(text.to_owned(), face)));
}

#[test]
fn lists_nest_keep_their_numbers_and_end_at_the_next_plain_line() {
    let prose = read("Do:\n3. a\n   - b\n   - c\n7. d\nThen\n```glsl\n  x < *y*;\n```");
    assert_eq!(prose.plain(), "Do:\n3. a\n• b\n• c\n7. d\nThen\n  x < *y*;");
    assert_eq!(Vec::from_iter(prose.blocks.iter().map(|it| it.depth)), [0, 1, 2, 2, 1, 0, 0]);
    assert!(matches!(prose.blocks[6].body, Body::Code(_)));
}

#[test]
fn live_values_and_the_braces_of_tex_do_not_collide() {
    for (text, wanted) in [
        ("**{area}** `{area}` {other} {formula}", "12.5 12.5 {other} *a* $b$"),
        (r"$\frac{area}{2}$, $A_{area}$, $\text{area}$", "(area)/2, A_(area), area"),
        (r"$A = {area}$, $\frac{{area}}{2}$, $\text{is {area}}$", "A = 12.5, 12.5/2, is\u{a0}12.5"),
    ] {
        assert_eq!(read(text).plain(), wanted);
    }
}

#[test]
fn tex_is_read_and_unknown_commands_stay() {
    for (text, wanted) in [
        (r"$\sin\theta \cdot \varphi^2 \times \Omega_{i+1}$", "sin θ·φ^2×Ω_(i+1)"),
        (r"$\frac12 \le \sqrt[3]{x-1}$, the $n$th", "1/2 ≤ 3√(x−1), the nth"),
        (r"$\left\{ a \rightarrow b \right.$ $\{a*b*c\}$", "{a → b {a∗b∗c}"),
        (r"$$\begin{pmatrix} a & b \\ c & d \\ \end{pmatrix}$$", "(a, b; c, d)"),
        (r"$\wobble{a}{b}\mathbb{X}$", r"\wobble{a}{b} \mathbb{X} "),
    ] {
        assert_eq!(read(text).plain(), wanted);
    }
}

#[test]
fn scripts_and_fractions_stand_where_they_belong() {
    let pieces = painted(&mut fonts(), r"$X_1^2 \frac{3}{4}$", 300.0);
    let [base, lower, upper, top, bottom] =
        ["X", "1", "2", "3", "4"].map(|text| pieces.iter().find(|it| it.0 == text).unwrap().1);
    assert!(lower.bottom() > base.bottom() && upper.top() < base.top());
    assert!(top.bottom() < base.center().y + 1.0 && base.center().y < bottom.top());
    assert!((top.center().x - bottom.center().x).abs() < 1.5);
}

#[test]
fn everything_wraps_within_the_width() {
    let text = format!(
        "{} {}\n- ${}1$\n- b\n```\n{}\n```",
        "word ".repeat(20),
        "m".repeat(60),
        "a+".repeat(40),
        "f(x),".repeat(30)
    );
    let pieces = painted(&mut fonts(), &text, 200.0);
    assert!(pieces.len() > 200 && pieces.iter().all(|(_, ink)| ink.right() <= 201.0));
}

#[test]
fn any_text_at_all_can_be_laid_out() {
    let parts: Vec<_> = r"$ $$ { } ^ _ \ \\ \frac \sqrt [ \left \right \begin{matrix} \end & * ** ` ``` - 1. é x \text"
        .split(' ')
        .chain([" ", " ", "\n", "\n  ", "\r"])
        .collect();
    let (mut random, mut fonts) = (fastrand::Rng::with_seed(1), fonts());
    let texts = (0..3000).map(|_| (0..20).map(|_| parts[random.usize(..parts.len())]).collect());
    for text in texts.collect::<Vec<String>>() {
        let page = read(&text).lay_out(&mut fonts.with_pixels_per_point(1.0), STYLE, 100.0);
        assert!(page.size.is_finite(), "{text}");
    }
}

/// Few pieces, repeated many times, are what nests deeply or is searched again and again.
#[test]
fn repeated_pieces_fit_a_small_stack() {
    let pieces = r#"{ } x^{ x_{ ^ _ x \ \frac \sqrt \sqrt[ \left( \left{ \hat \mathbf{ \text{ \mathbb
        \begin \begin{matrix} & \\ $ $$ * ** ` ``` - 1. 100000. " \" ' \' /* ["#;
    let pieces = Vec::from_iter(pieces.split_whitespace().chain([" ", "\t", "\n", "\r", "\n  "]));
    let mut random = fastrand::Rng::with_seed(2);
    let mut units = Vec::from_iter(pieces.iter().map(|it| it.to_string()));
    units.extend((0..60).map(|_| (0..3).map(|_| pieces[random.usize(..pieces.len())]).collect()));
    units.extend([r"\mathbb {\left{}", "1. ", "100000.\t", "x^{x_{"].map(String::from));
    let read_all = move || {
        let mut fonts = fonts();
        for unit in units {
            for [start, end] in [["$x", "x$"], ["```\n\"'", "\n```"], ["", "x\ny"]] {
                let prose = read(&format!("{start}{}{end}", unit.repeat(3000 / unit.len())));
                let page = prose.lay_out(&mut fonts.with_pixels_per_point(1.0), STYLE, 300.0);
                assert!(page.size.is_finite() && !prose.plain().is_empty(), "{start}{unit}");
            }
        }
    };
    std::thread::Builder::new().stack_size(1 << 19).spawn(read_all).unwrap().join().unwrap();
}

#[test]
fn what_is_left_open_is_read_only_once() {
    let quotes = format!("\"{}", r#"\""#.repeat(100_000));
    assert_eq!(tokens(&quotes).count(), 100_001);
    let groups = r"\mathbb {\left{}".repeat(20_000);
    assert_eq!(read(&format!("${groups}$")).plain().trim_end(), groups);
    let lists = read(&format!("{}x{}y", "1. ".repeat(30_000), "\n".repeat(30_000)));
    assert_eq!(Vec::from_iter(lists.blocks.iter().map(|it| it.depth)), [1, 0]);
}

#[test]
fn mathematics_may_touch_a_number() {
    assert_eq!(read(r"3$\times$3, $\pi$2, $x^2$3, $-$1").plain(), "3×3, π2, x^23, −1");
}

#[test]
fn no_line_of_an_equation_starts_a_list() {
    for (text, wanted) in [
        ("$$\nx = a\n- b\n- c\n$$", "x = a−b−c"),
        ("So $$a\n* b\n* c +\n1. 5$$\n- d", "So\na∗b∗c+1.5\n- d"),
        ("- one $$a\n- b$$\n- two", "• one\na−b\n• two"),
        ("`$$` or $$\n- a\n- b", "$$ or $$\n• a\n• b"),
    ] {
        assert_eq!(read(text).plain(), wanted);
    }
}

#[test]
fn the_fonts_have_every_sign() {
    let mut fonts = fonts();
    let signs = SIGNS.split(' ').skip(1).step_by(2).chain(BLACKBOARD.map(|it| it.1));
    let signs: String = signs.chain(["αθφωΩ−•"]).collect();
    for family in [egui::FontFamily::Proportional, crate::fonts::bold(), crate::fonts::italic()] {
        let font = FontId::new(14.0, family);
        assert_eq!(String::from_iter(signs.chars().filter(|&it| !fonts.has_glyph(&font, it))), "");
    }
}

#[test]
fn code_is_split_into_its_kinds_and_nothing_is_lost() {
    let code = "for (vec3 p2 = f(.5e3, \"a\\\"//\")) /* if\n */ it's // int";
    assert_eq!(String::from_iter(tokens(code).map(|it| it.0)), code);
    let wanted = [
        ("for", Token::Keyword),
        ("vec3", Token::Type),
        ("f", Token::Call),
        (".5e3", Token::Number),
        ("\"a\\\"//\"", Token::Text),
        ("/* if\n */", Token::Comment),
        ("// int", Token::Comment),
    ];
    assert_eq!(Vec::from_iter(tokens(code).filter(|it| it.1 != Token::Plain)), wanted);
}

#[test]
fn a_template_string_has_code_in_its_holes() {
    let code = "f(`a\n\\`${ {b: `)`} }c`, 1)";
    let of_kind = |kind| Vec::from_iter(tokens(code).filter(|it| it.1 == kind).map(|it| it.0));
    assert_eq!(of_kind(Token::Text), ["`a\n\\`${", "`)`", "}c`"]);
    assert_eq!(matching_bracket(code, 1), Some(code.len() - 1));
    assert_eq!(matching_bracket(code, code.len() - 1), Some(1));
    assert_eq!(matching_bracket(code, code.find(')').unwrap()), None);
}
