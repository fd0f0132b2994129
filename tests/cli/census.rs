//! Long runs: shards, checkpoints and `verify`.

use crate::support::{Folder, grundy};

const SWEEP: &str = "sweep --size 3 --max 16";

#[test]
fn three_shards_merge_to_the_bytes_of_a_plain_run() {
    let folder = Folder::new();
    for (view, status) in [("", 0), ("--summary", 0), ("--records", 0), ("--check period<2c", 1)] {
        for index in 1..=3 {
            folder.run(&format!("{SWEEP} {view} --shard {index}/3 -o {index}.csv")).exits(status);
        }
        let plain = |format| grundy(&format!("{SWEEP} {view} --format {format}")).exits(status);
        assert_eq!(folder.run("merge 2.csv 3.csv 1.csv").exits(status), plain("csv"));
        folder.run("merge 1.csv 2.csv 3.csv -o all.json").exits(status);
        assert_eq!(folder.read("all.json"), plain("json"));
    }
}

#[test]
fn a_wrong_set_of_shards_is_refused_by_name() {
    let folder = Folder::new();
    for (name, options) in [("1", "1/2"), ("2", "2/2"), ("third", "2/3"), ("other", "2/2 --both")] {
        folder.run(&format!("{SWEEP} -o {name}.csv --shard {options}")).ok();
    }
    let second = folder.read("2.csv");
    folder.write("short.csv", &second[..500]);
    folder.write("edited.csv", second.replacen("proved,0", "proved,1", 1));
    folder.write("newer.csv", second.replacen("v1", "v2", 1));
    folder.write("plain.csv", "game,period\n");
    folder.write("all.csv", "precious");
    for (files, cause) in [
        ("", "shard 2/2 is missing"),
        ("2.csv 1.csv", "1.csv (shard 1/2) is repeated"),
        ("third.csv", "third.csv (shard 2/3) belongs to another division"),
        ("other.csv", "other.csv (shard 2/2) belongs to another sweep"),
        ("short.csv", "short.csv is cut short"),
        ("edited.csv", "edited.csv is damaged"),
        ("newer.csv", "newer.csv has format version 2"),
        ("plain.csv", "plain.csv is not a shard"),
    ] {
        folder.run(&format!("merge 1.csv {files} -o all.csv")).fails(2, cause);
        assert_eq!(folder.read("all.csv"), "precious");
    }
    folder.run("merge 1.csv 2.csv -o 2.csv").fails(2, "would replace it");
}

#[cfg(unix)]
#[test]
fn a_killed_sweep_resumes_to_the_bytes_of_an_unbroken_run() {
    use std::process::{Child, Command, Stdio};
    use std::thread::sleep;
    use std::time::Duration;

    use crate::support::{PROGRAM, finish};

    const LONG: &str = "sweep --size 3 --max 90 -o t.csv";
    let folder = Folder::new();
    let checkpoint = || std::fs::read(folder.path("t.csv.checkpoint")).ok();
    let written = || folder.path("t.csv.partial").metadata().map_or(0, |file| file.len());
    let signal = |child: &Child, name: &str| {
        Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap()
    };
    let wait_until = |child: &mut Child, happened: &dyn Fn() -> bool| {
        while !happened() {
            assert!(child.try_wait().unwrap().is_none(), "the sweep ended too soon");
            sleep(Duration::from_millis(1));
        }
    };
    folder.write("t.csv", "precious");
    for name in ["KILL", "INT", "KILL"] {
        let (saved, length) = (checkpoint(), written());
        let mut command = folder.command(&format!("{LONG} --resume --reference --threads 1"));
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        wait_until(&mut child, &|| written() > length);
        if name == "KILL" {
            // A pause makes the next checkpoint due without a second of work.
            signal(&child, "STOP");
            sleep(Duration::from_millis(1050));
            signal(&child, "CONT");
            wait_until(&mut child, &|| checkpoint() != saved);
            child.kill().unwrap();
        } else {
            signal(&child, name);
        }
        assert!(!child.wait().unwrap().success() && checkpoint() != saved);
        assert_eq!(folder.read("t.csv"), "precious");
    }

    let (saved, partial) = (checkpoint().unwrap(), folder.read("t.csv.partial"));
    folder.run(LONG).fails(2, "add --resume");
    folder
        .run(&format!("{LONG} --resume --both"))
        .fails(2, "t.csv.checkpoint belongs to another run");
    folder.write("t.csv.checkpoint", &saved[..saved.len() - 1]);
    folder.run(&format!("{LONG} --resume")).fails(2, "t.csv.checkpoint is damaged");
    assert_eq!(folder.read("t.csv.partial"), partial);
    folder.write("t.csv.checkpoint", saved);
    folder.write("t.csv.partial", partial.replacen("proved", "PROVED", 1));
    folder
        .run(&format!("{LONG} --resume"))
        .fails(2, "t.csv.partial is missing, cut short or changed");
    folder.write("t.csv.partial", &partial);

    // A cap on the size of files stands for a full disk.
    let capped = format!("trap '' XFSZ; ulimit -f 8; exec '{PROGRAM}' {LONG} --resume");
    let mut shell = Command::new("sh");
    finish(shell.args(["-c", &capped]).current_dir(folder.path("")), "").fails(4, "--resume");

    folder.run(&format!("{LONG} --resume")).ok();
    assert!(folder.read("t.csv") == grundy("sweep --size 3 --max 90 --format csv").ok());
    assert!(checkpoint().is_none() && written() == 0);
}

