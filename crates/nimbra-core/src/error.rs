//! The error of an operation outside its domain.

/// An operation was asked of a game for which it is not defined. The message says what it needs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DomainError(pub(crate) &'static str);
