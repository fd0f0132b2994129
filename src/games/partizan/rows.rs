//! What `seq` and `period` give for a partizan game, and their pictures.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::Partizan;
use super::heaps::{Heaps, outcome_rule};
use crate::base::{Cell, Effort, Error, Result, Sequence, Sink, Status};
use crate::partizan::{Forms, Outcome, Player, SHOWN};
use crate::picture::{Axis, Colour, Colours, Figure, Layer, Mark, Marks, Picture};
use crate::ruleset::{HeapTable, Periodic, Worth, each_heap, heap_axis};
use crate::sequence::{Finding, Periodicity, Proof};

/// In the order of their numbers as terms of a period.
const OUTCOMES: [(Outcome, Colour); 4] = [
    (Outcome::P, Colour::BLACK),
    (Outcome::N, Colour::ORANGE),
    (Outcome::L, Colour::BLUE),
    (Outcome::R, Colour::VERMILION),
];
/// The most outcomes that are kept to describe a period.
const DESCRIBED: usize = 1 << 16;

fn term(outcome: Outcome) -> usize {
    OUTCOMES.iter().take_while(|it| it.0 != outcome).count()
}

fn outcome(
    heaps: &mut Heaps<'_>,
    heap: &BigUint,
    worth: Worth,
    forms: &mut Forms,
) -> Result<Outcome> {
    if worth.exact { forms.outcome(worth.form) } else { heaps.outcome_of(heap) }
}

fn outcome_axis() -> Axis {
    Axis::categories("outcome", OUTCOMES.map(|it| it.0))
}

fn outcome_layer(marks: Marks) -> Layer {
    Layer::scatter(marks, OUTCOMES.iter().fold(Colours::new(), |all, it| all.class("", it.1)))
}

impl HeapTable for Partizan {
    fn rows(
        &self,
        range: &RangeInclusive<BigUint>,
        effort: &Effort,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let quiet = effort.quiet();
        let (mut heaps, mut forms) = (Heaps::new(self, &quiet).reaching(range), Forms::new(&quiet));
        let columns = [
            "heap",
            "value",
            "reduced",
            "outcome",
            "left_stop",
            "right_stop",
            "temperature",
            "status",
        ];
        // The status is a column only where some row rests on the formula.
        let width = columns.len() - usize::from(!heaps.by_formula(range.end()));
        sink.columns(&columns[..width])?;
        each_heap(range, effort, |heap, _| {
            let worth @ Worth { form, exact } = heaps.worth_of(heap, &mut forms)?;
            let reduced = forms.reduced(form)?;
            // What is close to a number without being one has temperature 0.
            let is_tepid = forms.as_number(reduced).is_some() && !(exact && form == reduced);
            let temperature = &forms.thermograph(reduced)?.temperature;
            let temperature = if is_tepid { "0".to_owned() } else { temperature.to_string() };
            let status = if heaps.by_formula(heap) { Status::Observed } else { Status::Proved };
            let cells: [Cell<'_>; 8] = [
                heap.clone().into(),
                exact.then(|| forms.text_within(form, SHOWN)).into(),
                forms.text_within(reduced, SHOWN).into(),
                outcome(&mut heaps, heap, worth, &mut forms)?.name().into(),
                forms.stop(form, Player::Left).to_string().into(),
                forms.stop(form, Player::Right).to_string().into(),
                temperature.into(),
                status.name().into(),
            ];
            sink.row(&cells[..width])
        })
    }

