use gridgame_core::Edges;
use gridgame_formats::Format;

use crate::{assert_all, assert_all_refused, assert_refused, picture, read, refusal};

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
    assert_refused(".y#.\n##..", "y", "y");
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
    assert_refused("0,1\n1,0\ntotal,1", "total", "total");
    assert_refused(",a,b\n1,0,1\n1,1,0", "number the rows", "1,1,0");
    assert_refused("a,b,c\n,1,0\n,0,1", "column `a`", "");
    assert_refused(",,,\n,1,1,\n,1,1,\n,,,", "size is unclear", ",1,1,");
    assert_refused("bob\nbbo\nooo", "`b`", "b");
    assert_refused("hello", "no known format", "hello");
    assert!(refusal(" \n").to_string().contains("empty"));
    assert!(refusal(b"PK\x03\x04\0").to_string().contains("workbook"));
}

#[test]
fn a_picture_may_be_drawn_with_other_symbols() {
    let pairs = ["-*", "-#", "_X", ".x", "-o", "·●", "□■", "⬜⬛", "○●", "░█", "⬜🟩", ".@"];
    let drawn = |pair: &str, gap: &str| {
        let symbols: Vec<_> = pair.chars().map(String::from).collect();
        let row = |cells: [usize; 4]| cells.map(|cell| symbols[cell].as_str()).join(gap);
        [[0, 0, 0, 0], [1, 1, 1, 1], [0, 1, 1, 0], [0, 0, 0, 0]].map(row).join("\n")
    };
    let pictures = pairs.iter().flat_map(|pair| ["", " ", ","].map(|gap| drawn(pair, gap)));
    assert_all(pictures, "0000/1111/0110/0000", picture);
    assert_all(
        ["◻\u{fe0f}◼\u{fe0f}\n◼\u{fe0f}◼\u{fe0f}", "Start\n-----\n-*\n**"],
        "01/11",
        picture,
    );
    assert_all(["--\n--", "__\n__"], "00/00", picture);
}

#[test]
fn blanks_are_dead_cells_only_where_nothing_else_makes_sense() {
    assert_all(
        [" #\n  #\n###", " * \n  *\n***\n", "Glider\n| O |\n|  O|\n|OOO|\n"],
        "010/001/111",
        picture,
    );
    assert_all(["   \n###\n   \n"], "000/111/000", picture);
    assert_all([" ## \n ## "], "0110/0110", picture);
    assert_all(["##\n##", "1 1\n1 1", "  1  1\n  1  1", "#,#\n#,#"], "11/11", picture);
    assert!(read("## #\n#  #").notes[0].contains("blanks were read as dead"));
    let doubtful = ["#  #\n#  #", "# #\n# #", " #\n# ", "  ##\n  ##", "x x\n x", " 11\n11", "■ ■"];
    assert_all_refused(&doubtful.map(|input| (input, "may be dead cells, or may only space")));
    assert_all_refused(&[
        ("o*oo\n**o*", "`o` and `*` may both be live"),
        ("O#\n#O", "`O` and `#`"),
        ("o x o\nx x o", "`o` and `x`"),
        ("oooo\nxxox", "`o` and `x`"),
        (".-.\n--.", "may both be dead"),
        (".x#.\n##..", "`x` and `#`"),
    ]);
}

#[test]
fn row_labels_are_no_cells() {
    let labelled = [
        "   a  b  c\n0  0  1  1\n1  1  1  0",
        "a  b  c\n0  0  1  1\n1  1  1  0",
        "   0  1  2\n0  0  1  1\n1  1  1  0\n\n[2 rows x 3 columns]",
        "   left  mid  right\n0     0    1      1\n1     1    1      0",
        "  V1 V2 V3\n1  0  1  1\n2  1  1  0",
        "  1 2 3\nA 0 1 1\nB 1 1 0",
        "  012\n0 .##\n1 ##.",
        ",a,b,c\n0,0,1,1\n1,1,1,0",
        ",0,1,2\n0,0,1,1\n1,1,1,0",
        "\ta\tb\tc\n0\t0\t1\t1\n1\t1\t1\t0",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,1\n\"2\",1,1,0",
        "a,b,c\n0,0,1,1\n1,1,1,0",
        "index,p,q,z\n0,0,1,1\n1,1,1,0",
        "Zeile;c0;c1;c2\n0;0;1;1\n1;1;1;0",
        "row a b c\n0 0 1 1\n1 1 1 0",
        "|    |   a |   b |   c |\n|---:|----:|----:|----:|\n|  0 |   0 |   1 |   1 |\n|  1 |   1 |   1 |   0 |",
        "     [,1] [,2] [,3]\n[1,]    0    1    1\n[2,]    1    1    0",
        "> m\n      [,1]  [,2]  [,3]\n[1,] FALSE  TRUE  TRUE\n[2,]  TRUE  TRUE FALSE",
        "     a b c\n[1,] 0 1 1\n[2,] 1 1 0",
        "0: 0 1 1\n1: 1 1 0",
        "0  0 1 1\n1  1 1 0",
        "1 011\n2 110",
        "  A B C\n1 . X X\n2 X X .",
        "     a  b  c\nrow         \n0    0  1  1\n1    1  1  0",
        "Row 1: 011\nRow 2: 110",
        "0 | 0 1 1\n1 | 1 1 0",
        "1. .##\n2. ##.",
    ];
    assert_all(labelled, "011/110", picture);
    assert_all(["1 0 1\n2 1 1\n3 0 0", "1,0,1\n2,1,1\n3,0,0"], "01/11/00", picture);
    assert_all(
        ["| 0 | 1 | 1 |\n|---|---|---|\n| 1 | 1 | 0 |\n| 0 | 0 | 0 |"],
        "011/110/000",
        picture,
    );
    let unlabelled = [
        "Start position\n0 1 1\n1 1 0",
        "   My grid\n0 1 1\n1 1 0",
        "x,y,z\n0,1,1\n1,1,0",
        "a b c\n0 1 1\n1 1 0",
        "0 | 1 | 1\n1 | 1 | 0",
    ];
    assert_all(unlabelled, "011/110", picture);
    assert_all_refused(&[
        ("1: 0 1\n2: 1 1\n4: 1 0", "next number"),
        ("0 0 1\n1 1 0\n2 0 0", "`2`"),
        ("0 1\n0 1 1\n1 1 0", "row 2 has 3 cells"),
        ("    0  ...  9\n0   0  ...  1\n1   1  ...  0", "cut short"),
    ]);
}

