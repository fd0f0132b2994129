//! Nim against a judge, by the protocol of yukicoder problem 2165.

use std::io::{BufRead, Write};

use serde::Serialize;

use crate::base::{Error, Result, words};

const MAX_HEAPS: u64 = 10_000_000;

/// How a game of [`reactive`] Nim went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReactiveGame {
    /// Whether we chose to move first.
    pub first: bool,
    /// The moves that we made.
    pub moves: u64,
    /// Whether the judge was left without a move. If not, it stopped the game early.
    pub won: bool,
}

/// Plays Nim perfectly against a judge that writes to `input` and reads `output`.
///
/// The judge sends the number of heaps and their sizes. We answer 1 to move first or 0 to move
/// second. A move by either side is `i k`, to take `k` stones from heap `i`, counting from 1. After
/// every move the judge sends 0 to go on or -1 to stop.
///
/// A move costs amortised time logarithmic in the size of its heap, however many heaps there are.
/// An illegal move, or input that ends in mid-game, is an error.
///
/// ```
/// // Heaps 2 1 3. The judge takes 1 from the second, and later 2 from the first.
/// let judge = "3\n2 1 3\n2 1\n0\n0\n1 2\n0\n-1\n";
/// let mut ours = Vec::new();
/// assert!(grundy::reactive(judge.as_bytes(), &mut ours)?.won);
/// assert_eq!(ours, b"0\n3 1\n3 2\n");
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn reactive(input: impl BufRead, mut output: impl Write) -> Result<ReactiveGame> {
    let mut judge = Judge(input);
    let mut say = |line: &str| output.write_all(line.as_bytes()).and_then(|()| output.flush());
    let mut heaps = judge.heaps()?;
    let mut game = ReactiveGame { first: heaps.sum != 0, moves: 0, won: heaps.stones == 0 };
    say(if game.first { "1\n" } else { "0\n" })?;
    while !game.won {
        // We always leave the sum at zero, and the judge never can.
        if let Some((heap, size)) = heaps.winning_move() {
            say(&format!("{} {}\n", heap + 1, heaps.sizes[heap] - size))?;
            heaps.resize(heap, size);
            game.moves += 1;
            game.won = heaps.stones == 0;
        } else {
            let Some((heap, size)) = judge.turn(&heaps)? else { break };
            heaps.resize(heap, size);
        }
        match judge.token()? {
            Token::Number(0) => {}
            Token::Stop => break,
            Token::End if game.won => break,
            other => return Err(other.instead_of("0 or -1 after a move")),
        }
    }
    Ok(game)
}

/// Nim heaps, with an index that finds a winning move without a scan.
struct Heaps {
    sizes: Vec<u64>,
    sum: u64,
    stones: u128,
    /// For each bit, every heap that has it, and some that have lost it since.
    holders: [Vec<u32>; 64],
    /// For each heap, the bits under which it is listed, so that no list outgrows the heaps.
    listed: Vec<u64>,
}

impl Heaps {
    fn new() -> Self {
        let holders = std::array::from_fn(|_| Vec::new());
        Self { sizes: Vec::new(), sum: 0, stones: 0, holders, listed: Vec::new() }
    }

    fn push(&mut self, size: u64) {
        self.sizes.push(0);
        self.listed.push(0);
        self.resize(self.sizes.len() - 1, size);
    }

    fn resize(&mut self, heap: usize, size: u64) {
        // A smaller heap can gain bits, as from 8 to 7.
        let mut unlisted = size & !self.listed[heap];
        self.listed[heap] |= size;
        while unlisted != 0 {
            self.holders[unlisted.trailing_zeros() as usize].push(heap as u32);
            unlisted &= unlisted - 1;
        }
        let before = std::mem::replace(&mut self.sizes[heap], size);
        self.sum ^= before ^ size;
        self.stones = self.stones + u128::from(size) - u128::from(before);
    }

