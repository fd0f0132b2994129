//! Polynomials with exact rational coefficients.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

/// Integer coefficients, constant first and without trailing zeros, over their least denominator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Polynomial {
    numerators: Vec<BigInt>,
    denominator: BigInt,
}

impl Polynomial {
    /// The polynomial of least degree through points with different x, by Newton's divided differences.
    pub fn through(points: &[(i64, i64)]) -> Self {
        let whole = |value: i64| BigRational::from(BigInt::from(value));
        let mut differences: Vec<BigRational> = points.iter().map(|&(_, y)| whole(y)).collect();
        for order in 1..points.len() {
            for at in (order..points.len()).rev() {
                let run = whole(points[at].0) - whole(points[at - order].0);
                differences[at] = (&differences[at] - &differences[at - 1]) / run;
            }
        }
        // Horner's rule on the Newton form: multiply by (n - x), then add the next difference.
        let mut coefficients: Vec<BigRational> = Vec::new();
        for (&(x, _), difference) in points.iter().zip(differences).rev() {
            coefficients.insert(0, difference);
            for power in 1..coefficients.len() {
                let lowered = &coefficients[power] * whole(x);
                coefficients[power - 1] -= lowered;
            }
        }
        while coefficients.len() > 1 && coefficients.pop_if(|last| last.is_zero()).is_some() {}
        let denominator = coefficients.iter().fold(BigInt::one(), |lcm, c| lcm.lcm(c.denom()));
        let numerators = coefficients.iter().map(|c| (c * &denominator).to_integer()).collect();
        Self { numerators, denominator }
    }

    /// How many points it takes to fix.
    pub fn terms(&self) -> usize {
        self.numerators.len()
    }

    fn scaled(&self, x: i64) -> BigInt {
        self.numerators.iter().rev().fold(BigInt::ZERO, |sum, numerator| sum * x + numerator)
    }

    pub fn passes(&self, (x, y): (i64, i64)) -> bool {
        self.scaled(x) == &self.denominator * y
    }

    pub fn height(&self, x: i64) -> f64 {
        BigRational::new(self.scaled(x), self.denominator.clone()).to_f64().unwrap_or(f64::NAN)
    }

    /// Constant first, each an integer or a fraction in lowest terms.
    pub fn coefficients(&self) -> Vec<String> {
        let fraction =
            |numerator: &BigInt| BigRational::new(numerator.clone(), self.denominator.clone());
        self.numerators.iter().map(|numerator| fraction(numerator).to_string()).collect()
    }

    /// `56s^3 + 9s + 1` or `(c^2 - c)/2`, which `--check` reads back.
    pub fn text(&self, name: &str) -> String {
        let sum = self.sum(name);
        match sum.contains(' ') {
            _ if self.denominator.is_one() => sum,
            true => format!("({sum})/{}", self.denominator),
            false => format!("{sum}/{}", self.denominator),
        }
    }

    /// No power has two digits, so none needs braces.
    pub fn latex(&self, name: &str) -> String {
        match self.denominator.is_one() {
            true => self.sum(name),
            false => format!("\\frac{{{}}}{{{}}}", self.sum(name), self.denominator),
        }
    }

    fn sum(&self, name: &str) -> String {
        let mut text = String::new();
        for (power, numerator) in self.numerators.iter().enumerate().rev() {
            if numerator.is_zero() && self.terms() > 1 {
                continue;
            }
            text += match (text.is_empty(), numerator.is_negative()) {
                (true, true) => "-",
                (true, false) => "",
                (false, true) => " - ",
                (false, false) => " + ",
            };
            if power == 0 || !numerator.magnitude().is_one() {
                text += &numerator.magnitude().to_string();
            }
            text += &match power {
                0 => String::new(),
                1 => name.to_owned(),
                _ => format!("{name}^{power}"),
            };
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn interpolation_is_exact_and_reads_well() {
        let through =
            |rule: fn(i64) -> i64| Polynomial::through(&[-3, 1, 2, 7, 8].map(|x| (x, rule(x))));
        assert_eq!(through(|s| 56 * s * s * s + 9 * s + 1).text("s"), "56s^3 + 9s + 1");
        assert_eq!(through(|_| 0).text("s"), "0");
        assert_eq!(through(|s| 1 - s).text("s"), "-s + 1");
        let triangular = through(|n| n * (n - 1) / 2);
        assert_eq!(triangular.coefficients(), ["0", "-1/2", "1/2"]);
        assert_eq!(triangular.text("n"), "(n^2 - n)/2");
        assert_eq!(triangular.latex("n"), "\\frac{n^2 - n}{2}");
        assert!(triangular.passes((100, 4950)) && !triangular.passes((100, 4951)));
    }
}
