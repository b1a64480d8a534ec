//! `--proof` and `nimbra verify`.

use crate::shell::Shell;

#[test]
fn the_answer_is_as_without_a_proof_and_the_proof_is_of_it() {
    let cases = [
        ("value domineering 2x3", "domineering(2x3) equals {2|-1/2}."),
        ("solve cram 3x3", "The second player wins cram(3x3)."),
        (
            "solve 'nim(1, 1)' --misere --first right",
            "Right wins nim(1) + nim(1) when he starts, in misère play.",
        ),
    ];
    for (question, words) in cases {
        let (shell, line) = (
            Shell::new(),
            format!("nimbra {question} --json --threads 1"),
        );
        let answer = shell.run(&line).object(0);
        for flags in ["", "--proof-text --from-definitions"] {
            assert_eq!(
                shell.run(&format!("{line} --proof p {flags}")).object(0),
                answer
            );
            let report = shell.run("nimbra verify - --json < p").object(0);
            assert_eq!(report["claim"]["words"], words);
            assert_eq!(report["theorems"][0].is_null(), !flags.is_empty());
        }
    }
}

#[test]
fn a_wrong_proof_exits_with_1_and_an_unreadable_one_with_2() {
    let shell = Shell::new();
    shell.run(
        "nimbra value domineering 4x5 --proof p; zcat < p | sed 's/number 1$/number 2/' > wrong",
    );
    let report = shell.run("nimbra verify wrong --json").object(1);
    assert!(report["valid"] == false && report["failure"]["line"].is_u64());
    let cases = [
        ("head -c 60 p", "cut short"),
        ("zcat < p | sed '1s/1/2/'", "version 2"),
        ("zcat < p | sed '5s/.*/?/'", "line 5"),
        ("echo hello", "not a proof"),
    ];
    for (making, words) in cases {
        shell
            .run(&format!("{making} | nimbra verify -"))
            .assert_refused(words);
    }
}

#[test]
fn what_has_no_proof_is_refused_before_the_search() {
    let shell = Shell::new();
    shell.run("echo thesis > other; nimbra solve cram 2x2 --proof earlier");
    let cases = [
        ("solve 'domineering(12x12) + on' --proof p", "loopy"),
        (
            "value cram 9x9 --misere --proof p",
            "solve --misere --proof",
        ),
        ("solve 'cram(9 x n)' --for n=9..11 --proof p", "one game"),
        ("solve cram 9x9 --proof other", "--force"),
        ("value cram 9x9 --proof earlier", "--force"),
        ("value cram 9x9 --proof missing/p", "cannot write"),
    ];
    for (question, words) in cases {
        shell
            .run(&format!("nimbra {question}"))
            .assert_refused(words);
    }
    let forced = shell.run("nimbra value cram 2x3 --proof other --force && nimbra verify other");
    assert_eq!(forced.status, Some(0));
}

#[test]
fn a_full_disk_loses_neither_the_answer_nor_the_earlier_proof() {
    let (shell, line) = (
        Shell::new(),
        "nimbra value domineering 4x5 --json --proof p",
    );
    shell.run(line);
    let earlier = shell.read("p");
    let ended = shell.run(&format!("trap '' XFSZ; ulimit -f 0; {line} --proof-text"));
    assert_eq!(ended.object(2)["value"], "1");
    assert_eq!(shell.read("p"), earlier);
}

#[test]
fn no_position_is_valued_on_the_way_to_a_proof() {
    let shell = Shell::new();
    for game in [
        "{domineering(4x4)|cram(3x4)}",
        "1 + (+-{cram(2x3)|})",
        "temperature(domineering(2x8))",
        "G = {domineering(2x2)|}; G",
        "50.(50.cram(2x3))",
    ] {
        let refused = shell.run(&format!("nimbra value '{game}' --proof p"));
        assert!(
            refused.status == Some(2) && refused.err.contains("on trust"),
            "{refused:?}"
        );
    }
    let nest = format!("{}0{}", "2000.(".repeat(40), ")".repeat(40));
    let proved = shell.run(&format!("nimbra value '{nest}' --proof nest"));
    assert_eq!(proved.status, Some(0), "{proved:?}");
    let kept = "form({domineering(2x2)|}) + 2.cram(2x3) - {1|Tiny(2)}";
    let proved = shell.run(&format!(
        "nimbra value '{kept}' --proof p > out && nimbra verify p"
    ));
    assert!(
        proved
            .out
            .contains("{domineering(2x2)|} + cram(2x3) + cram(2x3)"),
        "{proved:?}"
    );
}

#[test]
fn a_proof_replaces_only_one_that_it_includes() {
    let shell = Shell::new();
    for (question, status) in [
        ("solve --first left", 0),
        ("solve --first right", 2),
        ("solve", 0),
        ("solve --first left", 2),
        ("solve --misere", 2),
        ("value", 0),
        ("solve", 2),
    ] {
        let ended = shell.run(&format!("nimbra {question} 'cram(3x4)' --proof p"));
        assert_eq!(ended.status, Some(status), "{question}");
    }
}
