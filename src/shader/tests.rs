use super::log::first_error;
use super::*;
use crate::keys::{Parameter, Parameters};

const MAIN: &str = "void main() { gl_Position = vec4(0.0); }";

fn mistake(vertex: &str, fragment: &str) -> (Stage, Option<u32>, String) {
    let Mistake { stage, line, message } = Program::parse(vertex, fragment).unwrap_err();
    (stage, line, message)
}

#[test]
fn each_drivers_log_gives_its_line_and_its_words() {
    for (log, words) in [
        (
            "0:3(1): warning: unused\n0:25(31): error: `bleu' undeclared\n0:26(1): error: x",
            "`bleu' undeclared",
        ),
        ("0:25(2): preprocessor error: #error stop", "#error stop"),
        ("0(25) : error C1503: undefined variable \"bleu\"\n", "undefined variable \"bleu\""),
        ("ERROR: 0:25: 'bleu' : undeclared identifier\n\0", "'bleu' : undeclared identifier"),
        (
            "WARNING: 0:2: 'error' : unused\nERROR: 0:25: Use of undeclared identifier 'bleu'",
            "Use of undeclared identifier 'bleu'",
        ),
        (
            "Fragment shader failed to compile with the following errors:\n\
             ERROR: 0:25: error(#143) Undeclared identifier: bleu\n\
             ERROR: error(#273) 1 compilation errors.  No code generated",
            "Undeclared identifier: bleu",
        ),
    ] {
        assert_eq!(first_error(log), (Some(25), words.to_owned()));
    }
    assert_eq!(first_error("error: unresolved reference to `f'").0, None);
}

#[test]
fn rewriting_keeps_every_line_in_its_place() {
    let text = "\u{feff}/* Größe\r\n */\r\n#version 300 es\r\nprecision mediump float;\r\n\
        #define TWICE(x) \\\r\n  (2.0 * x)\r\nlayout(location = 0)\r\nin highp vec3 position; // é\r\n\
        #if 0\r\nin vec3 aPos; #if\r\n#endif\r\nvoid main() { LAST; }";
    let source = Source::parse(Stage::Vertex, text).unwrap().unwrap();
    assert!(source.code.lines().nth(11).unwrap().contains("LAST"), "{}", source.code);
    assert!(source.code.is_ascii());
    for gone in ["version", "precision", "highp", "layout", "aPos", "\\"] {
        assert!(!source.code.contains(gone), "{gone}");
    }
}

#[test]
fn a_name_from_elsewhere_gets_the_one_to_write() {
    for (declaration, wanted) in [
        ("in vec3 aPos", "write `position`. The attributes are `vec3 position`, `vec3 normal`"),
        ("attribute vec2 a_texCoord", "write `uv`"),
        ("uniform mat4 MVP", "write `projection * view * model`. The uniforms are `mat4 model`"),
        ("uniform mat4 uProjectionMatrix", "write `projection`"),
        ("uniform mat3 normalMatrix", "write `normal_matrix`"),
        ("uniform vec3 viewPos", "write `eye`"),
        ("uniform mat4 projecton", "write `projection`"),
        ("uniform vec4 light", "`light` is a `vec3`, not a `vec4`"),
        ("out vec4 world_position", "is a `vec3`"),
    ] {
        let name = declaration.rsplit(' ').next().unwrap();
        let (stage, line, message) =
            mistake(&format!("\n{declaration};\nvoid main() {{ {name}; }}"), "");
        assert!(message.contains(wanted), "{message}");
        assert_eq!((stage, line), (Stage::Vertex, Some(2)));
        assert!(Program::parse(&format!("{declaration};\n{MAIN}"), "").is_ok(), "it is not used");
    }
    assert!(mistake("void main() {\nftransform(); }", "").2.contains("projection * view"));
    assert!(mistake("", "void mainImage(out vec4 c, in vec2 at) {}").2.contains("texture_uv"));
    assert_eq!(mistake(&format!("in vec3 position\nin vec2 uv;\n{MAIN}"), "").1, Some(1));
}

