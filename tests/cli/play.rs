//! `grundy play`.

use crate::support::Folder;

#[track_caller]
fn assert_plays(arguments: &str, typed: &str, phrases: &[&str]) {
    let transcript = Folder::new().feed(&format!("play {arguments}"), typed).ok();
    let mut rest = transcript.as_str();
    for phrase in phrases {
        let found = rest.split_once(phrase);
        rest = found.unwrap_or_else(|| panic!("no `{phrase}` in its place in:\n{transcript}")).1;
    }
}

#[test]
fn whoever_should_win_can_win() {
    assert_plays("1,2 --at 6", "1\n2\n", &["5 -> 3", "1 -> 0", "You have no move. I win."]);
    assert_plays("1,2 --at 4", "1\n2\n", &["3 -> 2", "I have no move. You win!"]);
    assert_plays("nim --at 3 --second", "", &["3 -> 0", "I win."]);
    assert_plays("2,5 --at 1", "", &["You have no move. I win."]);
}

#[test]
fn misere_play_avoids_the_last_move() {
    assert_plays("nim --at 3 --second --misere", "1\n", &["3 -> 1", "I have no move. I win."]);
    assert_plays("1,2 --at 2 --plus nim@1 --misere", "1 2\n", &["You have no move. You win!"]);
}

#[test]
fn a_move_can_be_typed_in_many_ways() {
    for typed in
        ["2 3", "[2] take 3", "Take 3 from heap 2", "2: to 2", "2 -> 2", "2, 3\r", "moves 2\nc"]
    {
        assert_plays("nim --at 4 5", &format!("{typed}\n"), &["You play [2] 5 -> 2"]);
    }
}

#[test]
fn mistakes_cost_nothing() {
    let typed = "2\n99\nbanana\n\nundo\n1\nundo\nhint\na\nquit\n";
    let phrases = [
        "no move from 10 to 8",
        "has only 10",
        "`banana` is not a move",
        "take back your last move",
        "not moved yet",
        "I play",
        "[1] 10",
        "a) [1] 10 -> 9",
        "You play [1] 10 -> 9",
        "unfinished",
    ];
    assert_plays("1,3,4 --at 10", typed, &phrases);
    assert_plays(
        "nim --at 1 2",
        "5\n3 1\n0 1\n",
        &["the number", "no component 3", "no component 0", "unfinished"],
    );
}

#[test]
fn huge_heaps_can_be_played() {
    assert_plays(
        "nim --at 2^100 2^100",
        "1 1e30\n",
        &["I play [2]", "(take 1000000000000000000000000000000)"],
    );
    assert_plays("nim --at 2^100 2^100 --second", "", &["I play [1]", "(take 1)"]);
    assert_plays("nim --at 1e9 1e9", "1 999999999\n", &["I play [2] 1000000000 -> 1 "]);
}
