use super::*;
use crate::puzzle::Random;

const SAMPLE: &str = "2 3 4/1 5 0/7 6 8";

fn read(text: &str) -> String {
    text.parse::<Board>().map_or_else(|error| error.to_string(), |board| board.to_string())
}

fn read_with_blank(text: &str, blank: Option<i32>) -> Result<(String, Vec<i32>), BoardError> {
    let (board, numbering) = board(Source::Text(text), Hints { blank, ..Hints::default() })?;
    Ok((board.to_string(), numbering.numbers(&board)))
}

#[test]
fn one_board_in_many_spellings() {
    for text in [
        "2 3 4 1 5 x 7 6 8",
        "234150768",
        "23415X768\n",
        "23415.768",
        "0x234150768",
        "234/15_/768",
        "234\n15*\n768",
        "234 150 768",
        "2,3,4;1,5,0;7,6,8",
        "2;3;4;1;5;0;7;6;8",
        "2;3;4\n1;5;\n7;6;8",
        "2-3-4\n1-5-e\n7-6-8",
        "2-3-4-1-5--1-7-6-8",
        "2|3|4|1|5|0|7|6|8",
        "2,3,4,1,5,,7,6,8",
        "2,3,4,1,5,0,7,6,8,",
        "2,3,4,\n1,5,0,\n7,6,8",
        ",2,3,4,,\n,1,5,,,\n,7,6,8,,\n,,,,,",
        "2\t3\t4\r1\t5\t\r7\t6\t8",
        "\t2\t\t3\t\t4\n\t1\t\t5\t\t0\n\t7\t\t6\t\t8",
        "2\n3\n4\n1\n5\n_\n7\n6\n8",
        "\"2\",\"3\",\"4\"\n\"1\",\"5\",\"\"\n\"7\",\"6\",\"8\"\n\"\",\"\",\"\"",
        "('2', '3', '4', '1', '5', ' ', '7', '6', '8')",
        "{{2,3,4},{1,5,0},{7,6,8}}",
        "[[2. 3. 4.]\n [1. 5. 0.]\n [7. 6. 8.]]",
        "2E+00,3,4\n1.000e+00,5,0\n7,6,8",
        "[2 3 4;\n 1 5 0;\n 7 6 8]",
        "[\n [\n 2,\n 3,\n 4,\n ],\n [1, 5, 0],\n [7, 6, 8],\n]",
        "[2] [3] [4]\n[1] [5] [x]\n[7] [6] [8]",
        "+---+---+---+\n| 2 | 3 | 4 |\n+---+---+---+\n| 1 | 5 |   |\n| 7 | 6 | 8 |\n+-----------+",
        "┌─┬─┬─┐\n│2│3│4│\n│1│5│ │\n│7│6│8│\n└─┴─┴─┘",
        "| a | b | c |\n|---|:-:|---|\n| 2 | 3 | 4 |\n| 1 | 5 | |\n| 7 | 6 | 8 |",
        "\u{feff}２，３，４\r\n１，５，ｘ\r\n７，６，８\r\n",
        "2\u{a0}3\u{a0}4 1 5 0 7 6 8",
        "# first\n\n3 # size\n2 3 4\n1 5 0 # middle\n7 6 8",
        "Bob's 8-puzzle\nLevel 2\n3 x 3\n02 03 04 01 05 00 07 06 08",
        "3x3\n234\n150\n768",
        "Puzzle 9 of 10\n2 3 4\n1 5 0\n7 6 8",
        "Saved 2024-10-11\n2 3 4\n1 5 0\n7 6 8",
        "Level 10, 12 moves\n2 3 4\n1 5 0\n7 6 8",
        "Foo bar\n2 3 4\n1 5 0\n7 6 8",
        "puzzle_01\n234150768",
        "Report 2019\nA B C\n2 3 4\n1 5 0\n7 6 8",
        "\"[[2,3,4],[1,5,0],[7,6,8]]\"",
        "col1,col2,col3\n2,3,4\n1,5,0\n7,6,8",
        "Board\n2,3,4;1,5,0;7,6,8",
        "[2, 3.0, \"04\", 1e0, 5, null, 7, 6, 8]",
        "[\"2\", \"3\", \"4\", \"1\", \"5\", \" \", \"7\", \"6\", \"8\"]",
        "[\"234\", \"15x\", \"768\"]",
        "[[2, 3, 4], \"1 5 \\u0078\", \"768\"]",
        "\"2 3 4\\n1 5 0\\n7 6 8\"",
    ] {
        assert_eq!(read(text), SAMPLE, "{text:?}");
    }
}

