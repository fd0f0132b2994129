//! Tables over families of games.
