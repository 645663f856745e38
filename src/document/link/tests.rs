use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::*;
use crate::document::{Action, Clock, Document, Session, catalogue};
use crate::keys::Patch;

fn patch(settings: &[&str]) -> Patch {
    let pairs = settings.iter().filter_map(|setting| setting.split_once('='));
    pairs.map(|(key, value)| (key.into(), value.into())).collect()
}

fn session(document: Document, settings: &[&str]) -> Session {
    let clock = Clock::starting(document.held_time(), 0.0);
    let mut session = Session::new(document, clock);
    session.apply(Action::Set(patch(settings))).unwrap();
    session
}

fn opened(address: &str) -> Document {
    open(address).unwrap_or_else(|error| panic!("{address}: {error}")).document
}

fn refusal(address: &str) -> Error {
    open(address).err().unwrap_or_else(|| panic!("{address} opens"))
}

/// A pack of any bytes, as a stranger could make.
fn word(stream: &[u8]) -> String {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(stream).unwrap();
    format!("v1.{}", URL_SAFE_NO_PAD.encode(encoder.finish().unwrap()))
}

#[track_caller]
fn assert_reads_back(session: &Session, link: &str) {
    let mut reader = self::session(opened("lesson-01-grid"), &["view.cull=true"]);
    reader.apply(Action::Open(Box::new(opened(link)))).unwrap();
    assert_eq!(reader.scene().changes_to(session.scene()), [], "{link}");
    assert_eq!(reader.clock(), session.clock());
    assert_eq!(reader.lesson().map(|it| it.place), session.lesson().map(|it| it.place));
    let steps =
        reader.lesson().zip(session.lesson()).map(|(read, own)| read.steps.iter().zip(&own.steps));
    for (read, own) in steps.into_iter().flatten() {
        assert_eq!((&read.script, &read.controls), (&own.script, &own.controls));
        assert_eq!(read.scene().changes_to(&own.scene()), []);
    }
}

#[test]
fn every_built_in_is_its_name_and_also_survives_packing() {
    for entry in catalogue::entries() {
        let session = session(entry.document.clone(), &[]);
        assert_eq!(session.link().unwrap(), entry.name);
        assert_reads_back(&session, &session.link_of_any_length().unwrap());
    }
}

#[test]
fn a_small_change_makes_a_link_that_could_be_typed() {
    for link in [
        "sphere&grid.rows=9",
        "torus&camera.yaw=12.5",
        "bounce&time=0.75",
        "lesson-02-sphere&step=3",
        "lesson-02-sphere&step=3&grid.rows=4",
        "cube&view.color=%23ff0000",
    ] {
        let session = session(opened(link), &[]);
        assert_eq!(session.link().unwrap(), link);
        assert_reads_back(&session, link);
        assert_reads_back(&session, &session.link_of_any_length().unwrap());
    }
}

#[test]
fn any_change_reads_back() {
    let essay = format!("note={}", "Look at the seam & the poles. ".repeat(30));
    for settings in [
        &["title= θ & 模型 #1 (50%)\n+ more.", "term.g(a, b)=a && b", "param.k=0.1"][..],
        &["split.grid.rows=5", "split.shape=cone", "compare.against=sphere"],
        &["object.moon.shape=cube", "object.moon.transform.parent=main", "camera.pan=1; 2; 3"],
        &[&essay],
    ] {
        for source in ["torus", "lesson-02-sphere&step=2"] {
            let session = session(opened(source), settings);
            let link = session.link().unwrap();
            assert!(link.len() < 700 && link.ends_with(char::is_alphanumeric), "{link}");
            assert_reads_back(&session, &link);
            assert_reads_back(&session, &session.link_of_any_length().unwrap());
        }
    }
}

#[test]
fn a_lesson_that_is_being_edited_has_its_edits() {
    let mut session = session(opened("lesson-02-sphere&step=2"), &["grid.rows=4"]);
    let rows_of_step = |session: &Session| {
        opened(&session.link().unwrap()).lesson.unwrap().step().scene().get("grid.rows").unwrap()
    };
    assert_ne!(rows_of_step(&session), 4.0.into());
    session.apply(Action::EditLesson(true)).unwrap();
    assert_eq!(rows_of_step(&session), 4.0.into());
    let link = session.link().unwrap();
    session.apply(Action::KeepView).unwrap();
    assert_reads_back(&session, &link);
}

#[test]
fn a_link_opens_as_it_is_typed_and_passed_on() {
    let wanted = opened("graph").scene.with(&patch(&["formula.f=x + sin(y)"])).unwrap();
    for address in [
        "graph&formula.f=x + sin(y)",
        "#Graph&formula.f=x%20+%20sin(y).",
        "(https://example.org/a/?b=c#graph&formula.f=x%20%2B%20sin(y)).",
        "<index.html#graph&amp;formula.f=x + sin%28y%29>\n",
        "https://example.org/%23graph%26formula.f%3Dx%2520%252B%2520sin(y)",
        "> https://example.org/#gra\r\n> ph&formu\u{200b}la.f=x%20+%2\n  0sin(y)&",
    ] {
        assert_eq!(opened(address).scene, wanted, "{address}");
    }
    assert_eq!(opened("cube&view.color=#ff0000").scene.get("view.color"), Some("#ff0000".into()));
    assert_eq!(opened("graph&formula.f=x>0&&y>0").scene.get("formula.f"), Some("x>0&&y>0".into()));
    assert_eq!(opened("https://example.org/").scene, opened(catalogue::DEFAULT).scene);
    assert!(open("cube&embed.").unwrap().is_embedded && !open("cube").unwrap().is_embedded);

    let packed = session(wanted.clone().into(), &[]).link_of_any_length().unwrap();
    for gap in ["\r\n", " ", "%20", "%0A"] {
        assert_eq!(opened(&format!("{}{gap}{}).", &packed[..40], &packed[40..])).scene, wanted);
    }
}

