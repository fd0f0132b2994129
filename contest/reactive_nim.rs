//! Reactive Nim (yukicoder 2165) as one file for a judge: `rustc -O reactive_nim.rs`.
//!
//! It uses the standard library only, and builds in every edition of Rust.

use std::io::{self, BufRead, Read, Write};

/// Nim heaps, with an index that finds a winning move without a scan.
struct Heaps {
    sizes: Vec<u64>,
    sum: u64,
    /// For each bit, every heap that has it, and some that have lost it since.
    holders: Vec<Vec<usize>>,
}

impl Heaps {
    fn resize(&mut self, heap: usize, size: u64) {
        // A smaller heap can gain bits, as from 8 to 7.
        let mut gained = size & !self.sizes[heap];
        while gained != 0 {
            self.holders[gained.trailing_zeros() as usize].push(heap);
            gained &= gained - 1;
        }
        self.sum ^= self.sizes[heap] ^ size;
        self.sizes[heap] = size;
    }

    /// A heap and its new size. Any heap with the top bit of the sum can cancel the sum (Bouton).
    fn winning_move(&mut self) -> Option<(usize, u64)> {
        let bit = 63u32.checked_sub(self.sum.leading_zeros())? as usize;
        loop {
            let heap = *self.holders[bit].last()?;
            if (self.sizes[heap] >> bit) & 1 == 1 {
                return Some((heap, self.sizes[heap] ^ self.sum));
            }
            self.holders[bit].pop();
        }
    }
}

/// The next number, reading no further than its end. `None` at -1 and at the end of input.
fn number<R: BufRead>(input: &mut R) -> Option<u64> {
    let mut value: Option<u64> = None;
    for byte in input.by_ref().bytes() {
        let character = byte.ok()? as char;
        if !character.is_whitespace() {
            let digit = u64::from(character.to_digit(10)?);
            value = Some(value.unwrap_or(0).checked_mul(10)?.checked_add(digit)?);
        } else if value.is_some() {
            break;
        }
    }
    value
}

fn say<W: Write>(output: &mut W, line: &str) -> Option<()> {
    output.write_all(line.as_bytes()).ok()?;
    output.flush().ok()
}

/// Returns `None` as soon as the game is over, for whatever reason.
fn play<R: BufRead, W: Write>(input: &mut R, output: &mut W) -> Option<()> {
    let mut heaps = Heaps { sizes: Vec::new(), sum: 0, holders: vec![Vec::new(); 64] };
    for heap in 0..number(input)? as usize {
        heaps.sizes.push(0);
        heaps.resize(heap, number(input)?);
    }
    // The side that is chosen here always has a winning move.
    let mut our_turn = heaps.sum != 0;
    say(output, if our_turn { "1\n" } else { "0\n" })?;
    loop {
        if our_turn {
            let (heap, size) = heaps.winning_move()?;
            say(output, &format!("{} {}\n", heap + 1, heaps.sizes[heap] - size))?;
            heaps.resize(heap, size);
        } else {
            let heap = number(input)?.checked_sub(1)? as usize;
            let size = heaps.sizes.get(heap)?.checked_sub(number(input)?)?;
            heaps.resize(heap, size);
        }
        // The judge answers every move, its own too.
        number(input)?;
        our_turn = !our_turn;
    }
}

fn main() {
    let (input, output) = (io::stdin(), io::stdout());
    play(&mut input.lock(), &mut output.lock());
}