    /// A heap and its new size. Any heap with the top bit of the sum can cancel the sum (Bouton).
    fn winning_move(&mut self) -> Option<(usize, u64)> {
        let bit = self.sum.checked_ilog2()? as usize;
        loop {
            let heap = *self.holders[bit].last()? as usize;
            if self.sizes[heap] >> bit & 1 == 1 {
                return Some((heap, self.sizes[heap] ^ self.sum));
            }
            self.holders[bit].pop();
            self.listed[heap] ^= 1 << bit;
        }
    }
}

enum Token {
    Number(u64),
    Stop,
    End,
    Other(String),
}

impl Token {
    fn instead_of(self, wanted: &str) -> Error {
        let found = match self {
            Self::Number(number) => format!("sent {number}"),
            Self::Stop => "sent -1".to_owned(),
            Self::End => "ended its input".to_owned(),
            Self::Other(word) => format!("sent `{}`", word.escape_debug()),
        };
        Error::input(format!(
            "the judge {found} instead of {wanted}; `grundy reactive --help` gives the protocol"
        ))
    }
}

struct Judge<R>(R);

impl<R: BufRead> Judge<R> {
    /// Reads no further than the end of the token, since the judge may be waiting for us.
    fn token(&mut self) -> Result<Token> {
        let (mut word, mut length) = ([0; 32], 0);
        for byte in std::io::Read::bytes(&mut self.0) {
            let byte = byte?;
            if !byte.is_ascii_whitespace() {
                word[length] = byte;
                length += 1;
            } else if length > 0 {
                break;
            }
            match &word[..length] {
                b"-1" => return Ok(Token::Stop),
                b"\xef\xbb\xbf" => length = 0,
                _ if length == word.len() => break,
                _ => {}
            }
        }
        let text = String::from_utf8_lossy(&word[..length]);
        Ok(match text.parse() {
            Ok(number) if length < word.len() => Token::Number(number),
            _ if length == 0 => Token::End,
            _ => Token::Other(text.into_owned()),
        })
    }

    fn heaps(&mut self) -> Result<Heaps> {
        let count = match self.token()? {
            Token::Number(count @ ..=MAX_HEAPS) => count,
            other => {
                let most = words::grouped(MAX_HEAPS);
                return Err(other.instead_of(&format!("the number of heaps, at most {most}")));
            }
        };
        let mut heaps = Heaps::new();
        for heap in 1..=count {
            match self.token()? {
                Token::Number(size) => heaps.push(size),
                other => Err(other.instead_of(&format!("the size of heap {heap}, below 2^64")))?,
            }
        }
        Ok(heaps)
    }

    /// The heap that the judge moves in and its new size, or `None` if it stops the game.
    fn turn(&mut self, heaps: &Heaps) -> Result<Option<(usize, u64)>> {
        let count = heaps.sizes.len() as u64;
        let heap = match self.token()? {
            Token::Number(heap) if (1..=count).contains(&heap) => heap as usize,
            Token::Stop => return Ok(None),
            other => return Err(other.instead_of(&format!("a heap from 1 to {count}"))),
        };
        let size = heaps.sizes[heap - 1];
        match self.token()? {
            Token::Number(taken) if (1..=size).contains(&taken) => {
                Ok(Some((heap - 1, size - taken)))
            }
            Token::Stop => Ok(None),
            other => {
                Err(other.instead_of(&format!("stones to take from heap {heap}, which has {size}")))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_stays_true_and_bounded() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut heaps = Heaps::new();
        (0..20).for_each(|_| heaps.push(random.u64(..)));
        for _ in 0..5000 {
            let heap = random.usize(..20);
            heaps.resize(heap, heaps.sizes[heap] - (heaps.sizes[heap] >> random.u32(4..64)));
            let sum = heaps.sizes.iter().fold(0, |sum, size| sum ^ size);
            let (heap, size) = heaps.winning_move().unwrap();
            assert!(size < heaps.sizes[heap] && sum ^ heaps.sizes[heap] ^ size == 0);
            assert!(heaps.holders.iter().all(|holders| holders.len() <= 20));
        }
    }
}
