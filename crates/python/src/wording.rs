//! The library's errors and warnings, with their options spelled as keywords.

use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;
use tetromax::{Error, ErrorKind, Hint, Message, Setting, Warning};

/// An option as `tetromax.solve` takes it.
fn keyword(setting: &Setting) -> String {
    match setting {
        Setting::Switch(name, true) => format!("{name}=True"),
        Setting::Switch(name, false) => format!("{name}=False"),
        Setting::Value(name, value) if value.parse().is_ok_and(f64::is_finite) => {
            format!("{name}={value}")
        }
        Setting::Value(name, value) if value.parse::<f64>().is_ok() => {
            format!("{name}=float({value:?})")
        }
        Setting::Value(name, value) => format!("{name}={value:?}"),
        Setting::Named(name) => format!("`{name}`"),
    }
}

/// It becomes the `Remark` of `_errors.py`: a text that also says what it is made of.
#[derive(Clone)]
pub struct Remark {
    text: String,
    subject: String,
    message: Message,
    hint: Option<Hint>,
    /// Whether it is why an input could not be read.
    is_of_input: bool,
}

impl Remark {
    /// `subject` opens it, and says which file it is about.
    pub fn of(message: &Message, hint: Option<&Hint>, subject: &str) -> Self {
        let (text, subject) = (format!("{subject}{message}"), subject.into());
        Self { text, subject, message: message.clone(), hint: hint.cloned(), is_of_input: false }
    }

    pub fn of_warning(warning: &Warning, subject: &str) -> Self {
        let text = format!("{subject}{}", warning.worded(keyword));
        Self { text, ..Self::of(warning.message(), warning.way_forward(), subject) }
    }
}

impl<'py> IntoPyObject<'py> for Remark {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let (kind, grid_crs) = match &self.message {
            Message::NoMap { .. } | Message::MaskWithoutMap { has_map: false, .. } => {
                ("no map", None)
            }
            Message::MaskWithoutMap { .. } => ("no projection", None),
            Message::ForeignMask { grid_crs, .. } => ("foreign mask", grid_crs.as_deref()),
            Message::MisfitMask { .. } => ("misfit mask", None),
            Message::Unmeasurable { .. } => ("unmeasurable", None),
            _ if self.is_of_input => ("input", None),
            _ => ("other", None),
        };
        let remark = py.import("tetromax._errors")?.getattr("Remark")?.call1((self.text,))?;
        remark.setattr("kind", kind)?;
        remark.setattr("grid_crs", grid_crs)?;
        remark.setattr("cause", format!("{}{}", self.subject, self.message))?;
        if let Some(hint) = &self.hint {
            remark.setattr("hint", hint.message().to_string())?;
            remark.setattr(
                "settings",
                hint.settings().iter().map(name_and_value).collect::<Vec<_>>(),
            )?;
        }
        Ok(remark)
    }
}

fn name_and_value(setting: &Setting) -> (&'static str, Option<String>) {
    match setting {
        Setting::Value(name, value) => (name, Some(value.clone())),
        Setting::Switch(name, _) | Setting::Named(name) => (name, None),
    }
}

pub fn exception(error: Error) -> PyErr {
    exception_after("", &error)
}

/// `subject` opens the message, and says which file it is about.
pub fn exception_after(subject: &str, error: &Error) -> PyErr {
    let text = format!("{subject}{}", error.worded(keyword));
    let is_of_input = error.kind() == ErrorKind::Input;
    let message =
        Remark { text, is_of_input, ..Remark::of(error.message(), error.way_forward(), subject) };
    match error.kind() {
        ErrorKind::Memory => PyMemoryError::new_err(message),
        ErrorKind::Io => PyOSError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// What the command would say on standard error.
#[derive(Clone, Default)]
pub struct Remarks {
    pub notes: Vec<String>,
    pub warnings: Vec<Remark>,
}

impl Remarks {
    /// `subject` opens each of them.
    pub fn add(&mut self, notes: &[String], warnings: &[Warning], subject: &str) {
        for note in notes {
            self.notes.push(format!("{subject}{note}"));
        }
        for warning in warnings {
            self.warnings.push(Remark::of_warning(warning, subject));
        }
    }
}