#[test]
fn a_varying_must_be_written_as_it_is_read() {
    let fragment = "out vec4 color;\nin vec3 glow;\nvoid main() { color = vec4(glow, 1.0); }";
    for (vertex, wanted) in [
        (String::new(), "no vertex shader has `out vec3 glow`"),
        (format!("out vec4 glow; {MAIN}"), "write `in vec4 glow`"),
        (format!("flat out vec3 glow; {MAIN}"), "write `flat in vec3 glow`"),
    ] {
        let (stage, line, message) = mistake(&vertex, fragment);
        assert!(
            message.contains(wanted) && (stage, line) == (Stage::Fragment, Some(2)),
            "{message}"
        );
    }
}

#[test]
fn floats_with_no_parameter_are_listed() {
    let parameters = Parameters::from_iter([("red".to_owned(), Parameter::default())]);
    let text =
        "uniform float t, red, green;\n// uniform float gone;\nuniform highp float blue = .25f;";
    let wanted = [("green".to_owned(), 1, None), ("blue".to_owned(), 3, Some(0.25))];
    assert_eq!(missing_parameters(text, &parameters), wanted);
}

#[test]
fn no_text_makes_it_panic() {
    let words = "in out uniform vec3 float position = , ; ( ) { } [ ] # if 0 else endif \n \\\n /* */ // \
        layout precision for while main flat é version extension gl_FragColor define ifdef elif defined !";
    let (words, mut random) = (Vec::from_iter(words.split(' ')), fastrand::Rng::with_seed(1));
    let mut accepted = 0;
    for _ in 0..20_000 {
        let some = (0..random.usize(..14)).map(|_| *random.choice(&words).unwrap());
        let text = Vec::from_iter(some).join(" ");
        for (vertex, fragment) in [(text.as_str(), ""), ("", text.as_str())] {
            match Program::parse(vertex, fragment) {
                Ok(program) => {
                    accepted +=
                        usize::from(program.is_some_and(|it| it.vertex_text("", "", "").lead > 0))
                }
                Err(mistake) => assert!(
                    mistake.line.is_none_or(|line| line as usize <= text.split('\n').count())
                ),
            }
        }
    }
    assert!(accepted > 100);
}

#[test]
fn calls_that_double_at_each_level_are_refused_before_a_compiler_sees_them() {
    let functions = |level: usize| {
        format!("float f{level}(float x) {{ return f{0}(x) + f{0}(-x); }}\n", level - 1)
    };
    let macros = |level: usize| format!("#define f{level}(x) (f{0}(x) + f{0}(-x))\n", level - 1);
    for define in [&functions as &dyn Fn(usize) -> String, &macros] {
        let text = |levels: usize| {
            let all = String::from_iter((1..=levels).rev().map(define));
            format!("{all}void main() {{ gl_Position = vec4(f{levels}(1.0)); }}")
        };
        assert!(Program::parse(&text(10), "").is_ok());
        for levels in [30, 1000] {
            assert!(mistake(&text(levels), "").2.contains("2,000,000"));
        }
    }
}

#[test]
fn only_the_branches_that_count_are_kept() {
    let defines = "#define ON\n#define LEVEL 2\n#define GONE\n#undef GONE\n\
        #ifdef GL_ARB_any\n#define PERHAPS\n#endif\n";
    for (condition, kept) in [
        ("ifdef ON", "first"),
        ("ifndef ON", "second"),
        ("ifdef GONE", "second"),
        ("if OFF", "second"),
        ("if(LEVEL > 1 && !defined(OFF)) || 0", "first"),
        ("if defined ON && LEVEL != 2", "second"),
        ("if __VERSION__ >= 130", "first"),
        ("if 0\n#if 1\nthird\n#else\nthird\n#endif\n#elif LEVEL == 2", "first"),
        ("if 1\nthird\n#elif 1", "third"),
        ("ifdef PERHAPS", "first second"),
        ("if LEVEL + 1 == 3", "first second"),
    ] {
        let text = format!("{defines}#{condition}\nfirst\n#else\nsecond\n#endif\n{MAIN}");
        let source = Source::parse(Stage::Vertex, &text).unwrap().unwrap();
        let found = ["first", "second", "third"].into_iter().filter(|it| source.mentions(it));
        assert_eq!(Vec::from_iter(found).join(" "), kept, "{condition}");
        assert_eq!(source.code.lines().count(), text.lines().count());
    }
}
