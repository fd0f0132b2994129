//! `grundy reactive` and the contest file, against one live judge over pipes.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

/// A solver that has not finished by then is deadlocked.
const PATIENCE: Duration = Duration::from_secs(120);

static CONTEST: LazyLock<PathBuf> = LazyLock::new(|| {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("contest/reactive_nim.rs");
    let name = format!("reactive_nim{}", std::env::consts::EXE_SUFFIX);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let status = rustc.args(["-D", "warnings", "-o"]).arg(&program).arg(source).status();
    assert!(status.unwrap().success());
    program
});

fn solvers() -> [Command; 2] {
    let mut grundy = Command::new(env!("CARGO_BIN_EXE_grundy"));
    grundy.arg("reactive");
    [grundy, Command::new(&*CONTEST)]
}

/// How the judge spaces its numbers.
#[derive(Clone, Copy)]
enum Style {
    Lines,
    /// Carriage returns, blank lines, and a byte at a time.
    Ragged,
}

struct Session {
    child: Arc<Mutex<Child>>,
    input: Option<ChildStdin>,
    output: BufReader<ChildStdout>,
    style: Style,
    /// Dropping this calls off the watchdog.
    _alive: mpsc::Sender<()>,
}

impl Session {
    fn start(mut solver: Command, style: Style) -> Self {
        let solver = solver.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = solver.spawn().unwrap();
        let (input, output) = (child.stdin.take(), BufReader::new(child.stdout.take().unwrap()));
        let child = Arc::new(Mutex::new(child));
        let (watched, (_alive, ended)) = (Arc::clone(&child), mpsc::channel());
        std::thread::spawn(move || {
            if ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                watched.lock().unwrap().kill().unwrap();
            }
        });
        Self { child, input, output, style, _alive }
    }

    /// A solver that has already stopped shows in what it says, so a failed write is ignored.
    fn send(&mut self, text: &str) {
        let input = self.input.as_mut().unwrap();
        let _ = match self.style {
            Style::Lines => input.write_all(text.as_bytes()),
            Style::Ragged => {
                let text = text.replace(' ', "\r\n\t").replace('\n', "\n \r\n");
                text.bytes().try_for_each(|byte| input.write_all(&[byte]))
            }
        };
    }

    fn line(&mut self) -> Vec<u64> {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        let line = line.strip_suffix('\n').expect("a whole line");
        line.split(' ').map(|word| word.parse().unwrap()).collect()
    }

    /// The exit status and standard error of a solver that stops with nothing more to say.
    fn end(mut self) -> (Option<i32>, String) {
        let (mut rest, mut errors) = (String::new(), String::new());
        self.output.read_to_string(&mut rest).unwrap();
        assert_eq!(rest, "");
        let mut child = self.child.lock().unwrap();
        child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        (child.wait().unwrap().code(), errors)
    }
}

/// Plays a whole game, checks every move of the solver, and requires it to take the last stone.
/// `choose` picks how many stones the judge takes of a heap.
fn judge(solver: Command, heaps: &[u64], style: Style, mut choose: impl FnMut(u64) -> u64) {
    let mut session = Session::start(solver, style);
    let sizes: Vec<String> = heaps.iter().map(u64::to_string).collect();
    session.send(&format!("{}\n{}\n", heaps.len(), sizes.join(" ")));
    let mut heaps = heaps.to_vec();
    let mut solvers_turn = heaps.iter().fold(0, |sum, size| sum ^ size) != 0;
    assert_eq!(session.line(), [u64::from(solvers_turn)]);
    let mut left = heaps.iter().filter(|&&size| size > 0).count();
    let mut cursor = 0;
    while left > 0 {
        let (heap, taken) = if solvers_turn {
            let [heap, taken] = session.line()[..] else { panic!("a move is two numbers") };
            (heap as usize - 1, taken)
        } else {
            let round = (1..=heaps.len()).map(|step| (cursor + step) % heaps.len());
            cursor = round.into_iter().find(|&heap| heaps[heap] > 0).unwrap();
            let taken = choose(heaps[cursor]);
            session.send(&format!("{} {taken}\n", cursor + 1));
            (cursor, taken)
        };
        assert!((1..=heaps[heap]).contains(&taken), "an illegal move");
        heaps[heap] -= taken;
        left -= usize::from(heaps[heap] == 0);
        assert!(left > 0 || solvers_turn, "the judge won");
        session.send(if left == 0 { "-1\n" } else { "0\n" });
        solvers_turn = !solvers_turn;
    }
    assert_eq!(session.end(), (Some(0), String::new()));
}

