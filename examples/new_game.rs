//! A new game in ten lines: `cargo run --example new_game`.

use grundy::{Effort, Game, ImpartialGame, Sequence, Solver, Step};

/// Take at least one counter, and at most half of the heap.
struct AtMostHalf;

impl ImpartialGame for AtMostHalf {
    type Position = u64;

    fn options(&self, &heap: &u64, visit: &mut impl FnMut(&[u64]) -> Step) -> Step {
        (1..=heap / 2).try_for_each(|taken| visit(&[heap - taken]))
    }
}

fn main() -> grundy::Result<()> {
    let effort = Effort::new();

    let mut solver = Solver::new(AtMostHalf, &effort);
    println!("Heaps 10 and 20 have the value {}.", solver.value(&[10, 20])?);
    for winning in solver.winning_moves(&[10, 20])? {
        println!("Win by leaving {:?} of {}.", winning.to, winning.from);
    }

    // A game on one heap also has sequences, observed periods and pictures.
    let game = Game::from_rules("at most half", AtMostHalf);
    let values = grundy::sequence(&game, Sequence::Grundy, 0..=20u32, &effort)?.to_vec()?;
    println!("{values:?}");
    print!("{}", grundy::period(&game, Sequence::Grundy, &effort.with_limit(1000))?);
    Ok(())
}
