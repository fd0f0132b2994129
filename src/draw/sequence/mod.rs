//! The pictures of a heap sequence: its values, wrapped at its period, its histogram, its growth.

mod growth;
mod terms;
mod values;
mod wrapped;

use super::PlotKind;
use super::tally::{Histogram, Records};
use crate::base::words::{counted, grouped};
use crate::base::{Cell, Result, Status};
use crate::picture::{Axis, Figure};

use terms::Terms;
pub(super) use terms::{Known, Repeat};

/// More heaps than this run together in one panel.
const CROWDED: f64 = 400.0;
const EXCEPTION: &str = "exception to the period";

pub(super) struct SequencePlot {
    kind: Option<PlotKind>,
    terms: Terms,
    histogram: Histogram,
    records: Records,
    highest: f64,
}

impl SequencePlot {
    pub(super) fn new(outcomes: bool, kind: Option<PlotKind>, known: Known) -> Self {
        let terms = Terms::new(outcomes, known);
        let (histogram, records) = (Histogram::new(true), Records::default());
        Self { kind, terms, histogram, records, highest: 0.0 }
    }

    pub(super) fn row(&mut self, heap: &Cell<'_>, term: &Cell<'_>) -> Result<()> {
        let (x, y) = self.terms.push(heap, term)?;
        if self.kind == Some(PlotKind::Histogram) {
            self.histogram.add(y, 1.0);
        }
        if y > self.highest {
            self.highest = y;
            self.records.add(x, y);
        }
        Ok(())
    }

    pub(super) fn figure(mut self, subject: &str) -> Result<Figure> {
        self.terms.observe();
        let terms = &self.terms;
        let kind = self.kind.unwrap_or(match terms.repeat {
            _ if terms.origins[0].is_some() => PlotKind::Values,
            _ if terms.only_cold() || terms.only_records() => PlotKind::Growth,
            // A long row of outcomes is two solid lines.
            Some(_) if terms.outcomes && self.opening() > CROWDED && self.wraps() => {
                PlotKind::Wrapped
            }
            _ => PlotKind::Values,
        });
        let what = match terms.outcomes {
            _ if terms.only_cold() => "Cold heaps",
            true => "Outcomes",
            false if terms.only_records() => "Record Grundy values",
            false => "Grundy values",
        };
        let title =
            if subject.is_empty() { what.to_owned() } else { format!("{what} of {subject}") };
        match kind {
            PlotKind::Wrapped => self.wrapped(title),
            PlotKind::Growth => self.growth(title),
            PlotKind::Histogram => {
                Ok(self.histogram.figure(title, self.term_axis(), "heaps").subtitle(self.range()))
            }
            _ => Ok(self.values(title)),
        }
    }

    fn heap_axis(&self) -> Axis {
        Axis::integers(self.terms.origins[0].as_ref().map_or("heap".into(), |o| o.label("heap")))
    }

    fn term_axis(&self) -> Axis {
        match &self.terms.origins[1] {
            _ if self.terms.outcomes => Axis::categories("outcome", ["P", "N"]),
            Some(origin) => Axis::integers(origin.label("value")),
            None => Axis::integers("Grundy value"),
        }
    }

    fn range(&self) -> String {
        let (count, (first, last)) = (self.terms.count, self.terms.span());
        let known = self.terms.consecutive || self.terms.known.heaps.is_some();
        match self.terms.origins[0] {
            None if known && first < last => {
                format!("heaps {} to {}", grouped(first), grouped(last))
            }
            _ => counted(count, "heap"),
        }
    }

    /// What is known of the period, and no more.
    fn claim(&self) -> String {
        let Some(Repeat { status, preperiod, period, saltus }) = self.terms.repeat else {
            let searched = self.terms.is_whole();
            return if searched { "no period seen" } else { "" }.to_owned();
        };
        let saltus = if saltus == 0 { String::new() } else { format!(", saltus {saltus}") };
        let status = if status == Status::Proved { "proved" } else { "observed, not proved" };
        format!("preperiod {}, period {}{saltus} ({status})", grouped(preperiod), grouped(period))
    }
}