#[test]
fn small_shapes_are_won() {
    let shapes: [&[u64]; 9] = [
        &[1],
        &[1, 1],
        &[2, 1, 3],
        &[9, 9],
        &[75_000],
        &[8, 8],
        &[8, 7],
        &[0, 5, 0],
        &[16, 8, 4, 3],
    ];
    for heaps in shapes {
        solvers().into_iter().for_each(|solver| judge(solver, heaps, Style::Lines, |_| 1));
        solvers().into_iter().for_each(|solver| judge(solver, heaps, Style::Ragged, |size| size));
    }
}

#[test]
fn random_games_are_won() {
    let mut random = fastrand::Rng::with_seed(2165);
    for _ in 0..30 {
        let heaps: Vec<u64> =
            (0..random.usize(1..12)).map(|_| random.u64(..) >> random.u32(..64) | 1).collect();
        for solver in solvers() {
            judge(solver, &heaps, Style::Lines, |size| random.u64(1..=size));
        }
    }
}

#[test]
fn the_largest_games_are_won() {
    for heaps in [vec![1; 75_000], vec![37_500; 2]] {
        solvers().into_iter().for_each(|solver| judge(solver, &heaps, Style::Lines, |_| 1));
    }
}

#[test]
fn a_stop_is_obeyed_at_once() {
    // The pipe stays open, and the last signal has no newline.
    for (script, lines) in [("2\n3 5\n-1", 2), ("2\n4 4\n1 1\n-1", 1), ("2\n4 4\n-1", 1)] {
        for solver in solvers() {
            let mut session = Session::start(solver, Style::Lines);
            session.send(script);
            (0..lines).for_each(|_| drop(session.line()));
            assert_eq!(session.end(), (Some(0), String::new()), "{script:?}");
        }
    }
}

#[test]
fn a_faulty_judge_ends_the_game() {
    for (script, lines, closes, complaint) in [
        ("", 0, true, "ended its input instead of the number of heaps"),
        ("3\n1 2", 0, true, "the size of heap 3"),
        ("2\n4 4\n", 1, true, "a heap from 1 to 2"),
        ("2\n4 4\n3 1\n", 1, false, "sent 3 instead of a heap"),
        ("2\n4 4\n0 1\n", 1, false, "sent 0 instead of a heap"),
        ("2\n4 4\n1 5\n", 1, false, "heap 1, which has 4"),
        ("2\n4 4\n1 0\n0\n", 1, false, "heap 1, which has 4"),
        ("2\n4 four\n", 0, false, "`four`"),
        ("1\n99999999999999999999\n", 0, false, "below 2^64"),
    ] {
        for (solver, explains) in solvers().into_iter().zip([true, false]) {
            let mut session = Session::start(solver, Style::Lines);
            session.send(script);
            session.input.take_if(|_| closes);
            (0..lines).for_each(|_| drop(session.line()));
            let (status, errors) = session.end();
            assert_eq!(status, Some(if explains { 2 } else { 0 }), "{script:?}");
            assert_eq!(errors.contains(complaint), explains, "{script:?}: {errors}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_the_game_quietly() {
    for mut solver in solvers() {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let solver = solver.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped());
        let mut child = solver.spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"1\n5\n-1\n").unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty());
    }
}
