//! Links. Those that are read here are packed as the manual says, and not by our writer.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use gridgame_core::{Edges, Grid, Rule, World};
use gridgame_formats::{Document, ErrorKind, Format, RuleFolders, is_link};

use crate::{any_rule, assert_all, picture, read, read_any, refusal, rule_of, states, written};

const SAMPLE: &str = include_str!("../samples/version-1.link");

fn link(content: impl AsRef<[u8]>) -> String {
    let mut stream = ZlibEncoder::new(Vec::new(), Compression::fast());
    stream.write_all(content.as_ref()).unwrap();
    format!("#gridgame1.{}", URL_SAFE_NO_PAD.encode(stream.finish().unwrap()))
}

fn in_short(document: &Document) -> String {
    let (name, k) = (document.details.name.as_deref(), document.details.turns.as_ref());
    format!("{} {} {} {}", name.unwrap(), rule_of(document), k.unwrap(), picture(document))
}

#[test]
fn a_link_of_version_1_opens_however_it_is_passed_on() {
    let address = SAMPLE.trim_end();
    let (head, tail) = address.split_at(60);
    assert_all(
        [
            SAMPLE.into(),
            address[address.find('#').unwrap()..].into(),
            format!("{address}&player"),
            format!("<{address}>"),
            format!("Look at {address}. It flies"),
            format!("Look at\n{address} and tell me"),
            format!("[a glider]({address})"),
            format!("[url={address}]a glider[/url]"),
            format!(r#"<iframe src="{address}&amp;player"></iframe>"#),
            format!("{head}\r\n{tail}"),
            format!("> {head}\n> {tail}\n"),
        ],
        "Glider B3/S23:T8,6 4 00000000/00000000/00001000/00000100/00011100/00000000",
        in_short,
    );
    assert_eq!(read(SAMPLE).notes, [""; 0]);
    assert_eq!(read(format!("See {address}")).notes, ["the text around the link was skipped"]);
    assert_eq!(read(link("{\"later\": 1}\nx = 2, y = 1\n2o!")).details.turns, None);
}

#[test]
fn a_link_in_a_comment_or_a_hashtag_is_only_text() {
    for text in [
        format!("#C {SAMPLE}x = 2, y = 1\n2o!"),
        format!("x = 2, y = 1\n2o!\n{SAMPLE}"),
        format!("!{SAMPLE}OO\n"),
        "#gridgame2024\n1,1".into(),
        "From #gridgame2024.\ngrid = [[1, 1]]".into(),
        format!(r#"{{"description": "{}", "grid": [[1, 1]]}}"#, SAMPLE.trim_end()),
    ] {
        assert!(!is_link(&text), "{text}");
        assert_eq!(picture(&read(text)), "11");
    }
}

#[test]
fn no_shortened_or_changed_link_opens_as_other_cells() {
    let address = SAMPLE.trim_end();
    let expected = in_short(&read(address));
    for at in address.find("1.").unwrap() + 2..address.len() {
        let cause = refusal(&address[..at]).to_string();
        assert!(cause.contains("cut short"), "{at}: {cause}");
        for other in ["", "A", "_", "+", "é"] {
            let changed = format!("{}{other}{}", &address[..at], &address[at + 1..]);
            match Document::parse(changed.as_bytes(), &Default::default()) {
                Ok(document) => assert_eq!(in_short(&document), expected),
                Err(error) => assert!(error.to_string().starts_with("the link is"), "{error}"),
            }
        }
    }
}

#[test]
fn a_bad_link_is_refused_by_cause() {
    for (input, kind, says) in [
        (SAMPLE.replace("gridgame1", "gridgame2"), ErrorKind::Input, "has version `2`"),
        (link("x = 1, y = 1\no!"), ErrorKind::Input, "damaged"),
        (link(b"{}\n\xff"), ErrorKind::Input, "damaged"),
        (link("{\"k\": \"-1\"}\no!"), ErrorKind::Input, "the link's k"),
        (link("{}\nx = 1, y = 1\no?!"), ErrorKind::Input, "in the link"),
        (link(" ".repeat((16 << 20) + 1)), ErrorKind::Limit, "limit of 16 MiB"),
        (format!("#gridgame1.{}", "A".repeat(1_000_001)), ErrorKind::Limit, "1000000 characters"),
    ] {
        let error = refusal(input);
        assert!(error.kind() == kind && error.report().contains(says), "{}", error.report());
    }
}

#[test]
fn a_link_holds_the_k_and_the_rule_file() {
    let example = gridgame_formats::fixtures().next().unwrap();
    let (text, notes) = written(&example, Format::Link);
    let copy = read(&text);
    assert_eq!((picture(&copy), rule_of(&copy)), ("0110/1100".into(), "B35/S35:P4,2".into()));
    assert_eq!((copy.details.turns, notes.as_str()), (Some(2.into()), ""));

    let mut own = read_any(include_str!("../samples/own-rule.rle"));
    own.details.includes_rule = false;
    let copy = read_any(written(&own, Format::Link).0);
    assert_eq!((states(&copy), copy.automaton()), (states(&own), own.automaton()));
}

#[test]
fn no_file_has_a_say_in_the_rule_of_a_link() {
    let mut options = any_rule();
    let table =
        |_: &_| Ok("@RULE Any\n@TABLE\nn_states:9\nneighborhood:Moore\nsymmetries:none".into());
    options.rules = Some(RuleFolders::default().with_folder(".").with_reader(table));
    let states = |text: &str| {
        Document::parse(text.as_bytes(), &options).map(|it| it.automaton().unwrap().states())
    };
    let rle = |rule| format!("x = 1, y = 1, rule = {rule}\nA!");
    assert_eq!(states(&rle("WireWorld")).unwrap(), 9);
    assert_eq!(states(&link(format!("{{}}\n{}", rle("WireWorld")))).unwrap(), 4);
    let error = states(&link(format!("{{}}\n{}", rle("Other")))).unwrap_err();
    assert!(error.to_string().contains("lacks its rule's file") && error.remedy().is_none());
}

#[test]
fn a_regular_world_of_any_size_has_a_link_and_a_huge_soup_has_none() {
    let mut world = read("x = 1, y = 1, rule = B1357/S1357\no!").world().unwrap();
    world.advance((1u64 << 30) - 1).unwrap();
    let carpet = Document::new(world);
    assert_eq!(read(written(&carpet, Format::Link).0).cells(), carpet.cells());

    let soup = Grid::random(2600, 2600, 0.5, 1).unwrap();
    let soup = Document::new(World::new(soup, Rule::LIFE, Edges::Wrap).unwrap());
    let error = soup.write(Format::Link, &mut Vec::new()).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("too much for a link"));
}
