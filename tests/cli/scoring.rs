//! Cumulative Subtraction and its self-interest version. Every expected number is computed, by an
//! independent brute force, and none is quoted from a publication.

use serde_json::json;

use crate::support::{Folder, grundy, json};

#[test]
fn convergence_points_are_proved() {
    let known =
        [("4", 4), ("2,3", 8), ("1,5,7", 19), ("5,7", 31), ("2,10,13,14", 116), ("9,10", 162)];
    for (set, convergence) in known {
        for flag in ["", "--reference"] {
            let found = json(&format!("period cumulative:{set} {flag}"));
            assert_eq!(
                (&found["status"], &found["convergence"]),
                (&json!("proved"), &json!(convergence))
            );
        }
    }
    assert_eq!(json("period cumulative:5,7")["period"], 14);
    grundy("period cumulative:2,10,13,14 --limit 100").exits(3);
}

#[test]
fn scores_and_optimal_moves_come_at_any_heap() {
    let rows = grundy("seq cumulative:5,7 --from 4 --to 7 --format csv").ok();
    assert_eq!(rows, "heap,score,action\n4,0,\n5,5,5\n6,5,5\n7,7,7\n");
    let greed_loses = json("solve cumulative:2,10,13,14 --at 35");
    assert_eq!(greed_loses["score"], 5);
    assert!(greed_loses["moves"].as_array().unwrap().iter().all(|it| it["to"] != json!(["21"])));
    let [near, far] =
        ["200", "28*10^100+200"].map(|at| json(&format!("solve cumulative:2,10,13,14 --at {at}")));
    assert_eq!(near["score"], far["score"]);
    assert_eq!(json("solve cumulative:999999999,10^9 --at 10^9")["score"], 1_000_000_000);
}

#[test]
fn friendly_play_can_hurt() {
    let rows = grundy("seq self-interest:5,11,15,22,24 --to 89 --format csv").ok();
    assert_eq!(rows.lines().last(), Some("89,50,39,49,40,50,39,49,40"));
    let found = json("solve self-interest:4,5,9 --at 61");
    assert_eq!([&found["fa_mover"], &found["fa_opponent"], &found["aa_opponent"]], [32, 29, 27]);
    let rows = json("sweep self-interest:5,11,15,22,e --for e=24..24 --to 100");
    assert_eq!(rows[0]["first_negative"], 89);
}

#[test]
fn what_makes_no_sense_is_refused_with_the_reason() {
    grundy("solve cumulative:5,7 --at 9 --plus nim@3").fails(2, "won on points");
    grundy("solve golden-nugget --at 9 --plus self-interest:3,5@3").fails(2, "won on points");
    grundy("solve cumulative:5,7 --at 9 10").fails(2, "score of a sum");
    grundy("solve cumulative:5,7 --at 9 --misere").fails(2, "leave out");
    grundy("period self-interest:3,5").fails(2, "seq, solve");
}

#[test]
fn each_game_has_its_picture() {
    let folder = Folder::new();
    let pictures = [
        ("period cumulative:5,7", "convergence at 31"),
        ("seq cumulative:5,7 --to 60", "greed is wrong"),
        ("seq self-interest:5,11,15,22,24 --to 200", "friendly play hurts"),
    ];
    for (command, words) in pictures {
        folder.run(&format!("{command} --plot p.svg")).ok();
        assert!(folder.read("p.svg").contains(words), "{command}");
    }
}
