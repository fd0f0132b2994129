//! An expression as a polynomial in one of its names.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

use super::{Expr, Node, Operator, Values};
use crate::base::Result;

const MAX_DEGREE: usize = 32;
/// In the numerator and in the denominator of a coefficient.
const MAX_BITS: u64 = 256;

/// Constant first, with no zero at the end.
type Coefficients = Vec<BigRational>;
type Expansion = std::result::Result<Coefficients, String>;

impl Expr {
    /// The coefficients, constant first, of the polynomial in the name at index `variable`. Between
    /// its terms and factors `/` is exact, so that k^2/2 + k/2 means what it does on paper.
    pub(crate) fn polynomial(&self, variable: usize, values: Values<'_>) -> Result<Coefficients> {
        self.root.expand(variable, values).map_err(|reason| self.span.error(reason))
    }
}

impl Node {
    fn expand(&self, variable: usize, values: Values<'_>) -> Expansion {
        use Operator::{Add, Divide, Multiply, Power, Subtract};
        const NEEDED: &str = "a polynomial is needed here: use + - *, division by a number, \
            and whole powers";
        let is_variable = |node: &Self| matches!(node, Self::Name(index) if *index == variable);
        match self {
            _ if is_variable(self) => Ok(vec![BigRational::zero(), BigRational::one()]),
            Self::Apply(operator @ (Add | Subtract | Multiply | Divide | Power), pair) => {
                let left = pair[0].expand(variable, values)?;
                let right = pair[1].expand(variable, values)?;
                match (operator, &right[..]) {
                    (Add, _) => sum(left, right),
                    (Subtract, _) => sum(left, right.into_iter().map(|term| -term).collect()),
                    (Multiply, _) => product(&left, &right),
                    (Divide, []) => Err("this divides by zero".into()),
                    (Divide, [divisor]) => product(&left, &[divisor.recip()]),
                    (Power, []) => Ok(vec![BigRational::one()]),
                    (Power, [power]) if power.is_integer() && *power > BigRational::zero() => {
                        let power = power.to_u64().filter(|&power| power <= MAX_BITS);
                        (1..power.ok_or_else(too_large)?)
                            .try_fold(left.clone(), |raised, _| product(&raised, &left))
                    }
                    _ => Err(NEEDED.into()),
                }
            }
            _ if self.any(&is_variable) => Err(NEEDED.into()),
            _ => {
                let value = self.eval::<BigInt>(values).map_err(|fault| fault.to_string())?;
                checked(vec![value.into()])
            }
        }
    }
}

fn sum(mut left: Coefficients, right: Coefficients) -> Expansion {
    left.resize(left.len().max(right.len()), BigRational::zero());
    left.iter_mut().zip(right).for_each(|(left, right)| *left += right);
    checked(left)
}

fn product(left: &[BigRational], right: &[BigRational]) -> Expansion {
    let mut terms = vec![BigRational::zero(); left.len() + right.len()];
    for (power, left) in left.iter().enumerate() {
        terms[power..].iter_mut().zip(right).for_each(|(term, right)| *term += left * right);
    }
    checked(terms)
}

fn checked(mut terms: Coefficients) -> Expansion {
    while terms.pop_if(|term| term.is_zero()).is_some() {}
    let small = |term: &BigRational| term.numer().bits().max(term.denom().bits()) <= MAX_BITS;
    if terms.len() <= MAX_DEGREE + 1 && terms.iter().all(small) {
        Ok(terms)
    } else {
        Err(too_large())
    }
}

fn too_large() -> String {
    format!("a polynomial may have degree at most {MAX_DEGREE}, and numbers below 2^{MAX_BITS}")
}