#[test]
fn a_size_above_the_rows_is_checked() {
    let sizes = [
        "2 4",
        "4 2",
        "2,4",
        "2\n4",
        "2x4",
        "2 × 4",
        "2",
        "Size: 2x4",
        "My grid\n2 4",
        "2×4 Matrix{Int64}:",
        "shape: (2, 4)",
    ];
    for rows in ["0 1 1 0\n1 1 0 0", "0110\n1100", ".##.\n##.."] {
        assert_all(sizes.map(|size| format!("{size}\n{rows}")), "0110/1100", picture);
    }
    assert_all(["1 1\n0"], "0", picture);
    assert_all(["1 3\n0 1 1", "1\n3\n011"], "011", picture);
    assert_all(["1 1\n0 1", "2 2\n1 1\n0 1", "2\n2\n11\n01", "2\n11\n01"], "11/01", picture);
    assert_all([format!("10 10\n{}", "1000000000\n".repeat(10))], "10", |table| {
        picture(table).matches('1').count().to_string()
    });
    assert_all_refused(&[
        ("3 4\n0 1 1 0\n1 1 0 0", "given as `3 4`"),
        ("2\n5\n0110\n1100", "given as `2 5`"),
        ("3x4\n.##.\n##..", "given as `3x4`"),
        ("1120\n1100", "`2`"),
        ("rows: 3\ncols: 4\n0110\n1100", "given as 3 by 4"),
        ("0 1 1 0\n1 1 0 0\n[25 rows x 4 columns]", "given as 25 by 4"),
        ("n = 2, m = 4\n0 1 1 0 1 1 0 0", "given as 2 by 4"),
    ]);
}

#[test]
fn words_below_the_rows_are_skipped_unless_rows_follow() {
    let footers = [
        "\nPopulation: six cells",
        "Done.",
        "Generation 12, population 4\nPress any key",
        "-------",
        "*/",
        "# saved 2020-01-01",
    ];
    for rows in ["0 1 1 0\n1 1 0 0", "0110\n1100", ".##.\n##..", "0,1,1,0\n1,1,0,0"] {
        assert_all(footers.map(|footer| format!("{rows}\n{footer}\n")), "0110/1100", picture);
    }
    assert_all(
        [
            "+---+---+---+---+\n| 0 | 1 | 1 | 0 |\n+---+---+---+---+\n| 1 | 1 | 0 | 0 |\n+---+---+---+---+",
            "A =\n\n  Columns 1 through 3\n\n  0  1  1\n  1  1  0\n\n  Column 4\n\n  0\n  0\n",
            "     [,1] [,2]\n[1,]    0    1\n[2,]    1    1\n     [,3] [,4]\n[1,]    1    0\n[2,]    0    0",
            "\"0,0\",\"1,0\",\"1,0\",\"0,0\"\n\"1,0\",\"1,0\",\"0,0\",\"0,0\"",
            "Live cells: (0, 1), (1, 0) and more\n0110\n1100",
            "```0110\n1100```",
            "Mine is\n```\n0110\n1100\n```\nWhat comes next?",
        ],
        "0110/1100",
        picture,
    );
    assert_all_refused(&[
        ("0110\n1100\nand then\n0011", "goes on after `and then`"),
        ("0110\n1100\n00l1", "`l`"),
        ("0 1\n1 1\n...", "cut short"),
        ("01\n11\n…", "cut short"),
        ("x,x,\nx,x,\n,,", "size is unclear"),
        ("| |x| |\n| |x| |", "size is unclear"),
        (
            "     [,1] [,2]\n[1,]    0    1\n [ reached getOption(\"max.print\") -- omitted 5 rows ]",
            "cut short",
        ),
    ]);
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

#[test]
fn separated_rows_of_any_width_hold_the_same_cells_as_packed_ones() {
    for width in [2, 31, 32, 33, 64, 65, 100] {
        let grid = gridgame_core::Grid::random(width, 3, 0.5, 7).unwrap();
        for separator in [",", ";", "\t", " "] {
            let separated =
                |row: &str| row.matches(['0', '1']).collect::<Vec<_>>().join(separator) + "\n";
            let text: String = grid.to_string().lines().map(separated).collect();
            assert_eq!(read(&text).cells(), gridgame_core::Cells::Bounded(&grid), "{text}");
        }
    }
}
