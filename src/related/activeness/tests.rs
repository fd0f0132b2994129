use std::collections::HashMap;

use super::*;
use crate::base::ErrorKind;

/// The rules as they are defined, and the games that the proof of uniqueness builds.
struct Plain {
    forms: Forms,
    wins: HashMap<Vec<Form>, bool>,
    witnesses: HashMap<[Form; 2], Form>,
}

impl Plain {
    fn new() -> Self {
        Self { forms: Forms::new(&Effort::new()), wins: HashMap::new(), witnesses: HashMap::new() }
    }

    fn wins(&mut self, sum: &[Form]) -> bool {
        if !self.wins.contains_key(sum) {
            let wins = sum.iter().any(|&form| self.forms.is_active(form))
                && (0..sum.len()).any(|at| {
                    let mut options = self.forms.options(sum[at]).into_iter();
                    options.any(|to| !self.wins(&[&sum[..at], &[to], &sum[at + 1..]].concat()))
                });
            self.wins.insert(sum.to_vec(), wins);
        }
        self.wins[sum]
    }

    fn make(&mut self, options: &[Form], active: bool) -> Form {
        self.forms.with_options(options, active).unwrap()
    }

    /// A copy that is always active. Its sum with `form` is lost by the mirror strategy.
    fn mate(&mut self, form: Form) -> Form {
        let options = self.mates_of_options(form);
        self.make(&options, true)
    }

    fn mates_of_options(&mut self, form: Form) -> Vec<Form> {
        self.forms.options(form).into_iter().map(|option| self.mate(option)).collect()
    }

    /// An active X for which `lost` + X is P and `won` + X is N, for different canonical forms.
    fn witness(&mut self, lost: Form, won: Form) -> Form {
        if let Some(&known) = self.witnesses.get(&[lost, won]) {
            return known;
        }
        let mut witness = self.separator(lost, won).or_else(|| self.separator(won, lost)).unwrap();
        for _ in 0..2 {
            let has_lost = !self.wins(&[lost, witness]);
            if !has_lost || !self.forms.is_active(witness) {
                // This exchanges the two outcomes.
                let mut options = self.mates_of_options(if has_lost { won } else { lost });
                options.push(witness);
                witness = self.make(&options, true);
            }
        }
        self.witnesses.insert([lost, won], witness);
        witness
    }

    /// An X for which `won` + X is N and `lost` + X is P, if one of three reasons gives it.
    fn separator(&mut self, won: Form, lost: Form) -> Option<Form> {
        let (ours, theirs) = (self.forms.options(won), self.forms.options(lost));
        let is_linked =
            |it: &&Form| !theirs.contains(it) && !self.forms.options(**it).contains(&lost);
        let can_end = |options: &[Form]| options.iter().any(|&it| !self.forms.is_active(it));
        let is_active = self.forms.is_active(won);
        let options = if is_active && !self.forms.is_active(lost) {
            vec![self.mate(won)]
        } else if is_active && can_end(&ours) && !can_end(&theirs) {
            self.mates_of_options(lost)
        } else {
            let &option = ours.iter().find(is_linked)?;
            let mut options: Vec<Form> =
                theirs.iter().map(|&it| self.witness(it, option)).collect();
            options.extend(self.forms.options(option).into_iter().map(|it| self.witness(it, lost)));
            return Some(self.make(&options, true));
        };
        Some(self.make(&options, false))
    }

    fn random(&mut self, seed: u64, count: usize) -> Vec<Form> {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut pool = vec![Form::ZERO, self.make(&[], true)];
        while pool.len() < count {
            let among = random.usize(1..=pool.len());
            let options: Vec<Form> =
                (0..random.usize(1..4)).map(|_| pool[random.usize(..among)]).collect();
            let form = self.make(&options, random.bool());
            if self.forms.node(form).depth <= 4 && !pool.contains(&form) {
                pool.push(form);
            }
        }
        pool
    }
}

#[test]
fn there_are_2_8_and_494_games_by_depth() {
    assert_eq!(census(&Effort::new()).unwrap(), [[2, 1], [8, 4], [494, 253]]);
}

