//! Tests of the notations for moves.

use super::*;
use crate::puzzle::{Direction, GivenAnswer, Goal, Numbering, Puzzle, Replay};

/// The blank solves this puzzle by moving right and down, which slides 5 left and 6 up.
fn puzzle() -> Puzzle {
    Puzzle::with_goal("123/405/786".parse().unwrap(), Goal::BlankLast)
}

fn reader(puzzle: &Puzzle, direction: Direction) -> MoveReader<'_> {
    MoveReader { puzzle, numbering: Numbering::default(), direction }
}

fn replay(source: Source<'_>) -> Result<Replay, String> {
    reader(&puzzle(), Direction::Blank).replay(source)
}

fn letters(replay: &Replay) -> String {
    assert_eq!(replay.first_illegal(), None);
    replay.played().iter().map(|step| step.letter()).collect()
}

#[track_caller]
fn assert_reads_as(expected: &str, texts: &[&str]) {
    for text in texts {
        let replay = replay(Source::Text(text)).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(letters(&replay), expected, "{text}");
    }
}

#[test]
fn directions_are_letters_words_or_arrows() {
    assert_reads_as(
        "lrru",
        &[
            "lrru",
            "LR2U",
            "l, r, r, u",
            "L R2 U1",
            "left right Right UP",
            "LeftRightRightUp",
            "l->r->r->u",
            "L → R → R → U",
            "['l', 'r', 'r', 'u']",
            "'l r r u'",
            "ＬＲＲＵ",
            "←→→↑",
            "← →2 ↑",
            "⬅️➡️➡️⬆️",
            "Move left. Move right, then right and upwards!",
            "Move the blank left, move the blank right; blank right, blank up",
            "Move the empty space left, then R2 and up",
            r"L => R \to R => U",
            r"\leftarrow \rightarrow \rightarrow \uparrow",
            r"\text{L} \rightarrow \text{R2} \rightarrow \text{U}",
        ],
    );
    assert_reads_as("r", &["→", "Right."]);
    assert_reads_as("", &["", " \n", "[]", "''", "<answer></answer>"]);
}

#[test]
fn tiles_are_read_with_or_without_their_direction() {
    assert_reads_as(
        "rd",
        &[
            "5 6",
            "5-6",
            "[5, 6].",
            "(5) (6)",
            "5 → 6",
            "5.0, 6.000e+00",
            "5, 6.",
            "Move the 5 tile left, push 6: up",
            "Slide 5. Slide 6.",
            "5L6U",
            "5l-6u",
            "5 left, 6 up",
            "5→left 6→up",
            "5← 6↑",
            "5L → 6U",
            "[(5, 'left'), (6, 'up')]",
            "Move tile 5 to the left and slide tile 6 up.",
        ],
    );
}

#[test]
fn lists_have_numbers_or_bullets() {
    assert_reads_as(
        "rd",
        &[
            "1. Right\r\n2. Down\r\n",
            "0) R\n1) D",
            "1. Right\n1. Down",
            "1.Right 2.Down",
            "(1) Right (2) Down",
            "1.\nRight\n2.\nDown",
            "Step 1: Right\nStep 2 - Down",
            "**Move 1:** Slide 5 left.\n**Move 2:** Slide 6 up.",
            "**Step 1**: Right\n**Step 2**: Down",
            "Move 1. Right\nMove 2) Down",
            "> Right\n> Down",
            "[1] 5 6",
            "- Right\n- Down",
            "* 5\n* 6",
            "• →\n• ↓",
        ],
    );
    // The tile 2 looks like the number of the next item.
    assert_reads_as("ur", &["1. Slide 2.\n2. Slide 3.", "[2. 3.]", "Tile 2: down\nTile 3: left"]);
}

