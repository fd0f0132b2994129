//! Short partizan games in normal play.