#[test]
fn different_canonical_forms_are_told_apart_by_a_sum() {
    let mut plain = Plain::new();
    let shallow = (0..3).fold(Vec::new(), |pool, _| plain.forms.games_over(&pool).unwrap());
    let deep: Vec<Form> = plain.random(1, 60).iter().map(|&it| plain.forms.canonical(it)).collect();
    for games in [shallow, deep] {
        // Each witness splits a class of games that no sum has told apart so far.
        let mut classes = vec![games];
        while let Some(class) = classes.pop() {
            let Some(&other) = class.iter().find(|&&other| other != class[0]) else { continue };
            let witness = plain.witness(class[0], other);
            let (won, lost): (Vec<_>, Vec<_>) =
                class.iter().partition(|&&it| plain.wins(&[it, witness]));
            assert!(won.contains(&other) && lost.contains(&class[0]));
            classes.extend([won, lost]);
        }
    }
}

#[test]
fn sums_and_canonical_forms_keep_the_outcomes_of_the_rules() {
    let (mut plain, mut random) = (Plain::new(), fastrand::Rng::with_seed(2));
    let pool = plain.random(3, 150);
    let simplified = pool.iter().filter(|&&form| plain.forms.canonical(form) != form).count();
    assert!(simplified > 10);
    for _ in 0..1500 {
        let sum = [150, 150, 20].map(|among| pool[random.usize(..among)]);
        let total =
            sum.iter().fold(Form::ZERO, |total, &form| plain.forms.add(total, form).unwrap());
        assert_eq!(plain.forms.outcome(total) == Outcome::N, plain.wins(&sum));
    }
}

#[test]
fn two_heaps_that_fall_asleep_are_lost_when_equal_or_both_asleep() {
    for (asleep, a, b) in (0..300).map(|code| (code / 100, code / 10 % 10, code % 10)) {
        let heap = |size: usize| words::joined((0..=size).map(|it| u8::from(it > asleep)), "");
        let found =
            solve(&format!("heap:{} heap:{}", heap(a), heap(b)), None, &Effort::new()).unwrap();
        assert_eq!(found.outcome == Outcome::P, a == b || a.max(b) <= asleep);
        assert_eq!(found.moves.is_empty(), found.outcome == Outcome::P);
    }
}

#[test]
fn what_is_printed_reads_back() {
    let (mut plain, mut other) = (Plain::new(), Forms::new(&Effort::new()));
    let mut pool = plain.random(4, 200);
    let deep = format!("{}{}", "{".repeat(10_000), "}^1".repeat(10_000));
    pool.extend(["heap:0110101", &deep].map(|text| plain.forms.parse(text).unwrap()));
    for &form in pool.iter().rev() {
        let text = plain.forms.text(form);
        assert_eq!(plain.forms.parse(&text).unwrap(), form);
        let again = other.parse(&text).unwrap();
        assert_eq!(other.text(again), text);
    }
    assert_eq!(other.parse(r"\{ \{\}^{0} \}¹").unwrap(), other.parse("HEAP:01").unwrap());
}

#[test]
fn faults_are_refused_with_their_cause() {
    let (deep, large) = ("{".repeat(10_001), format!("heap:{}", "1".repeat(1002)));
    let cases = [
        ("", "whole form"),
        ("{}", "after each"),
        ("{}^2", "after each"),
        ("{}^10", "whole form"),
        ("{{}^0", "missing"),
        ("{{}^0,}^1", "whole form"),
        ("{}^1 +", "whole form"),
        ("heap:3", "for each size"),
        ("heap:012", "for each size"),
        (&deep, "nested"),
        (&large, "at most 1000"),
    ];
    for (text, cause) in cases {
        let error = solve(text, None, &Effort::new()).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(cause), "{error}");
    }
    let sum = format!("heap:{0} + heap:{0}1", "011".repeat(30));
    let error = solve(&sum, None, &Effort::new().with_memory(1 << 16)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Undecided);
}
