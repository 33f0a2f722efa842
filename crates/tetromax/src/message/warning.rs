//! A doubt that does not stop the work.

use std::fmt;

use super::hint::{Hint, Setting};
use super::kind::Message;

/// A sign that the answer may be to another question than the user meant. Show it to them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    message: Message,
    hint: Option<Hint>,
}

impl Warning {
    pub(crate) fn new(message: impl Into<Message>, hint: impl Into<Hint>) -> Self {
        Self { message: message.into(), hint: Some(hint.into()) }
    }

    pub(crate) fn without_hint(message: impl Into<Message>) -> Self {
        Self { message: message.into(), hint: None }
    }

    pub(crate) fn names_options(&self) -> bool {
        self.hint.as_ref().is_some_and(|hint| !hint.settings().is_empty())
    }

    /// The doubt.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// What the user can do about it, if that is known.
    pub fn way_forward(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    /// The doubt and its hint on one line, with each option as `spell` writes it.
    pub fn worded(&self, spell: impl Fn(&Setting) -> String) -> String {
        match &self.hint {
            Some(hint) => format!("{}; {}", self.message, hint.worded(spell)),
            None => self.message.to_string(),
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Setting::to_string))
    }
}
