//! The pictures of a heap sequence: its values, wrapped at its period, its histogram, its growth.

use super::PlotKind;
use super::tally::{Histogram, Records, with_fit};
use super::terms::{CLOSE_UP, Known, Repeat, Terms};
use crate::base::words::{counted, grouped};
use crate::base::{Cell, Error, Result, Status};
use crate::picture::{Axis, Colour, Colours, Figure, Layer, Mark, Marks};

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
        match self.terms.origins[0] {
            None if first < last => {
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

    /// The heaps that show the rest of the preperiod and three periods.
    fn opening(&self) -> f64 {
        let Terms { start, first, repeat, .. } = self.terms;
        let period = repeat.map_or(0.0, |repeat| repeat.period as f64);
        ((start - first).max(0.0) + 3.0 * period).max(48.0)
    }

    fn values(&self, title: String) -> Figure {
        let terms = &self.terms;
        let (first, last) = (terms.first, terms.last);
        let heaps = last - first + 1.0;
        let opening = self.opening();
        let cut = terms.repeat.is_some() && heaps > CLOSE_UP as f64 && heaps > 2.0 * opening;
        let shown = if cut { opening } else { heaps };
        let tallied = terms.outcomes && (shown > CROWDED || shown > terms.head.len() as f64);
        let height = if tallied { Axis::integers("cold heaps so far") } else { self.term_axis() };
        let mut figure = Figure::new(title, self.heap_axis(), height)
            .subtitle(self.range())
            .subtitle(self.claim());
        let cut = cut && shown <= terms.head.len() as f64 && !tallied;
        if terms.count == 0 {
            return figure;
        } else if shown <= terms.head.len() as f64 && !tallied {
            figure =
                self.dots(figure, terms.through(first + shown - 1.0), (first, first + shown - 1.0));
        } else {
            let all = Layer::scatter(terms.all.clone(), Colours::new().class("", Colour::BLUE));
            figure = self.shade(figure, (first, last)).layer(all);
        }
        if !terms.consecutive || (!cut && heaps <= CROWDED) {
            return figure;
        }
        // A second panel shows heaps one by one: where the period holds if there is one.
        let close = if cut { opening.min(CLOSE_UP as f64) } else { CLOSE_UP as f64 };
        let caption = if cut {
            format!("The first {}", counted(shown as u64, "heap"))
        } else {
            "All heaps".into()
        };
        let figure = figure.caption(caption).panel(self.heap_axis(), self.term_axis());
        if terms.repeat.is_some() {
            let points = terms.tail.iter().copied().filter(|point| point.0 > last - close);
            let figure = figure.caption(format!("The last {close} heaps"));
            self.dots(figure, points, (last - close + 1.0, last))
        } else {
            let (figure, end) =
                (figure.caption(format!("The first {close} heaps")), first + close - 1.0);
            self.dots(figure, terms.through(end), (first, end))
        }
    }

    fn dots(
        &self,
        figure: Figure,
        points: impl Iterator<Item = (f64, f64)>,
        span: (f64, f64),
    ) -> Figure {
        let (mut marks, mut thread) = (Marks::new(), Vec::new());
        for (x, y) in points {
            marks.push(x, y, Mark::class(usize::from(self.terms.is_exception(x, y))));
            if span.1 - span.0 < CROWDED / 2.0 {
                thread.push((x, y));
            }
        }
        let colours = Colours::new().class("", Colour::BLUE).class(EXCEPTION, Colour::VERMILION);
        self.shade(figure, span)
            .layer(Layer::line(thread).colour(Colour::BLUE.light()))
            .layer(Layer::scatter(marks, colours))
    }

    /// Marks the preperiod and the periods between two heaps.
    fn shade(&self, mut figure: Figure, (from, to): (f64, f64)) -> Figure {
        let Some(repeat) = self.terms.repeat else { return figure };
        let (start, period) = (self.terms.start, repeat.period as f64);
        if start > from {
            figure =
                figure.layer(Layer::band(from - 0.5, start.min(to + 1.0) - 0.5).label("preperiod"));
        }
        let begin = start + ((from - start) / period).ceil().max(0.0) * period;
        if begin + period <= to + 1.0 {
            let band = Layer::band(begin - 0.5, begin + period - 0.5).colour(Colour::YELLOW);
            figure = figure.layer(band.label("one period"));
        }
        if to - begin < 24.0 * period {
            let starts = (0..).map(|lap| begin + f64::from(lap) * period).take_while(|&x| x <= to);
            for x in starts {
                let rule = Layer::vertical(x - 0.5).colour(Colour::GREY).dashed();
                figure = figure.layer(rule.label("a period starts"));
            }
        }
        figure
    }

    fn wraps(&self) -> bool {
        self.terms.expected(self.terms.first).is_some()
    }

    fn wrapped(&self, title: String) -> Result<Figure> {
        let terms = &self.terms;
        let Some(repeat) = terms.repeat.filter(|_| self.wraps()) else {
            return Err(Error::input(match terms.repeat {
                Some(Repeat { preperiod, period, .. }) if terms.consecutive => format!(
                    "wrapping needs a whole period of {} after heap {}, within 2^25 heaps; ask for more heaps, or use --plot-kind values",
                    counted(period, "heap"),
                    grouped(preperiod),
                ),
                _ => "these heaps show no period to wrap at; ask for more heaps, or use --plot-kind values".to_owned(),
            }));
        };
        // Rows hold whole periods, and several if a row for each would make a thin tower.
        let period = repeat.period as f64;
        let early = (terms.start - terms.first).max(0.0);
        let width =
            period * if early > 28.0 * period { (early.sqrt() * 1.4 / period).ceil() } else { 1.0 };
        let rows = ((early / width).ceil() * 1.25).floor().max(5.0) + 3.0;
        // The heaps are counted from a multiple of the period, also where there is an origin.
        let zero = terms.origins[0]
            .as_ref()
            .map_or(0.0, |_| terms.start - (repeat.preperiod % repeat.period) as f64);
        let top = ((terms.first - zero) / width).floor();
        let (mut marks, mut digits) = (Marks::new(), Vec::new());
        let (mut exceptions, mut shown) = (0, 0);
        for (x, y) in terms.through(zero + (top + rows) * width - 1.0) {
            let (row, column) = (((x - zero) / width).floor(), (x - zero).rem_euclid(width));
            let rest = y - ((x - zero) / period).floor() * repeat.saltus as f64;
            let exception = terms.is_exception(x, y);
            let mark = match terms.outcomes {
                _ if exception => Mark::class(0),
                true => Mark::class(1 + y as usize),
                false => Mark::value(rest),
            };
            marks.push(column, row, mark);
            (exceptions, shown) = (exceptions + u64::from(exception), shown + 1);
            if width <= 40.0 && rows <= 36.0 {
                let text =
                    if terms.outcomes { ["P", "N"][y as usize].into() } else { rest.to_string() };
                digits.push(((column, row), text));
            }
        }
        let longest = digits.iter().map(|digit| digit.1.len()).max().unwrap_or(0) as f64;
        digits.retain(|_| longest * width <= 72.0);
        let value = match repeat.saltus {
            0 => "Grundy value".to_owned(),
            saltus => format!("value − {saltus} ⌊heap / {period}⌋"),
        };
        let colours = (Colours::new().class(EXCEPTION, Colour::VERMILION.soft()))
            .class("cold (P)", Colour::BLUE.soft())
            .class("hot (N)", Colour::PALE)
            .scale(Axis::integers(value))
            .muted();
        let across = Axis::integers(if terms.origins[0].is_none() {
            format!("heap mod {width}")
        } else {
            "place in the row".into()
        });
        let down = Axis::integers(if terms.origins[0].is_none() {
            format!("⌊heap / {width}⌋")
        } else {
            "row".into()
        });
        let later = match terms.count - shown {
            0 => String::new(),
            _ => format!(
                "the first {} of {} are shown",
                grouped(shown),
                counted(terms.count, "heap")
            ),
        };
        Ok(Figure::new(format!("{title}, wrapped at the period"), across, down.reversed())
            .subtitle(self.claim())
            .subtitle(counted(exceptions, "exception"))
            .subtitle(later)
            .layer(Layer::raster(marks, colours))
            .layer(Layer::words(digits)))
    }

    fn growth(mut self, title: String) -> Result<Figure> {
        if self.terms.origins[0].is_some() {
            return Err(Error::input("growth cannot be seen so far out; start at heap 0"));
        }
        let (first, last) = self.terms.span();
        self.terms.pass_cubes(last + 1.0);
        let terms = &self.terms;
        let with_records = !terms.outcomes && !terms.only_cold();
        let with_cold = terms.consecutive || terms.only_cold();
        let axes = |height: &str| (Axis::integers("heap n").log(), Axis::integers(height).log());
        let (values, counts) = ("Grundy value", "cold heaps below n");
        let (x, y) = axes(if with_records { values } else { counts });
        let mut figure = Figure::new(title, x, y).subtitle(self.range());
        if first > 1.0 {
            figure = figure.subtitle(format!("counted from heap {}", grouped(first)));
        }
        if terms.repeat.is_some() {
            figure = figure.subtitle(self.claim());
        }
        figure = figure.subtitle("fits are by repeated medians, and are not proved");
        if with_records {
            let records = self.records.points();
            figure = figure.layer(Layer::points(records.clone()).label("record value"));
            figure = with_fit(figure, &records, ("records", "n"), Colour::VERMILION);
        }
        if with_records && with_cold {
            let (x, y) = axes(counts);
            figure = figure.panel(x, y);
        }
        if with_cold || !with_records {
            let cold: Vec<_> =
                terms.cold_below.iter().copied().filter(|point| point.1 > 0.0).collect();
            let points = Layer::points(cold.clone()).colour(Colour::GREEN);
            figure = figure.layer(points.label("count at each cube n"));
            figure = with_fit(figure, &cold, ("counts", "n"), Colour::BLACK);
        }
        Ok(figure)
    }
}
