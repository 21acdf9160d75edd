//! `slidesolve solve` and `slidesolve scramble`.

use serde_json::{Value, json};

use crate::support::{SAMPLE, SAMPLE_MOVES, assert_has, run};

#[test]
fn solve_prints_what_the_judge_expects() {
    let cases: [(&[&str], &str, &str); 8] = [
        (&["solve", "-1,1,0,2"], "", "dr"),
        (&["solve"], SAMPLE, SAMPLE_MOVES),
        (&["solve", SAMPLE], "", SAMPLE_MOVES),
        (&["solve"], "1 2 3 4 5 6 8 7 x\n", "unsolvable"),
        (&["solve"], "1 2 3 4 5 6 7 8 x\n", ""),
        (&["solve", "0", "1", "-1", "2"], "", "r"),
        (&["solve", "--order", "durl"], SAMPLE, "dlurullddrurdllurdr"),
        (&["solve", "--blank", "-1", "--goal", "-1 0 1 2", "--direction", "tile"], "0 x 1 2", "r"),
    ];
    for (args, input, moves) in cases {
        assert_eq!(run(args, input), (0, format!("{moves}\n"), String::new()), "{args:?}");
    }
}

#[test]
fn json_is_the_reply_of_the_route() {
    let (_, output, _) = run(&["solve", "--json", "--steps", "1203"], "");
    let steps = json!([{ "move": "r", "tile": 3, "from": 3, "to": 2 }]);
    assert_has(
        &serde_json::from_str(&output).unwrap(),
        &json!({ "algorithm": "table", "steps": steps }),
    );
}

#[test]
fn lines_stay_in_step_past_a_bad_one() {
    let input = "1203\r\n\n# a note\n1133\n2130";
    let utf16: Vec<_> =
        format!("\u{feff}{input}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [input.as_bytes(), &utf16] {
        let (code, output, error) = run(&["solve", "--lines"], input);
        assert_eq!((code, &*output), (2, "r\nerror\nunsolvable\n"));
        assert!(error.contains("line 4: board: tile 1 is repeated"), "{error}");
    }
}

#[test]
fn a_path_without_proof_comes_with_a_warning() {
    let (_, board, _) = run(&["scramble", "--rows", "7", "--cols", "5"], "");
    let (code, moves, warning) = run(&["solve", "--timeout-ms", "20"], &board);
    assert!(code == 0 && moves.len() > 50 && warning.contains("not proven shortest"), "{warning}");
    assert_eq!(run(&["solve", "--timeout-ms", "20", "--algorithm", "idastar"], &board).0, 1);
}

#[test]
fn a_scramble_is_as_far_as_asked() {
    let args = ["scramble", "--length", "17", "--seed", "5", "--goal", "snail", "--json"];
    let reply: Value = serde_json::from_str(&run(&args, "").1).unwrap();
    assert_has(&reply, &json!({ "seed": 5, "length": 17 }));
    let (_, moves, _) = run(&["solve", "--goal", "snail"], run(&args[..7], "").1);
    assert_eq!(moves.trim().len(), 17);
}

#[test]
fn bad_input_gets_one_line_and_exit_code_2() {
    let cases: [(&[&str], &str); 7] = [
        (&["solve"], "empty"),
        (&["solve", "1 2 2 0"], "tile 2 is repeated"),
        (&["solve", "1230", "--algorithm", "magic"], "one of auto"),
        (&["scramble", "--rows", "99"], "from 2 to 32"),
        (&["--workers", "0"], "--workers"),
        (&["serve", "--prot", "1"], "--port"),
        (&["--cors-origin", "example.com"], "an origin such as"),
    ];
    for (args, cause) in cases {
        let (code, output, error) = run(args, "");
        assert_eq!((code, &*output, error.lines().count()), (2, "", 1), "{args:?}: {error}");
        assert!(error.contains(cause), "{error}");
    }
}
