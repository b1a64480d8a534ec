//! What all commands share: flags, errors, signals and pipes.

use crate::shell::{Shell, run};

#[test]
fn impossible_flags_are_refused_before_any_work() {
    for (flags, words) in [
        ("--memory 900T", "more than this machine has"),
        ("--memory 4", "too little"),
        ("--memory lots", "such as 512M"),
        ("--timeout -1s", "such as 500ms"),
        ("--threads 0", "from 1 to 1024"),
        ("--jsno", "--json"),
    ] {
        run(&format!("nimbra solve domineering 12x12 {flags}")).assert_refused(words);
    }
}

#[test]
fn bad_games_are_refused_with_the_cause() {
    for (game, words) in [
        ("", "no game"),
        ("cram", "no position"),
        ("4x5", "needs a ruleset"),
        ("dominering 4x5", "did you mean `domineering`"),
        ("crma --batch", "did you mean `cram`"),
        ("cram 2x2 + 1", "write an expression"),
        ("cram 9999x9999", "more than 4194304 squares"),
        ("cram 2x9..2x3", "range is empty"),
        ("cram 1x1..9999x9999", "more than 4194304 squares"),
        ("cram --file missing.txt", "cannot read missing.txt"),
        ("cram --file .", "cannot read ."),
        ("cram --file /dev/null", "no board"),
        ("'kayles(1,000)'", "starts with a zero"),
        ("'nim(2, 050)'", "starts with a zero"),
        ("cram 2x2 --batch", "given twice"),
    ] {
        run(&format!("nimbra value {game}")).assert_refused(words);
    }
}

#[test]
fn an_error_points_at_its_character() {
    run("nimbra value '-1 + ↑ + ?'").assert_refused("| -1 + ↑ + ?\n  |          ^\n");
    let error = run("printf '..\\n.?' | nimbra value cram --file - --json").object(2);
    assert_eq!([&error["line"], &error["column"]], [2, 2]);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let ended = run("(yes 2x2 | nimbra value cram --batch; echo $? >&2) | head -n 1");
    assert_eq!((&*ended.out, ended.err.lines().last()), ("0\n", Some("0")));
    assert!(!ended.err.contains("error"), "{ended:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_a_full_disk_refuses_is_an_error() {
    for words in ["--help", "--version", "man", "completions bash", "eval 1"] {
        run(&format!("nimbra {words} > /dev/full")).assert_refused("cannot write");
    }
}

#[test]
fn ctrl_c_ends_a_batch_that_is_waiting_or_searching() {
    for input in ["(echo 2x2; cat) <&3", "printf '2x2\\n13x13\\n2x2\\n'"] {
        let shell = Shell::new();
        let running = shell.start(&format!(
            "mkfifo in; exec 3<&0; {input} >in 2>&- & exec nimbra value domineering --batch <in >out"
        ));
        shell.await_growth("out", 0);
        assert_eq!(running.signal("INT").status, Some(130));
        assert_eq!(
            String::from_utf8(shell.read("out"))
                .unwrap()
                .matches("+-1")
                .count(),
            1
        );
    }
}

/// A change that is meant to alter a search gives its new count here.
#[test]
fn the_searches_enter_the_nodes_that_they_always_have() {
    let bench = run("nimbra bench --json --threads 2 --memory 400M").object(0);
    let tasks = bench["tasks"].as_array().unwrap();
    let nodes: Vec<_> = tasks
        .iter()
        .map(|it| it["nodes"].as_u64().unwrap())
        .collect();
    let kernels = [130_264, 292_047, 669_494, 929_358, 170_481];
    let others = [9818, 60_198, 137_716, 85_563, 1025, 2978, 1176, 1950, 1491];
    assert_eq!(nodes, [&kernels[..], &others].concat(), "{bench:#}");
}

#[test]
fn a_bad_flag_gives_a_json_error() {
    for (flag, words) in [("--first vertical", "left, right"), ("--frist", "--frist")] {
        let error = run(&format!("nimbra solve domineering 3x3 {flag} --json")).object(2);
        assert!(error["error"].as_str().unwrap().contains(words), "{error}");
    }
}

#[test]
fn a_listing_that_runs_out_of_time_does_not_read_as_whole() {
    // The reader sleeps, so the time ends while the list is being printed.
    let cut = |flag| {
        let line = format!("nimbra heaps nim --to 1e5 --timeout 1s {flag}");
        let ended = run(&format!("({line}; echo $? >&2) | (sleep 2; cat)"));
        assert_eq!(ended.err.lines().last(), Some("3"), "{}", ended.err);
        ended.out
    };
    assert!(cut("").ends_with("the list is incomplete)\n"));
    let json = cut("--json");
    let (list, error) = json.split_once('\n').unwrap();
    assert!(serde_json::from_str::<serde_json::Value>(list).is_err());
    assert!(error.contains(r#""stopped":"time""#), "{error}");
}

#[test]
fn every_object_names_the_version_that_the_citation_does() {
    let version = env!("CARGO_PKG_VERSION");
    for (line, status) in [
        ("nimbra value cram 2x2", 0),
        ("nimbra solve domineering 2xn --for n=1..3 --guess", 0),
        ("nimbra eval 1+1", 0),
        ("nimbra coins", 0),
        ("printf '2x2\\n?\\n' | nimbra value cram --batch", 2),
    ] {
        let objects = run(&format!("{line} --json")).objects(status);
        assert!(!objects.is_empty());
        assert!(objects.iter().all(|it| it["version"] == version), "{line}");
    }
    let citation = include_str!("../../../../CITATION.cff");
    assert!(citation.contains(&format!("\nversion: {version}\n")));
}
