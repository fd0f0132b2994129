//! Syntax only: numbers, expressions, lists and sets, as people type them.

pub(crate) mod expr;
pub(crate) mod list;
pub(crate) mod moves;
pub(crate) mod number;
pub(crate) mod span;
mod token;

pub(crate) use expr::Expr;
pub(crate) use list::List;
pub(crate) use moves::MoveSet;
pub(crate) use span::Span;
