use gridgame_core::Edges;
use gridgame_formats::Format;

use crate::{assert_refused, picture, read, refusal, samples, zipped};

#[test]
fn a_table_is_read_however_it_was_saved() {
    for input in [
        "0110\n1100",
        "0 1 1 0\n1 1 0 0\n\n\n",
        "  0  1  1  0\r  1  1  0  0\r",
        "0\u{a0}1\u{a0}1\u{a0}0\n1 1 0 0",
        "0,1,1,0\n1,1,0,0",
        "0, 1, 1, 0,\n1, 1, 0, 0,",
        "\u{feff}0;1;1;0\r\n1;1;0;0\r\n;;;\r\n",
        ",,,,\n,0,1,1,0\n,1,1,0,0\n",
        "0\t1\t1\t0\n1\t1\t0\t0",
        "| 0 | 1 | 1 | 0 |\n| 1 | 1 | 0 | 0 |",
        "\"0\",\"1\",\"1\",\"0\",\"\"\n\"1\",\"1\",\"0\",\"0\",\"\"\n\"\",\"\",\"\",\"\",\"\"",
        "\"0,1,1,0\"\n\"1,1,0,0\"",
        "0.0,1.0,1.00,-0.0\n1.000e+00,1.,0,0",
        "0,0;1,0;1,0;0,0\n1,0;1,0;0,0;0,0",
        "0E+00,1E+00,1e0,0\n1,1,0,0",
        "FALSE,TRUE,true,False\n1,1,0,0",
        "0,1,1,0\r\r\n1,1,0,0\r\r\n",
        ".##.\n##..",
        ".*O.\no#..",
        ". # # .\n# # . .",
        "0110\n1100\n\x1a",
    ] {
        let table = read(input);
        assert_eq!(picture(&table), "0110/1100", "{input:?}");
        assert_eq!((table.rule(), table.edges()), (None, Edges::Dead));
    }
}

#[test]
fn small_tables_are_not_mistaken_for_each_other() {
    for (input, cells, format) in [
        ("1.0", "1", Format::Text),
        ("1.0\n0.0", "1/0", Format::Text),
        ("0 1", "01", Format::Text),
        ("10", "10", Format::Text),
        ("1,0", "10", Format::Csv),
        ("##..", "1100", Format::Text),
        ("#\n.", "1/0", Format::Text),
    ] {
        assert_eq!((picture(&read(input)).as_str(), read(input).format), (cells, format));
    }
}

#[test]
fn a_title_is_skipped_with_a_note() {
    let titles = [
        "Start position\n",
        "Generation 0",
        "Turn 10",
        "Grid",
        "Grid:",
        "a,b,c,d",
        "c0,c1,c2,c3",
        "a,b,c,d\n,mm,mm,mm",
        "x0,x1,x2,x3",
        "Puzzle 1,,,",
        "# made on 2010-01-01",
        "sep=,",
        "```",
    ];
    for title in titles {
        for rows in ["0,1,1,0\n1,1,0,0", "0110\n1100", "0 1 1 0\n1 1 0 0", ".##.\n##.."] {
            let table = read(format!("{title}\n{rows}"));
            assert_eq!(picture(&table), "0110/1100");
            assert!(table.notes[0].contains("title"), "{title}");
        }
    }
}

#[test]
fn a_damaged_first_row_is_no_title() {
    assert_refused("0,1,7,0\n1,1,0,0", "7", "7");
    assert_refused("0,1,oops,0\n1,1,0,0", "oops", "oops");
    assert_refused("n/a,n/a,n/a,0\n1,1,0,0", "n/a", "n/a");
    assert_refused("NaN\n1", "NaN", "NaN");
    assert_refused("0,1,2,3\n1,1,0,0", "2", "2");
    assert_refused("0,,1,0\n1,1,0,0", "empty", "");
    assert_refused("01l0\n1100", "column 3", "l");
    assert_refused("01O0\n1100", "column 3", "O");
    assert_refused("q11q\n1100", "column 1", "q");
    assert_refused("0110 first\n1100", "0110", "0110");
    assert_refused("2 4\n0 1 1 0\n1 1 0 0", "2", "2");
    assert_refused(".x#.\n##..", "x", "x");
    assert_refused("0,7", "7", "7");
}

#[test]
fn what_could_be_misread_is_refused() {
    assert_refused("0110\n110", "row 2 has 3 cells", "110");
    assert_refused("01,10\n11,00", "01", "01");
    assert_refused("0.5\n1", "0.5", "0.5");
    assert_refused("01\n10\n\n11\n00", "empty row", "");
    assert_refused("0,1\n,\n1,0", "empty row", ",");
    assert_refused("1,\n,1", "another column", ",1");
    assert_refused(" #\n# ", "another column", "# ");
    assert_refused("0,1\n1,0\ntotal,1", "total", "total");
    assert_refused(",a,b\n0,0,1\n1,1,0", "number the rows", "0");
    assert_refused("a,b,c\n,1,0\n,0,1", "column `a`", "");
    assert_refused(",,,\n,1,1,\n,1,1,\n,,,", "size is unclear", ",1,1,");
    assert_refused("bob\nbbo\nooo", "`b`", "b");
    assert_refused("hello", "no known format", "hello");
    assert!(refusal(" \n").to_string().contains("empty"));
    assert!(refusal(b"PK\x03\x04\0").to_string().contains("workbook"));
}

#[test]
fn every_format_survives_other_encodings_line_ends_and_indentation() {
    for (name, bytes) in samples().into_iter().filter(|(name, _)| name != "batch.jsonl") {
        let original = read(&bytes);
        let text = String::from_utf8(bytes).unwrap().replace("\r\n", "\n");
        let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(unit).collect()
        };
        let marked = format!("\u{feff}{text}");
        for variant in [
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(&text, u16::to_le_bytes),
            zipped(text.as_bytes()),
            zipped(&utf16(&marked, u16::to_le_bytes)),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\n{text}").replace('\n', "  \n    ").into(),
            text.trim_end().into(),
            format!("```text\n{text}```\n").into(),
        ] {
            let copy = read(&variant);
            assert_eq!(copy.cells(), original.cells(), "{name}");
            assert_eq!((copy.rule(), copy.format), (original.rule(), original.format));
            assert_eq!(copy.details, original.details, "{name}");
        }
    }
}

#[test]
fn an_error_shows_its_line_with_a_marker() {
    let report =
        refusal(format!("{}\r\n{}7{}", "0".repeat(101), "1".repeat(50), "0".repeat(50))).report();
    let expected = format!(
        "the cell in row 2, column 51 is `7`, but must be 0 or 1\n\
         2 | …{}7{}…\n  | {}^\n\
         hint: write 0 for a dead cell and 1 for a live one",
        "1".repeat(36),
        "0".repeat(36),
        " ".repeat(37)
    );
    assert_eq!(report, expected);
}