#[test]
fn shapes_and_edge_blanks() {
    for (text, expected) in [
        ("2 3\n412503", "4 1 2/5 0 3"),
        ("3 2\n4 1 2 5 0 3", "4 1/2 5/0 3"),
        ("3 2\n1 0\n5 4\n6 7", "3 2/1 0/5 4/6 7"),
        ("3 2\n1 0\n5 4\n2 3", "1 0/5 4/2 3"),
        ("3 2\n1 0", "3 2/1 0"),
        ("12\n30", "1 2/3 0"),
        ("01\n02\n03\n00", "1 2/3 0"),
        ("Level 1\n1 2\n3 0", "1 2/3 0"),
        ("\t1\n2\t3", "0 1/2 3"),
        ("1,2\n3,", "1 2/3 0"),
        (",1,2,3", "0 1/2 3"),
        ("1,2,3,", "1 2/3 0"),
        ("1\t\t2\n3\t4\t5", "1 0 2/3 4 5"),
        ("1234/5678/9abx", "1 2 3 4/5 6 7 8/9 10 11 0"),
        ("1 2 3 4\n5 6 7 8\n9 A B C\nD E F x", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0"),
        ("0xfe169b4c0a73d852", "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"),
        ("Hex\nfe16\n9b4c\n0a73\nd852", "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"),
    ] {
        assert_eq!(read(text), expected, "{text:?}");
    }
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        ("", "no tiles"),
        ("[]", "at least 4 cells"),
        ("1 2 3 4 5 6 7 7 0", "tile 7 is repeated and tile 8 is missing"),
        ("1 2 3 4 5 6 7 9 0", "9 is not a tile of a 3x3 board (1 to 8), and tile 8 is missing"),
        ("1 2 3 4 5 6 7 8 9", "\"blank\": 9"),
        ("1 2 3 4 5 6 7 x 0", "two blanks"),
        ("1,2,3\n4,,5\n6,7,0", "two blanks"),
        (",3,4\n1,5,0\n7,6,8", "two blanks"),
        ("0,2,3\n4,5,\n6,7,1", "\"blank\": -1"),
        ("1 2 3\n4 5 6\n8 7", "row 1 has 3 cells but row 3 has 2"),
        ("1,2,3,\n4,5,\n6,7,8,", "ragged"),
        ("| 1 | 2 | 3 |\n| 4 | 5 |\n| 6 | 7 | 8 |", "ragged"),
        ("412503", "6 cells do not make a square"),
        ("1 2 3 4 5 6 7 8.5 0", "`8.5` is not a tile"),
        ("1 2 3 4 5 6 7 -8 0", "-8 is not a tile"),
        ("1 2 3 -2147483648", "-2147483648 is not a tile"),
        ("1 2 3 99999999999999999999", "is not a tile"),
        ("6 7 8o\n1 2 3\n4 5 0", "`8o` is not a tile"),
        ("about 6,7,8\n1,2,3\n4,5,0", "`about` is not a tile"),
        ("NaN,4\n1,2\n3,0", "`NaN` is not a tile"),
        ("Start:\n23415x768\nGoal:\n12345678x", "is not a tile"),
        ("Start: 2 3 4 1 5 x 7 6 8\nGoal:\n1 2 3\n4 5 6\n7 8 x", "`Start:` is not a tile"),
        ("start\n0xfe169b4c0a73d852\ngoal\n123456789abcdef0", "is not a tile"),
        ("12X453786\n1 2 3 4 5 6 7 8 0", "`12X453786` is not a tile"),
        ("12X453786\n123456780", "this is 18 cells"),
        ("Start: 678\n123\n450", "`Start:` is not a tile"),
        ("Title\n12o\n456\n780", "`12o` is not a tile"),
        ("array([[1, 2, 3],\n [4, 5, 6],\n [7, 0, 8]])", "`array` is not a tile"),
        (r#""\"\\u0031 2 3 0\"""#, "is not a tile"),
        ("4 o\n1 2\n3 0", "`o` is not a tile"),
        ("67o\n123\n450", "`67o` is not a tile"),
        ("9abb\n1234\n5670", "tile 11 is repeated"),
        ("6 7 7\n1 2 3\n4 5 0", "repeated"),
        ("Title\n1 2\n2 0", "tile 2 is repeated"),
        ("1 2\n3 0\nThe end", "`The` is not a tile"),
        ("4\n1 2 3\n4 5 6\n7 8 0", "size 4x4, but what follows is 3x3"),
        ("2x3\n1 2\n3 4\n5 0", "size 2x3, but what follows is 3x2"),
        ("12345678901234567", "at most 16 cells"),
        ("[[1, 2, 3, 0]]", "cannot be 1x4"),
        ("[[1], [2], [3], [0]]", "cannot be 4x1"),
        ("[1, 2, [3, 0]]", "outside the rows"),
        ("[[1, [2]], [3, 0]]", "`[2]` is not a tile"),
        ("[1, 2, 3, false]", "`false` is not a tile"),
        ("[\"1\", \"2\", \"3\", \"#\"]", "`#` is not a tile"),
    ] {
        let message = read(text);
        assert!(message.contains(cause), "{text:?} gave {message:?}");
    }
}

#[test]
fn other_numberings_translate_both_ways() {
    for (text, blank, numbers) in [
        ("2 3 4 1 5 9 7 6 8", Some(9), [2, 3, 4, 1, 5, 9, 7, 6, 8]),
        ("1 2 3 0 4 8 6 5 7", Some(8), [1, 2, 3, 0, 4, 8, 6, 5, 7]),
        ("3 4 5 2 6 1 8 7 9", Some(1), [3, 4, 5, 2, 6, 1, 8, 7, 9]),
        ("1 2 3 0 5 4 7 6 8", Some(4), [1, 2, 3, 0, 5, 4, 7, 6, 8]),
        ("1 2 3 0 4 -1 6 5 7", None, [1, 2, 3, 0, 4, -1, 6, 5, 7]),
        ("1 2 3 0 4 x 6 5 7", Some(-1), [1, 2, 3, 0, 4, -1, 6, 5, 7]),
        ("2 3 4 1 5 -1 7 6 8", None, [2, 3, 4, 1, 5, 0, 7, 6, 8]),
        ("2 3 4 1 5 -1 7 6 8", Some(-1), [2, 3, 4, 1, 5, -1, 7, 6, 8]),
    ] {
        assert_eq!(read_with_blank(text, blank), Ok((SAMPLE.into(), numbers.into())), "{text}");
    }
    assert!(read_with_blank(SAMPLE, Some(20)).unwrap_err().to_string().contains("end at 8"));
}

#[test]
fn random_boards_survive_random_spellings() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut random = Random::new(1);
    for _ in 0..3000 {
        let longest_side = if rng.u8(..20) == 0 { 32 } else { 5 };
        let size = Size::new(rng.usize(2..=longest_side), rng.usize(2..=longest_side)).unwrap();
        let board = random.arrangement(size);
        let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
        let between = pick(&[" ", "  ", ",", ", ", "\t", " | ", "-", "，"]);
        let blanks = ["0", "00", "x", "X", "_", "*", ".", "-1", "e", "null", "\"\"", ""];
        let may_be_empty = between.contains([',', '\t', '|']);
        let blank = pick(&blanks[..blanks.len() - usize::from(!may_be_empty)]);
        let row_end = pick(&["\n", "\r\n", "/", ";", "\n\n", "# note\n"]);
        let above = pick(&["", "\u{feff}", "My own puzzle board\n", "# note\n"]);

        let spell = |&tile: &u16| if tile == 0 { blank.to_owned() } else { tile.to_string() };
        let row = |tiles: &[u16]| tiles.iter().map(spell).collect::<Vec<_>>().join(between);
        let rows: Vec<_> = board.tiles().chunks(size.cols()).map(row).collect();
        let text = format!("{above}{}", rows.join(row_end));
        assert_eq!(text.parse(), Ok(board), "{text:?}");
    }
}

#[test]
fn a_wrong_tile_never_reads_as_another_board() {
    let mut random = Random::new(2);
    for _ in 0..3000 {
        let size = Size::new(2 + random.below(3), 2 + random.below(3)).unwrap();
        let mut words: Vec<_> =
            random.arrangement(size).tiles().iter().map(u16::to_string).collect();
        let cell = random.below(words.len());
        let other = words[(cell + 1) % words.len()].clone();
        words[cell] = [&other, "?", "o", "1.5", "99", "seven"][random.below(6)].to_owned();
        let rows: Vec<_> = words.chunks(size.cols()).map(|row| row.join(" ")).collect();
        assert!(rows.join("\n").parse::<Board>().is_err(), "{rows:?}");
    }
}

#[test]
fn huge_input_gets_a_short_refusal() {
    for piece in ["[", "]", "1", "1 ", "1,", "a\n", "\"", "\" ", "-", "３", "[1],"] {
        let text = piece.repeat(500_000);
        for text in [format!("[{text}1]"), text] {
            let message = text.parse::<Board>().unwrap_err().to_string();
            assert!(message.len() < 200, "{piece:?} gave {message}");
        }
    }
}
