//! Exact integer expressions over named values. A comparison is 1 if true and 0 if false.

mod eval;
mod parse;
mod polynomial;
#[cfg(test)]
mod tests;

use num_bigint::BigInt;

use super::Span;
use super::token::tokens;
use crate::base::Result;
use eval::Fault;
pub(super) use parse::{ELLIPSIS, MAX_NESTING, Parser, too_deep};

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    root: Node,
    span: Span,
}

#[derive(Clone, Debug)]
enum Node {
    Small(i64),
    Large(BigInt),
    /// An index into the names that the expression was parsed with.
    Name(usize),
    Apply(Operator, Box<[Node; 2]>),
    Abs(Box<Node>),
    Not(Box<Node>),
    And(Box<[Node; 2]>),
    Or(Box<[Node; 2]>),
    If(Box<[Node; 3]>),
    /// `a < b <= c`: the first operand, then each relation with the next.
    Chain(Box<Node>, Vec<(Relation, Node)>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Gcd,
    Lcm,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug)]
enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

/// The value of each name, in the order of the names; `None` where a row lacks one.
pub(crate) type Values<'a> = &'a [Option<i64>];

impl Expr {
    /// `names` are the parameters (single letters) and the columns that it may use.
    pub(crate) fn parse(span: &Span, names: &[&str]) -> Result<Self> {
        let tokens = tokens(span)?;
        let mut parser = Parser::new(span, &tokens, names, false);
        let expr = parser.expr()?;
        parser.finish()?;
        Ok(expr)
    }

    pub(crate) fn span(&self) -> &Span {
        &self.span
    }

    /// Whether it uses a name whose index satisfies `wanted`.
    pub(crate) fn uses(&self, wanted: impl Fn(usize) -> bool) -> bool {
        self.root.any(&|node| matches!(node, Node::Name(index) if wanted(*index)))
    }

    /// The exact value, or `None` if it needs a value that is missing.
    pub(crate) fn big(&self, values: Values<'_>) -> Result<Option<BigInt>> {
        match self.root.eval::<BigInt>(values) {
            Ok(value) => Ok(Some(value)),
            Err(Fault::Missing) => Ok(None),
            Err(fault) => Err(self.span.error(fault)),
        }
    }

    /// As [`big`](Self::big), for a result that must fit in 64 bits. This is the fast path.
    #[inline]
    pub(crate) fn integer(&self, values: Values<'_>) -> Result<Option<i64>> {
        match self.root.eval::<i64>(values) {
            Ok(value) => Ok(Some(value)),
            Err(Fault::Missing) => Ok(None),
            Err(_) => (self.big(values)?.map(i64::try_from).transpose())
                .map_err(|_| self.span.error("this must be below 2^63 in size; use less")),
        }
    }

    /// Whether the value is not 0, or `None` if that depends on a value that is missing.
    #[inline]
    pub(crate) fn holds(&self, values: Values<'_>) -> Result<Option<bool>> {
        match self.root.eval::<i64>(values) {
            Ok(value) => Ok(Some(value != 0)),
            Err(Fault::Missing) => Ok(None),
            Err(_) => Ok(self.big(values)?.map(|value| value != BigInt::ZERO)),
        }
    }

    /// Refuses what would quietly turn a number into another: a comparison, or a fraction
    /// without a parameter, which `/` would round.
    pub(crate) fn require_number(&self) -> Result<()> {
        if matches!(self.root, Node::Chain(..) | Node::And(_) | Node::Or(_) | Node::Not(_)) {
            return Err(self.span.error("this is a condition, and a number is needed here"));
        }
        let fraction = |node: &Node| match node {
            Node::Apply(Operator::Divide, pair) => {
                let rest = Node::Apply(Operator::Modulo, pair.clone()).eval::<BigInt>(&[]);
                rest.is_ok_and(|rest| rest != BigInt::ZERO)
            }
            _ => false,
        };
        if !self.uses(|_| true) && self.root.any(&fraction) {
            return Err(self.span.error("only whole numbers are allowed here, not fractions"));
        }
        Ok(())
    }
}

impl Node {
    fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Small(_) | Self::Large(_) | Self::Name(_) => false,
                Self::Abs(node) | Self::Not(node) => node.any(test),
                Self::Apply(_, pair) | Self::And(pair) | Self::Or(pair) => {
                    pair.iter().any(|node| node.any(test))
                }
                Self::If(nodes) => nodes.iter().any(|node| node.any(test)),
                Self::Chain(first, rest) => {
                    first.any(test) || rest.iter().any(|(_, node)| node.any(test))
                }
            }
    }
}
