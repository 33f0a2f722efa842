//! A way forward. The options that it names are data, since a command and a Python function spell
//! them differently.

use std::fmt;

use super::kind::Message;

/// An option that a [`Hint`] names. The name is in snake case, such as `allow_overlap`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// An option that is turned on or off.
    Switch(&'static str, bool),
    /// An option with a value.
    Value(&'static str, String),
    /// An option whose value is up to the user.
    Named(&'static str),
}

impl Setting {
    pub(crate) fn value(name: &'static str, value: impl fmt::Display) -> Self {
        Self::Value(name, value.to_string())
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(name, on) => write!(f, "`{name}` = {on}"),
            Self::Value(name, value) => write!(f, "`{name}` = {value}"),
            Self::Named(name) => write!(f, "`{name}`"),
        }
    }
}

/// What the user can do about an [`Error`](crate::Error) or a [`Warning`](crate::Warning).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    message: Message,
    settings: Vec<Setting>,
}

impl Hint {
    /// Each `{}` in the words stands for the next of the `settings`.
    pub(crate) fn new(
        message: impl Into<Message>,
        settings: impl IntoIterator<Item = Setting>,
    ) -> Self {
        let hint = Self { message: message.into(), settings: settings.into_iter().collect() };
        debug_assert_eq!(hint.message.to_string().matches("{}").count(), hint.settings.len());
        hint
    }

    /// What it says.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// The options that the hint names, in order.
    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }

    /// The sentence, with each option as `spell` writes it.
    pub fn worded(&self, spell: impl Fn(&Setting) -> String) -> String {
        let words = self.message.to_string();
        let mut parts = words.splitn(self.settings.len() + 1, "{}");
        let mut sentence = String::from(parts.next().unwrap_or_default());
        for (setting, part) in self.settings.iter().zip(parts) {
            sentence += &spell(setting);
            sentence += part;
        }
        sentence
    }
}

impl<M: Into<Message>> From<M> for Hint {
    fn from(message: M) -> Self {
        Self { message: message.into(), settings: Vec::new() }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Setting::to_string))
    }
}