#[test]
fn wrappers_around_the_whole_answer_are_removed() {
    assert_reads_as(
        "rd",
        &[
            "```\nRD\n```",
            "```json\r\n[\"right\", \"down\"]\r\n```",
            "```right\ndown```",
            "`R`, `D`",
            "<ANSWER>\n1. Right\n2. Down\n</ANSWER>",
            "<think>Not left. Perhaps up?</think>\n<answer>RD</answer>",
            r"The final answer is $\boxed{\text{right, down}}$.",
            r"\[ \boxed{5, 6} \]",
            "**Answer:** RD",
            "Moves: **RD**",
            "*RD*",
            "path_to_goal: ['Right', 'Down']",
        ],
    );
}

#[test]
fn json_arrays_hold_directions_tiles_or_pairs() {
    for json in [
        r#""RD""#,
        r#"["Right", "d"]"#,
        r#"["\u2192", "↓"]"#,
        r#"[5.0, "6"]"#,
        r#"["5L", "Slide 6 up"]"#,
        r#"[[5, "left"], [6, "up"]]"#,
    ] {
        assert_eq!(letters(&replay(Source::Json(json)).unwrap()), "rd", "{json}");
    }
}

#[test]
fn a_named_subject_ignores_the_direction_of_the_request() {
    let puzzle = puzzle();
    for text in ["LU", "←↑", "Slide left, slide up", "5L 6U", "blank right, blank down", "5 6"]
    {
        let replay = reader(&puzzle, Direction::Tile).replay(Source::Text(text));
        assert_eq!(letters(&replay.unwrap()), "rd", "{text}");
    }
}

#[test]
fn a_tile_that_cannot_move_in_its_direction_is_an_illegal_move() {
    for (text, index) in [("5R 6U", 0), ("4L 6U", 0), ("5L 3U", 1), ("5L 6L", 1), ("1L 2U", 0)] {
        let replay = replay(Source::Text(text)).unwrap();
        assert_eq!((replay.first_illegal(), replay.step_count()), (Some(index), 2), "{text}");
    }
}

#[test]
fn a_label_is_read_between_a_verb_and_a_direction() {
    let start = r#"[["R", null, "turn left"], ["7", "R", "→"]]"#;
    let puzzle = Puzzle::parse_labelled(start, "blank-last").unwrap();
    let replay = |text| reader(&puzzle, Direction::Blank).replay(Source::Text(text));
    let list = "1. Slide turn left left\n2. Slide → up\n3. Move tile R right\n4. Slide 7 right";
    assert_eq!(letters(&replay(list).unwrap()), "rdll");
    assert_eq!(replay("Slide R left").unwrap().first_illegal(), Some(0));
    assert!(replay("Slide Q left").unwrap_err().contains("`Q` is not a move"));
    for text in ["Slide the **7** to the right", "Move tile 'R' up"] {
        assert_eq!(replay(text).unwrap().step_count(), 1, "{text}");
    }
    for text in ["R right", "(r, right)", "Slide R", "Slide R R"] {
        assert!(replay(text).unwrap_err().contains("a label or a direction"), "{text}");
    }
    assert_eq!(letters(&replay("Move 1: R\nMove 2: D").unwrap()), "rd");
    assert!(replay("7").unwrap_err().contains("number or its label"));
}

#[test]
fn only_known_phrases_say_that_a_puzzle_is_unsolvable() {
    let answer = |text| reader(&puzzle(), Direction::Blank).answer(Source::Text(text));
    for text in [
        "unsolvable",
        "Unsolvable.",
        r"\boxed{\text{No solution}}",
        "**IMPOSSIBLE**!",
        "The puzzle is not solvable.",
    ] {
        assert!(matches!(answer(text), Ok(GivenAnswer::Unsolvable)), "{text}");
    }
    for text in ["not unsolvable", "unsolvable?", "RD unsolvable", "solvable"] {
        assert!(answer(text).is_err(), "{text}");
    }
}