#[test]
fn verify_confirms_every_kind_of_table() {
    for (sweep, rows) in [
        ("--size 3 --max 10 --both", "120 rows"),
        ("--max 9 --records --misere", "9 rows"),
        ("--max 5 --shard 1/1", "31 rows"),
        ("cumulative:a,7 --for a=2..5", "4 rows"),
        ("self-interest:a,5 --for a=2..4 --to 60", "3 rows"),
    ] {
        let table = grundy(&format!("sweep {sweep} --format csv")).ok();
        let report = Folder::new().feed("verify -", &table).ok();
        assert_eq!(report, format!("{rows}, all confirmed by the reference code\n"));
    }
    let saved =
        "\u{feff}Periods;;\r\n;;\r\nPeriod;Game;Preperiod\r\n3,0;{2,4,7};8\r\n\r\n22;2,5,7;0\r\n";
    assert!(Folder::new().feed("verify -", saved).ok().starts_with("2 rows, all"));
}

#[test]
fn verify_names_each_wrong_row() {
    let verify = |row: &str, options: &str| {
        let header = "game;status;preperiod;period;max_value;outcome_period";
        Folder::new()
            .feed(&format!("verify - {options}"), &format!("{header}\n1,2;proved;0;3\n{row}\n"))
    };
    for (row, reason) in [
        ("2,4,7;proved;8;6", "period is 3, not 6, which holds but is not the least"),
        ("2,4,7;proved;9;3", "preperiod is 8, not 9"),
        ("2,4,7;proved;8;", "period is 3, not absent"),
        ("2,4,7;proved;8;3;2", "max_value is 3, not 2"),
        (
            "4,6,11,14;proved;18;34;;34",
            "outcome_period is 17, not 34, which holds but is not the least",
        ),
        ("1,2,300;observed;0;3", "period is 301, not 3"),
    ] {
        let report = verify(row, "").exits(1);
        assert!(
            report.contains("\n   3  ") && report.ends_with(&format!("{reason}\n")),
            "{report}"
        );
    }
    assert!(verify("2,5,7;proved;0;5", "--limit 20").exits(1).contains("period"));
    assert!(verify("2,5,7;proved;0;22", "--limit 20").exits(3).contains("undecided"));
    assert!(verify("2,5,7;unknown", "").ok().contains("skipped"));
    verify("2,5,7;proved;0;2.2E+01", "").fails(2, "line 3");
    Folder::new().feed("verify -", "heap,grundy\n0,0\n").fails(2, "game and period");
}