#[test]
fn a_mesh_or_a_name_of_a_file_is_no_link() {
    for text in
        ["#cube\nv 0 0 0", "# a=b&c\nv 0 0 0", "v 1 2 3", "v1.obj", "v2.final.obj", "r&d.stl"]
    {
        assert!(!is_link(text), "{text}");
    }
    for text in ["#cube", "cube&embed", "shpere&step=2", "a/index.html#cube", " <HTTPS://a.b/#c>"] {
        assert!(is_link(text), "{text}");
    }
}

#[test]
fn a_cut_anywhere_is_told_and_no_changed_letter_changes_the_scene() {
    let session =
        session(opened("revolution"), &["formula.f=a cos x + 2", "param.a=0.6", "grid.rows=17"]);
    let (typed, packed) = (session.link().unwrap(), session.link_of_any_length().unwrap());
    let packed = packed.trim_end_matches("&end");
    for (link, start) in [(&*typed, "revolution&b".len()), (packed, "v1".len())] {
        for end in start..link.len() {
            assert!(matches!(refusal(&link[..end]), Error::CutShort), "{}", &link[..end]);
        }
    }
    for at in "v1.".len()..packed.len() {
        let letter = if &packed[at..=at] == "A" { "z" } else { "A" };
        match open(&[&packed[..at], letter, &packed[at + 1..]].concat()) {
            Ok(it) => assert_eq!(it.document.scene, **session.scene()),
            Err(error) => assert!(matches!(error, Error::Damaged | Error::CutShort), "{error}"),
        }
    }
}

#[test]
fn a_mistake_is_named() {
    for (address, naming) in [
        ("shpere", "the nearest is `sphere`"),
        ("sphere&grid.rwos=3", "`grid.rows`"),
        ("sphere&grid.rows=99999", "4096"),
        ("sphere&grid.ro", "KEY=VALUE"),
        ("sphere&step=2", "not a lesson"),
        ("lesson-02-sphere&step=99", "steps 1 to"),
        ("sphere&time=soon", "seconds"),
        ("sphere&title=%E6%A8", "changed on its way"),
        ("v2.abcdefgh", "version 2"),
    ] {
        let said = refusal(address).to_string();
        assert!(said.contains(naming), "{address}: {said}");
    }
}

#[test]
fn no_key_names_a_file_that_the_link_lacks() {
    let keys = ["mesh.file", "view.texture", "compare.against", "split.mesh.file"];
    let keys = keys.into_iter().chain(["object.b.mesh.file", "split.object.main.view.texture"]);
    let paths =
        ["a.obj", "../a.png", "/a.obj", "C:\\a.png", "\\\\host\\b\\a.obj", "nul.obj", "scene.toml"];
    let cases = keys.flat_map(|key| paths.map(|path| (key, path)));
    for (key, path) in cases.chain([("compare.against", "/a/b"), ("compare.against", "#cube")]) {
        let packed = |header| {
            let text = format!("version=1\nshape='cube'\n{header}\n{key}='{path}'");
            word(format!("{} scene.toml\n\n{text}", text.len()).as_bytes())
        };
        for link in
            [format!("cube&{key}={path}"), packed(""), packed("[[step]]\n[[step]]\n[step.set]")]
        {
            let said = refusal(&link).to_string();
            assert!(said.contains("only the files that it holds"), "{key}={path}: {said}");
        }
    }
}

#[test]
fn an_index_is_judged_before_anything_is_unpacked() {
    for name in ["../a.obj", "/a.obj", "1//a.obj", "c:/a.obj", "1\\a.obj", "1/con.obj", "1/.. /a"] {
        let link = word(format!("4 built-in\n1 {name}\n\ncubex").as_bytes());
        assert!(matches!(refusal(&link), Error::Damaged), "{name}");
    }
    let many: String = (0..1001).map(|number| format!("0 1/{number}.obj\n")).collect();
    for (index, limit) in [
        ("3000000 scene.toml\n1000001 step-1.toml\n", "4 MB"),
        ("1 scene.toml\n18446744073709551615 1/a.obj\n", "64 MB"),
        (&many, "1,000 files"),
    ] {
        assert!(refusal(&word(index.as_bytes())).to_string().contains(limit));
    }
    assert!(matches!(refusal(&word(b"4 built-in\n\ncube and more")), Error::Damaged));
}

#[test]
fn a_scene_that_is_too_long_for_a_link_fits_a_page() {
    let mut random = fastrand::Rng::with_seed(1);
    let text: String = (0..9000).map(|_| format!("v {} 0 0\n", random.f64())).collect();
    let session = session(Document::of_pasted(&text), &[]);
    assert!(matches!(session.link(), Err(Error::TooLong)));
    assert_reads_back(&session, &session.link_of_any_length().unwrap());
}

#[test]
fn a_site_is_taken_as_people_write_it() {
    for (typed, site) in [
        (" https://a.org/b c/index.html#cube ", "https://a.org/b%20c/index.html"),
        ("me.github.io/chalkmesh/", "https://me.github.io/chalkmesh/"),
        ("localhost:8000", "http://localhost:8000"),
    ] {
        assert_eq!(site_of(typed).unwrap(), site);
    }
    for typed in ["", "chalkmesh", "index.html", "javascript://a.b", "https://a.b/\"><b>"] {
        assert!(site_of(typed).is_err(), "{typed}");
    }
}