    fn picture(&self, range: &RangeInclusive<BigUint>, effort: &Effort) -> Result<Picture> {
        let ((axis, origin), quiet) = (heap_axis(range)?, effort.quiet());
        let (mut heaps, mut forms) = (Heaps::new(self, &quiet).reaching(range), Forms::new(&quiet));
        let (mut stops, mut outcomes) = (Marks::new(), Marks::new());
        each_heap(range, effort, |heap, index| {
            let (worth, x) = (heaps.worth_of(heap, &mut forms)?, origin + index as f64);
            let [left, right] = Player::BOTH.map(|player| forms.stop(worth.form, player));
            if left == right {
                let is_number = worth.exact && forms.as_number(worth.form).is_some();
                stops.push(x, left.to_f64(), Mark::class(2 + usize::from(is_number)));
            } else {
                stops.push(x, left.to_f64(), Mark::class(0));
                stops.push(x, right.to_f64(), Mark::class(1));
            }
            let class = term(outcome(&mut heaps, heap, worth, &mut forms)?);
            outcomes.push(x, class as f64, Mark::class(class));
            Ok(())
        })?;
        let colours = Colours::new()
            .class("left stop of a hot heap", Colour::BLUE)
            .class("right stop of a hot heap", Colour::VERMILION)
            .class("a number plus an infinitesimal", Colour::GREEN)
            .class("a number", Colour::BLACK);
        let caution = "by a formula that has only been tested";
        let figure =
            Figure::new(format!("Stops and outcomes of {self}"), axis.clone(), Axis::reals("stop"))
                .subtitle(if heaps.by_formula(range.end()) { caution } else { "" })
                .layer(Layer::scatter(stops, colours))
                .panel(axis, outcome_axis())
                .layer(outcome_layer(outcomes));
        Ok(figure.picture())
    }
}

/// Only for two finite sets, whose outcomes always repeat. Their values need not.
impl Periodic for Partizan {
    fn sequence(&self, asked: Sequence) -> Result<Sequence> {
        match asked {
            Sequence::Grundy | Sequence::Outcome => Ok(Sequence::Outcome),
            _ => Err(Error::input("partizan games are solved in normal play; leave out --misere")),
        }
    }

    fn period(&self, _: Sequence, effort: &Effort) -> Result<Finding> {
        let mut table = Heaps::new(self, effort).outcomes;
        table.extend(u64::MAX, outcome_rule)?;
        let periodicity = table.cycle.zip(self.reach()).map(|(cycle, reach)| {
            let window = cycle.preperiod..cycle.preperiod + reach as u64;
            let reason = format!(
                "heaps {} to {} repeat {} later, and no move reaches back further than that window",
                window.start,
                window.end - 1,
                crate::base::words::counted(cycle.period, "heap"),
            );
            Periodicity::Proved(cycle, Proof::checked(reason, window))
        });
        let checked = table.terms.len() as u64;
        let terms =
            table.terms.iter().take(DESCRIBED).map(|&outcome| term(outcome) as u32).collect();
        Ok(Finding {
            terms,
            ..Finding::new(periodicity.unwrap_or(Periodicity::Unknown), None, checked)
        })
    }

    fn picture(&self, _: Sequence, finding: &Finding, effort: &Effort) -> Result<Picture> {
        let cycle = finding.periodicity.proved();
        let end =
            cycle.map_or(finding.checked, |cycle| cycle.preperiod + (3 * cycle.period).max(10));
        let (mut heaps, mut marks) = (Heaps::new(self, &effort.quiet()), Marks::new());
        each_heap(&(BigUint::ZERO..=(end.max(1) - 1).into()), effort, |heap, index| {
            let class = term(heaps.outcome_of(heap)?);
            marks.push(index as f64, class as f64, Mark::class(class));
            Ok(())
        })?;
        let figure =
            Figure::new(format!("Outcomes of {self}"), Axis::integers("heap"), outcome_axis());
        let figure = match cycle {
            Some(cycle) => figure
                .subtitle(format!(
                    "period {} is proved from heap {}",
                    cycle.period, cycle.preperiod
                ))
                .layer(
                    Layer::band(cycle.preperiod as f64 - 0.5, cycle.end() as f64 - 0.5)
                        .label("the first period"),
                ),
            None => figure.subtitle("no period is proved"),
        };
        Ok(figure.layer(outcome_layer(marks)).picture())
    }
}
