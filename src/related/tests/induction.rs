use super::*;
use crate::base::{Cell, Table};

fn orders(target: &Language, length: usize) -> Vec<String> {
    words(target, length, Orders::Turns, usize::MAX, &Effort::new()).unwrap().turn_orders
}

fn binary(length: usize, wanted: impl Fn(&str) -> bool) -> Vec<String> {
    (0..1 << length).map(|code| format!("{code:0length$b}")).filter(|word| wanted(word)).collect()
}

fn as_orders(words: Vec<String>) -> Vec<String> {
    words.iter().map(|word| word.replace('0', "A").replace('1', "B")).collect()
}

fn language(words: &[String], alphabet: &str) -> Language {
    Language::of_words(&words.iter().map(String::as_str).collect::<Vec<_>>(), Some(alphabet))
        .unwrap()
}

#[test]
fn winning_turn_orders() {
    let won = |wanted: fn(&str) -> bool| orders(&language(&binary(4, wanted), "01"), 4);
    assert_eq!(
        orders(&Language::of_words(&["000", "110", "111"], None).unwrap(), 3),
        ["AAA", "AAB", "BAA"]
    );
    assert_eq!(won(|word| word.chars().rev().eq(word.chars())), ["AAAA", "ABAA", "BAAA", "BBAA"]);
    assert_eq!(
        won(|word| word.matches('1').count() % 2 == 0),
        as_orders(binary(4, |word| word.ends_with('0')))
    );
    let thue_morse = won(|word| joined((0..64u8).map(|n| n.count_ones() % 2), "").contains(word));
    assert_eq!(thue_morse.join(" "), "AAAA AAAB AABA ABAA ABAB BAAA BAAB BABA BBAA BBAB");

    let golden = Language::avoiding(&["11"], None).unwrap();
    assert!(
        (1..=10).all(|n| orders(&golden, n) == as_orders(binary(n, |word| !word.contains("11"))))
    );
    let hundred = words(&golden, 100, Orders::Turns, 2, &Effort::new()).unwrap();
    assert_eq!(
        (hundred.count.to_string(), hundred.truncated),
        ("927372692193078999176".into(), true)
    );

    let ternary = Language::avoiding(&["00", "11", "22"], None).unwrap();
    assert_eq!(orders(&ternary, 3), ["AAA", "BAA"]);
    assert_eq!(words(&ternary, 3, Orders::Choices, 0, &Effort::new()).unwrap().count, 12u8.into());
}

#[test]
fn the_even_shift() {
    let text = "start s\naccept s even odd\ns 0 s\ns 1 even\neven 1 even\neven 0 odd\nodd 0 even";
    let shift = Language::of_automaton(text, None).unwrap();
    assert_eq!(
        (1..=8).map(|n| orders(&shift, n).len()).collect::<Vec<_>>(),
        [2, 4, 7, 12, 20, 33, 54, 88]
    );
    let mut lost = as_orders(binary(4, |_| true));
    lost.retain(|order| !word_game(&shift, order, &Effort::new()).unwrap().a_wins);
    assert_eq!(lost, ["ABBB", "BABB", "BBBA", "BBBB"]);
}

/// That there are as many winning choice sequences as words is published: arXiv:1310.0650.
#[test]
fn word_games_agree_with_plain_search() {
    let mut random = fastrand::Rng::with_seed(10);
    for alphabet in ["01", "abc"].repeat(100) {
        let length = random.usize(1..=5);
        let longer = |words: Vec<String>, _| {
            words.iter().flat_map(|it| alphabet.chars().map(move |c| format!("{it}{c}"))).collect()
        };
        let all: Vec<String> = (0..length).fold(vec![String::new()], longer);
        let factors: Vec<&str> =
            (0..3).map(|_| &all[random.usize(..all.len())][random.usize(..length)..]).collect();
        let (mut some, mut free) = (all.clone(), all.clone());
        some.retain(|_| random.bool());
        free.retain(|word| !factors.iter().any(|factor| word.contains(factor)));
        let avoiding = Language::avoiding(&factors, Some(alphabet)).unwrap();
        assert_eq!(orders(&avoiding, length), orders(&language(&free, alphabet), length));

        for (target, size) in [(language(&some, alphabet), some.len()), (avoiding, free.len())] {
            agrees(&target, |effort| words(&target, length, Orders::Turns, 7, effort));
            let won =
                agrees(&target, |effort| words(&target, length, Orders::Choices, 999, effort));
            assert_eq!(won["count"], size);
            let order = joined((0..length).map(|_| random.usize(1..=alphabet.len())), "");
            let game = agrees((&target, &order), |effort| word_game(&target, &order, effort));
            assert_eq!(
                game["a_wins"],
                won["turn_orders"].as_array().unwrap().contains(&order.into())
            );
        }
    }
}

fn states(found: &Pursuit) -> Vec<Vec<Cell<'static>>> {
    let mut table = Table::default();
    found.write_states(&mut table).unwrap();
    table.rows
}

#[test]
fn a_pincer_beats_the_envelope() {
    for (p, e, counts) in [(2, 1, (85, 31)), (3, 1, (47, 15)), (3, 2, (103, 65))] {
        for opposite in [false, true] {
            let effort = Effort::new();
            let found =
                pursuit(&Arena::line(12, p, e, opposite, &effort).unwrap(), &effort).unwrap();
            assert_eq!((found.differing, found.failing), if opposite { counts } else { (0, 0) });
            for (row, at) in states(&found).iter().zip(0u64..) {
                let (x, y) = (at / 13, at % 13);
                let envelope = x.min(y).div_ceil(p - e);
                let pincer =
                    if opposite { (x + y).saturating_sub(1).div_ceil(2 * p) } else { envelope };
                assert_eq!(row[3..5], [envelope.into(), envelope.min(pincer).into()]);
            }
        }
    }
}