#[test]
fn refusals_name_the_cause() {
    for (json, cause) in [
        (r#""rrx""#, "`rrx` is not a move"),
        (r#""upp""#, "`upp` is not a move"),
        (r#""unsolvable""#, "`unsolvable` is not a move"),
        (r#""not left, but right and then down""#, "`not` is not a move"),
        (r#""left or right""#, "`or` is not a move"),
        (r#""Right?""#, "`Right?` is not a move"),
        (r#""R, D, ...""#, "`...` is not a move"),
        (r#""R' U'""#, "`R'` is not a move"),
        (r#""'R U""#, "is not a move"),
        (r#""2*R""#, "`2*R` is not a move"),
        (r#""5 -6""#, "`-6` is not a move"),
        (r#"">>""#, "`>>` is not a move"),
        (r#""-""#, "`-` is not a move"),
        (r#""Move tile left""#, "`tile` is not a move"),
        (r#""Answer:""#, "`Answer:` is not a move"),
        (r#""<think>RD</think>""#, "is not a move"),
        (r#""I doubt <answer>RD</answer>""#, "`I` is not a move"),
        (r#""R <answer>D</answer>""#, "is not a move"),
        (r#""<answer>R</answer><answer>D</answer>""#, "is not a move"),
        (r#""\\boxed{R} \\boxed{D}""#, "is not a move"),
        (r#""```\nR\n```\n```\nD\n```""#, "is not a move"),
        (r#""R0""#, "repeat count of 0"),
        (r#""R 2""#, "mixed"),
        (r#""5L 6""#, "mixed"),
        (r#""5LU""#, "mixed"),
        (r#""→ Down""#, "mixed"),
        (r#""Down →""#, "mixed"),
        (r#""Right → → Down""#, "mixed"),
        (r#""Right ↓ Down""#, "mixed"),
        (r#""5. Left\n6. Up""#, "5 is written as the number of an item"),
        (r#""1. Right\n3. Down""#, "item 3 of the list follows item 1"),
        (r#""1.\n2. Down""#, "item 1 of the list has no move"),
        (r#""1. Right\n2.""#, "the last move is missing"),
        (r#""1 Right\n2 Down""#, "could be tiles or list numbers"),
        (r#""1 - 5\n2 - 6""#, "could be tiles or list numbers"),
        (r#""1. 2.""#, "could be two tiles or a numbered list"),
        (r#""➡️ → ⬇️""#, "mixed"),
        (r#""Answer: **""#, "is not a move"),
        (r#""$$""#, "is not a move"),
        (r#""Move the blank""#, "needs a direction"),
        (r#""9 left""#, "9 is not a tile"),
        (r#""R99999999999999999999999""#, "more than 1000000"),
        (r#""R600000L600000""#, "more than 1000000"),
        (r#"["r", null]"#, "`null` is not a move"),
        (r#"["r", ""]"#, "is not a move"),
        ("[1.5]", "`1.5` is not a move"),
        ("[[1]]", "`[1]` is not a move"),
        ("12", "neither a string nor an array"),
    ] {
        let message = replay(Source::Json(json)).expect_err(json);
        assert!(message.contains(cause), "{json} gave {message}");
    }
}

#[test]
fn any_mixture_of_tokens_gives_moves_or_a_short_error() {
    let symbols =
        "R up 5 1 2 0 . : ) ( [ ] ' \" - > → ↓ é ** * ``` $ } e+ <answer> </answer> Moves:";
    let words = [" ", " ", "\n", r"\boxed{", "Slide ", "Step ", "tile ", "blank ", "to the ", "A "];
    let tokens = Vec::from_iter(symbols.split(' ').chain(words));
    let labelled = Puzzle::parse_labelled("ABR/é_A/UFG", "blank-last").unwrap();
    let (puzzles, mut random, mut accepted) =
        ([puzzle(), labelled], fastrand::Rng::with_seed(1), 0);
    for _ in 0..50_000 {
        let text =
            String::from_iter((0..random.usize(1..8)).map(|_| *random.choice(&tokens).unwrap()));
        match reader(&puzzles[random.usize(..2)], Direction::Blank).answer(Source::Text(&text)) {
            Ok(_) => accepted += 1,
            Err(message) => assert!(message.len() < 300, "{text}: {message}"),
        }
    }
    assert!(accepted > 1000, "{accepted}");
}
