use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use super::ordered::{Pace, chunks, in_order};
use super::stream::Stream;
use super::*;
use crate::base::checkpoint::Checkpoint;
use crate::base::{Cell, Error, ErrorKind};
use crate::report::Mark;

const FORMATS: [Format; 6] =
    [Format::Text, Format::Csv, Format::Json, Format::Jsonl, Format::Markdown, Format::Latex];

fn views() -> [View; 4] {
    [View::Rows, View::Summary, View::Records, View::Check("period < 2largest".into())]
}

/// With more rows than text holds back, and with a filter, invalid rows and unknown ones.
fn sweeps() -> [Sweep; 3] {
    let family = Sweep::family("a,b,2b-a", ["a=0..9", "b=1..20"]).unwrap();
    let filtered = Sweep::subsets(8).unwrap().with_filter("size < 5 and period > 4");
    [Sweep::sets(2, 50).unwrap(), filtered, family.with_both(true)]
}

fn effort() -> Effort {
    Effort::new().with_threads(3).with_limit(150)
}

/// The bytes that come of one row after another through the public interface.
fn plain(sweep: &Sweep, view: &View, format: Format) -> Vec<u8> {
    let effort = effort().with_threads(1).with_reference(true);
    let mut writer = Writer::new(format, Vec::new());
    writer.lay_out(Plan::new(sweep, view, &effort).unwrap().layout().unwrap());
    sweep.run(view, &mut writer, &effort).unwrap().report(&mut writer).unwrap();
    writer.finish().unwrap()
}

/// Runs as the command line does, but is cancelled after 4 units, after 16 more, and so on. Also counts the restarts.
fn interrupted(plan: &Plan, format: Format, is_shard: bool) -> (Vec<u8>, usize) {
    let folder = tempfile::tempdir().unwrap();
    let (mut out, mut restarts) = (Vec::new(), 0);
    loop {
        let (flag, ticks) = (Arc::new(AtomicBool::new(false)), AtomicU64::new(0));
        let raised = Arc::clone(&flag);
        let checkpoint = Checkpoint::open(&folder.path().join("out"), "job", true).unwrap();
        let effort = effort().with_checkpoint(checkpoint.into()).with_cancel(flag);
        let effort = effort.with_progress(move |_| {
            raised.fetch_or(
                ticks.fetch_add(1, Ordering::Relaxed) >= 4 << (2 * restarts),
                Ordering::Relaxed,
            );
        });
        let state = State::saved(&effort).unwrap();
        let mark: Mark = state.mark.clone();
        out.truncate(mark.bytes as usize);
        let mut writer = Writer::new(format, &mut out).with_mark(mark);
        let result = if is_shard {
            plan.write_shard(state, Wish::new(format, None), &mut writer, &effort).map(drop)
        } else {
            let answer =
                plan.answer(state, &mut Outlet { writer: Some(&mut writer), sink: None }, &effort);
            answer.and_then(|answer| answer.report(&mut writer))
        };
        match result {
            Ok(()) => break writer.finish().map(|out| (out.clone(), restarts)).unwrap(),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Cancelled),
        }
        restarts += 1;
    }
}

#[test]
fn threads_interruptions_and_shards_change_no_byte() {
    for (sweep, view) in sweeps().iter().flat_map(|sweep| views().map(|view| (sweep, view))) {
        let plan = || Plan::new(sweep, &view, &effort()).unwrap();
        let shard = |index| interrupted(&plan().shard(index, 3).unwrap(), Format::Csv, true).0;
        let shards = [3, 1, 2].map(|index| Shard::from_bytes(shard(index)).unwrap());
        for format in &FORMATS[..if view == View::Rows { 6 } else { 2 }] {
            let expected = plain(sweep, &view, *format);
            let (resumed, restarts) = interrupted(&plan(), *format, false);
            assert!(restarts > 1 && resumed == expected, "{sweep:?} {view:?} {format}");

            let mut writer = Writer::new(*format, Vec::new());
            let outlet = &mut Outlet { writer: Some(&mut writer), sink: None };
            let answer = Merge::new(&shards).unwrap().answer(outlet, &effort()).unwrap();
            answer.report(&mut writer).unwrap();
            assert!(writer.finish().unwrap() == expected, "{sweep:?} {view:?} {format}");
        }
    }
}