#[test]
fn the_one_step_test_certifies_random_pursuits() {
    let mut random = fastrand::Rng::with_seed(11);
    let mut invalid = 0;
    for replies in [1, 2, 3].repeat(100) {
        let (size, mut text) = (random.usize(2..12), String::new());
        for (state, action) in (0..size).flat_map(|state| [(state, 'a'), (state, 'b')]) {
            for reply in 0..random.usize(1..=replies) {
                text += &format!("{state} {action} {reply} {}\n", random.usize(..size));
            }
        }
        text += &format!(
            "target {}\ntarget 0\ntarget 1 {}",
            random.usize(..size),
            random.usize(..size)
        );
        let [fast, plain] =
            efforts().map(|effort| pursuit(&text.parse().unwrap(), &effort).unwrap());
        assert_eq!(states(&fast), states(&plain));
        assert!(fast.valid == (fast.differing == 0) && (fast.valid || replies > 1), "{text}");
        invalid += usize::from(!fast.valid);
    }
    assert!(invalid > 10);
}

const MATCHES: [(&str, &str, &str, [f64; 2]); 5] = [
    (".45,0,.55", "0,.9,.1", "-1/10 41/400 131/4000 9019/80000", [-0.538556, -0.997743]),
    (".4,0,.6", "0,1,0", "0 1/25 1/25 67/625", [0.330927, 0.333333]),
    (".3,.2,.5", "0,1,0", "0 0 0 17/2000", [0.198749, 0.2]),
    (".3,0,.7", "0,1,0", "0 0 0 0", [0.0, 0.0]),
    (".4,0,.6", ".1,.8,.1", "0 3/100 6/125 13/200", [0.068443, 0.025692]),
];

fn played(offence: &str, defence: &str, games: usize, effort: &Effort) -> Styles {
    styles(&offence.parse().unwrap(), &defence.parse().unwrap(), games, effort).unwrap()
}

#[test]
fn gains_of_matches() {
    for (offence, defence, first, later) in MATCHES {
        let found = played(offence, defence, 100, &Effort::new());
        assert_eq!(
            found.gains[..4],
            first.split(' ').map(|it| Gain::Exact(fraction(it))).collect::<Vec<_>>()
        );
        assert!((found.gain.to_f64() - later[0]).abs() < 1e-6);
    }
    assert_eq!(played(MATCHES[0].0, MATCHES[0].1, 60, &Effort::new()).best_horizon, 4);
    let long = played(MATCHES[4].0, MATCHES[4].1, 2001, &Effort::new());
    assert!(!long.exact && (long.gains[999].to_f64() - MATCHES[4].3[1]).abs() < 1e-6);
}

#[test]
#[ignore = "slow"]
fn gains_of_long_matches() {
    for (offence, defence, _, later) in MATCHES {
        let found = played(offence, defence, 1000, &Effort::new());
        assert!(found.exact && (found.gain.to_f64() - later[1]).abs() < 1e-6);
    }
}

/// The gain when `offends` picks the style from the games played and the score.
fn gain(
    styles: &[[f64; 3]; 2],
    offends: &dyn Fn(i64, i64) -> bool,
    played: i64,
    score: i64,
    games: i64,
) -> f64 {
    if played == games {
        return score.signum() as f64;
    }
    let style = styles[usize::from(!offends(played, score))];
    style
        .iter()
        .zip([1, 0, -1])
        .map(|(chance, step)| chance * gain(styles, offends, played + 1, score + step, games))
        .sum()
}

#[test]
fn no_policy_beats_ours() {
    let mut random = fastrand::Rng::with_seed(12);
    let mut style = || {
        let (a, b) = (random.u8(..=10), random.u8(..=10));
        [a.min(b), a.abs_diff(b), 10 - a.max(b)].map(|tenths| f64::from(tenths) / 10.0)
    };
    for both in (0..20).map(|_| [style(), style()]).chain([[[0.45, 0.0, 0.55], [0.0, 0.9, 0.1]]]) {
        let [offence, defence] = both.map(|style| joined(style, ","));
        let any = |code: u32| {
            gain(
                &both,
                &|played, score| code >> (played * played + played + score) & 1 == 1,
                0,
                0,
                3,
            )
        };
        let best = (0..512).map(any).fold(-1.0, f64::max);
        assert!((played(&offence, &defence, 3, &Effort::new()).gain.to_f64() - best).abs() < 1e-12);

        let [(fast, policy), (plain, plain_policy)] = efforts().map(|effort| {
            let (found, mut policy) = (played(&offence, &defence, 7, &effort), Table::default());
            found.write_policy(&mut policy).map(|()| (found, policy.rows)).unwrap()
        });
        assert_eq!((&fast.gains, &policy), (&plain.gains, &plain_policy));
        let ours = |played: i64, score: i64| {
            policy.contains(&vec![(7 - played).into(), score.into(), "offence".into()])
        };
        assert!((gain(&both, &ours, 0, 0, 7) - fast.gain.to_f64()).abs() < 1e-12);
    }
}
