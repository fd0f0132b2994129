//! Runs Grundy and its rivals on the same work, checks that they agree, and prints their times.
//!
//! A file in `benches/` is a group of workloads. Its `main` calls [`group`].

use std::fmt::Debug;
use std::io::ErrorKind::NotFound;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use grundy::Effort;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// A contestant is run again, and its best time kept, until it has taken this long or run thrice.
const ENOUGH: Duration = Duration::from_secs(5);

/// The name by which the command line picks it, and the function that runs it.
pub type Workload = (&'static str, fn(&Bench));

/// Runs the workloads that the command line names, or all of them, and prints a Markdown table.
pub fn group(title: &str, workloads: &[Workload]) {
    let (flags, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let flag = |name: &str| flags.iter().any(|flag| flag == name);
    if flag("--list") {
        let names: Vec<&str> = workloads.iter().map(|(name, _)| *name).collect();
        return println!("{title}: {}", names.join(" "));
    }
    let wanted = |(name, _): &&Workload| names.is_empty() || names.iter().any(|word| word == name);
    for (index, &(name, run)) in workloads.iter().filter(wanted).enumerate() {
        if index == 0 {
            println!("\n### {title}\n");
            println!("| Workload | Program | CPU time | Ratio |\n|---|---|---:|---|");
        }
        run(&Bench { name, quick: flag("--quick") });
    }
}

/// What a workload is given.
pub struct Bench {
    name: &'static str,
    quick: bool,
}

impl Bench {
    /// `full`, or under `--quick` a size that takes a moment.
    pub fn size<T>(&self, full: T, quick: T) -> T {
        if self.quick { quick } else { full }
    }

    /// Times Grundy on one thread. Its answer is the one that every rival must give.
    pub fn race<A, G>(&self, about: impl AsRef<str>, grundy: G) -> Race<A, G>
    where
        A: PartialEq + Debug,
        G: Fn(&Effort) -> grundy::Result<A>,
    {
        let (answer, times) = on_threads(&grundy, 1);
        println!("| `{}`: {} | Grundy | {} | |", self.name, about.as_ref(), seconds(times.cpu));
        Race { name: self.name, grundy, answer, times }
    }
}

/// One piece of work that Grundy has done. Each method adds a row.
pub struct Race<A, G> {
    name: &'static str,
    grundy: G,
    answer: A,
    times: Times,
}

impl<A: PartialEq + Debug, G: Fn(&Effort) -> grundy::Result<A>> Race<A, G> {
    /// Grundy on two threads, compared by the clock.
    pub fn two_threads(&self) -> &Self {
        let (answer, times) = on_threads(&self.grundy, 2);
        let gain = self.times.wall.div_duration_f64(times.wall);
        self.row("Grundy, two threads", &answer, times, format!("{gain:.2}x as fast by the clock"))
    }

    /// Other code in this process.
    pub fn rival(&self, name: &str, work: impl FnMut() -> A) -> &Self {
        let (answer, times) = best(work);
        let ratio = times.cpu.div_duration_f64(self.times.cpu);
        self.row(name, &answer, times, format!("{ratio:.1}x as long"))
    }

    /// Another program, from `tools/bin` or else the `PATH`, whose standard output `read` turns into
    /// an answer. If it is not installed, the row says so.
    pub fn program(&self, name: &str, command: &[&str], read: impl Fn(&str) -> A) -> &Self {
        let tool = Path::new(env!("CARGO_MANIFEST_DIR")).join("tools/bin").join(command[0]);
        let program = if tool.exists() { &tool } else { Path::new(command[0]) };
        let (output, times) = best(|| Command::new(program).args(&command[1..]).output());
        let output = match output {
            Err(cause) if cause.kind() == NotFound => return self.absent(name),
            output => output.unwrap_or_else(|cause| panic!("cannot run {name}: {cause}")),
        };
        let errors = String::from_utf8_lossy(&output.stderr);
        if errors.contains("ModuleNotFoundError") {
            return self.absent(name);
        }
        assert!(output.status.success(), "{name} failed: {errors}");
        let ratio = times.cpu.div_duration_f64(self.times.cpu);
        let answer = read(&String::from_utf8_lossy(&output.stdout));
        self.row(name, &answer, times, format!("{ratio:.1}x as long"))
    }

    fn absent(&self, name: &str) -> &Self {
        println!("| | {name} | | not installed |");
        self
    }

    fn row(&self, name: &str, answer: &A, times: Times, ratio: String) -> &Self {
        let shown = |answer: &A| format!("{answer:?}").chars().take(200).collect::<String>();
        let (workload, ours) = (self.name, &self.answer);
        assert!(answer == ours, "{workload}: {name} has {}, not {}", shown(answer), shown(ours));
        println!("| | {name} | {} | {ratio} |", seconds(times.cpu));
        self
    }
}

#[derive(Clone, Copy)]
struct Times {
    cpu: Duration,
    wall: Duration,
}

fn on_threads<A>(grundy: impl Fn(&Effort) -> grundy::Result<A>, threads: usize) -> (A, Times) {
    best(|| grundy(&Effort::new().with_threads(threads)).unwrap_or_else(|error| panic!("{error}")))
}

fn best<A>(mut work: impl FnMut() -> A) -> (A, Times) {
    let (start, mut runs) = (Instant::now(), 0);
    let mut best = Times { cpu: Duration::MAX, wall: Duration::MAX };
    loop {
        let (cpu, wall) = (cpu_time(), Instant::now());
        let answer = std::hint::black_box(work());
        best = Times { cpu: best.cpu.min(cpu_time() - cpu), wall: best.wall.min(wall.elapsed()) };
        runs += 1;
        if runs == 3 || start.elapsed() > ENOUGH {
            return (answer, best);
        }
    }
}

/// User and system time, of this process and of the programs that it has run.
fn cpu_time() -> Duration {
    let used = [UsageWho::RUSAGE_SELF, UsageWho::RUSAGE_CHILDREN].map(|who| {
        let usage = getrusage(who).expect("a process can read its own usage");
        (usage.user_time() + usage.system_time()).num_microseconds().unsigned_abs()
    });
    Duration::from_micros(used.iter().sum())
}

/// To three figures.
fn seconds(time: Duration) -> String {
    let seconds = time.as_secs_f64().max(1e-6);
    format!("{seconds:.*} s", (2.0 - seconds.log10().floor()).clamp(0.0, 6.0) as usize)
}