#[test]
fn no_change_to_a_shard_goes_unseen() {
    let mut bytes = Vec::new();
    Sweep::sets(2, 4).unwrap().shard(&View::Rows, 1, 2, &mut bytes, &effort()).unwrap();
    let windows = String::from_utf8(bytes.clone()).unwrap().replace('\n', "\r\n\r\n");
    assert!(Shard::from_bytes(windows.into()).is_ok());
    for at in 0..bytes.len() - 1 {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1;
        assert!(
            Shard::from_bytes(flipped).is_err() && Shard::from_bytes(bytes[..at].into()).is_err()
        );
    }
}

#[test]
fn each_row_is_what_period_says() {
    let (sweep, effort) = (Sweep::subsets(6).unwrap(), effort().with_limit(20));
    for sequence in [Sequence::Grundy, Sequence::Outcome, Sequence::Misere] {
        let mut table = Table::default();
        sweep.clone().with_sequence(sequence).rows(&mut table, &effort).unwrap();
        assert_eq!(table.rows.len(), 63);
        for row in table.rows {
            let found =
                crate::period(&row[0].to_string().parse().unwrap(), sequence, &effort).unwrap();
            let cells = crate::Report::cells(&found).into_iter().map(|(_, cell)| cell);
            assert_eq!(row[3..8], cells.skip(1).take(5).collect::<Vec<_>>());
        }
    }
}

#[test]
fn an_observed_period_neither_confirms_nor_refutes() {
    // Within 200 heaps, {1,2,300} looks as if its period were 3.
    let (sweep, effort) = (Sweep::list(["1,2", "1,2,300"]).unwrap(), effort().with_limit(200));
    for conjecture in ["period = 3", "period = 3 and size = 2 or period = 301"] {
        let check = sweep.check(conjecture, &effort).unwrap();
        assert_eq!((check.games, check.undecided, check.failures), (2, 1, 0));
    }
    let summary = sweep.clone().with_filter("period > 100").summary(&effort).unwrap();
    assert_eq!((summary.games, summary.undecided, summary.period_sum), (1, 1, 0));
    assert_eq!(sweep.with_filter("proved").summary(&effort).unwrap().undecided, 0);
}

#[test]
fn a_slow_unit_holds_up_no_other_and_the_first_error_wins() {
    let (finished, mut seen) = (AtomicU64::new(0), Vec::new());
    let work = |(): &mut (), items: Vec<u64>, _: &ordered::Worker<'_>| {
        // The first unit cannot end until the other thread has done all the rest.
        while items[0] == 0 && finished.load(Ordering::Relaxed) < 99 {
            std::thread::sleep(Duration::from_millis(1));
        }
        finished.fetch_add(1, Ordering::Relaxed);
        if items[0] < 90 { Ok(items[0]) } else { Err(Error::input(items[0].to_string())) }
    };
    let take = |item: Option<u64>| {
        seen.extend(item);
        Ok(())
    };
    let (effort, pace) = (effort().with_threads(2), Pace { most: 1, item_bytes: 0 });
    let result = in_order(&effort, pace, chunks((0..100).map(Ok)), work, take);
    assert_eq!(result.unwrap_err().to_string(), "90");
    assert!(seen.into_iter().eq(0..90));
}

#[test]
fn a_stream_is_filtered_before_it_is_solved() {
    let columns = &["n", "square"];
    let stream =
        Stream { columns, filter: Some("n % 2 = 1"), check: Some("square < 50"), unit: "n" };
    let solve = |&n: &u64, _: &Effort| match n {
        3 => Err(Error::undecided("too hard")),
        _ if n % 2 == 0 => Err(Error::input("this was ruled out")),
        _ => Ok(vec![Cell::from(n * n)]),
    };
    let given = |&n: &u64| vec![n.into()];
    let answer = stream.run((0..40).map(Ok), given, solve, &mut Table::default(), &effort());
    let Answer::Check(check) = answer.unwrap() else { panic!("a check was asked for") };
    assert_eq!((check.games, check.undecided, check.failures), (20, 1, 16));
    assert_eq!(check.counterexamples.rows[0], [9u64, 81].map(Cell::from));
}
