//! `nimbra explain`. The manual's examples test its words.

use crate::shell::run;

#[test]
fn json_gives_each_step_and_the_best_moves() {
    let answer = run("nimbra explain '{0,*,-1|*} + snort(1x1) + snort(1x1) + 1' --json").object(0);
    assert_eq!(answer["value"], "1^");
    let steps = &answer["regions"][0]["left"]["steps"];
    assert!(
        steps[0]["kind"] == "dominated" && steps[0]["option"]["value"] == "-1",
        "{steps}"
    );
    assert!(
        steps[1]["kind"] == "reversible" && steps[1]["through"]["value"] == "0",
        "{steps}"
    );
    assert_eq!(answer["regions"][2]["same_as"], 2);
    assert_eq!(answer["best_moves"]["left"]["wins"], true);
    assert_eq!(answer["best_moves"]["right"]["wins"], false);
}

#[test]
fn a_huge_heap_is_refused() {
    run("nimbra explain '*1000000000000'").assert_refused("moves to explain");
}
