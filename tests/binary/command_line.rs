//! Tests the output, error messages and exit codes of commands that handle a single puzzle.

use serde_json::{Value, json};

use crate::support::{SAMPLE, SAMPLE_MOVES, assert_has_fields, binary, run, run_command};

#[test]
fn solve_prints_moves_in_the_online_judge_format() {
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
fn the_json_flag_prints_the_http_reply_format() {
    let (_, output, _) = run(&["solve", "--json", "--steps", "1203"], "");
    let steps = json!([{ "move": "r", "tile": 3, "from": 3, "to": 2 }]);
    assert_has_fields(
        &serde_json::from_str(&output).unwrap(),
        &json!({ "algorithm": "table", "steps": steps }),
    );
}

#[test]
fn a_solution_not_proven_optimal_comes_with_a_warning() {
    let (_, board, _) = run(&["scramble", "--rows", "7", "--cols", "5"], "");
    let (code, moves, warning) = run(&["solve", "--max-states", "20000"], &board);
    assert!(code == 0 && moves.len() > 50 && warning.contains("not proven shortest"), "{warning}");
    assert_eq!(run(&["solve", "--max-states", "20000", "--algorithm", "idastar"], &board).0, 1);
}

#[test]
fn a_scramble_has_the_requested_solution_length() {
    let args = ["scramble", "--length", "17", "--seed", "5", "--goal", "snail", "--json"];
    let reply: Value = serde_json::from_str(&run(&args, "").1).unwrap();
    assert_has_fields(&reply, &json!({ "seed": 5, "length": 17 }));
    let (_, moves, _) = run(&["solve", "--goal", "snail"], run(&args[..7], "").1);
    assert_eq!(moves.trim().len(), 17);
}

#[test]
fn bad_input_gives_a_one_line_error_and_exit_code_2() {
    let cases: [(&[&str], &str); 18] = [
        (&["solve", "123456789"], "add --blank 9"),
        (&["solve", "412503"], "--rows"),
        (&["solve", "1230 1203", "--goal", "snail"], "or --goal"),
        (&["solve", "1230\n1203\n1032"], "3 boards here; for many puzzles, use --lines, --cases"),
        (&["solve", "1230", "--json", "--print", "length"], "--print"),
        (&["verify", "1230", "--moves", "sideways"], "`sideways` is not a move"),
        (&["solve", "1203", "--steps"], "--steps needs --json"),
        (&["solve"], "empty"),
        (&["solve", "1 2 2 0"], "tile 2 is repeated"),
        (&["solve", "1230", "--algorithm", "magic"], "one of auto"),
        (&["scramble", "--rows", "99"], "from 2 to 32"),
        (&["hint", "1203", "--moves", "u"], "do not end on the goal"),
        (&["--preload", "4x4,big"], "a size such as"),
        (&["--memory-mb", "8"], "--memory-mb"),
        (&["--memory-mb", "200", "--tables", "."], "at least 256"),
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

#[test]
fn two_boards_are_read_as_start_and_goal_with_a_note_on_stderr() {
    let (code, moves, note) = run(&["solve"], "2 6 4 1 3 7 0 5 8\n8 1 5 7 3 6 4 0 2\n");
    assert_eq!((code, moves.trim().len()), (0, 31));
    assert!(note.contains("second as the goal"), "{note}");
    let (_, moves, note) = run(&["solve"], "Goal: 1230\nStart: 1203");
    assert!(moves == "r\n" && note.contains("the first, because of its caption"), "{moves} {note}");
}

#[test]
fn each_command_prints_its_answer() {
    let cases: [(&[&str], &str); 13] = [
        (&["solve", SAMPLE, "--print", "length"], "19\n"),
        (&["solve", "2130", "--print", "length"], "unsolvable\n"),
        (&["solve", "1032", "--print", "boards"], "1 0\n3 2\n\n1 2\n3 0\n"),
        (
            &["solve", "1 2 10 3", "--blank", "10", "--print", "boards"],
            " 1  2\n10  3\n\n 1  2\n 3 10\n",
        ),
        (&["hint", "123456708"], "r 0, u 2, l 2\n"),
        (&["hint", "1230"], "solved\n"),
        (&["verify", "123405786", "--moves", "rd"], "optimal in 2\n"),
        (&["verify", "board=123405786&moves=LR2D"], "solved in 4, shortest 2\n"),
        (&["verify", "123405786", "--moves", "r"], "unsolved after 1\n"),
        (&["verify", "123405786", "--moves", "rr"], "illegal at move 2\n"),
        (&["solutions", "0321"], "druldr\nrdlurd\n"),
        (&["solutions", "0321", "--order", "rldu"], "rdlurd\ndruldr\n"),
        (&["solutions", "2130"], "unsolvable\n"),
    ];
    for (args, output) in cases {
        assert_eq!(run(args, ""), (0, output.into(), String::new()), "{args:?}");
    }
}

#[test]
fn stderr_notes_what_the_plain_output_omits() {
    let cases: [(&[&str], &str, &str); 2] = [
        (&["verify", "1203", "--moves", "l"], "illegal at move 1\n", "--direction tile"),
        (&["solutions", "0321", "--limit", "1"], "druldr\n", "1 of 2"),
    ];
    for (args, expected, note) in cases {
        let (code, output, error) = run(args, "");
        assert!(code == 0 && output == expected && error.contains(note), "{output} {error}");
    }
}

#[test]
fn solve_ignores_server_only_and_empty_environment_variables() {
    for (name, value) in [
        ("SLIDESOLVE_WORKERS", "many"),
        ("SLIDESOLVE_LOG_FORMAT", ""),
        ("SLIDESOLVE_TABLES", ""),
        ("SLIDESOLVE_TABLES", "no-such-directory"),
    ] {
        let (code, output, error) =
            run_command(binary().args(["solve", "1203"]).env(name, value), "");
        assert!(code == 0 && output == "r\n", "{name}={value}: {error}");
    }
    assert_eq!(run(&["solve", "1203", "--tables", "no-such-directory"], "").0, 1);
}
