//! The library's errors and warnings, with their options spelled as flags.

use tetromax::{Error, Hint, Setting, Warning};

use crate::{Language, console, korean};

/// An option as the command line takes it.
pub fn flag(setting: &Setting) -> String {
    let dashed = |name: &str| name.replace('_', "-");
    match setting {
        Setting::Switch(name, true) | Setting::Named(name) => format!("--{}", dashed(name)),
        Setting::Switch(name, false) => format!("--no-{}", dashed(name)),
        Setting::Value(name, value) => format!("--{} {value}", dashed(name)),
    }
}

/// An error after the contexts that it passed through.
pub fn error(error: &anyhow::Error, language: Language) -> String {
    let word = |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref::<Error>() {
        Some(error) if language == Language::Korean => in_korean(error),
        Some(error) => error.worded(flag),
        None => cause.to_string(),
    };
    error.chain().map(word).collect::<Vec<String>>().join(": ")
}

fn in_korean(error: &Error) -> String {
    let mut text = korean::translated(error.message());
    if let Some(((line, column), excerpt)) = error.position().zip(error.excerpt()) {
        text = format!("{line}번째 줄, {column}번째 글자: {text}\n{excerpt}");
    }
    if let Some(hint) = error.way_forward() {
        text += &format!("\n도움말: {}", hint_in_korean(hint));
    }
    text
}

fn hint_in_korean(hint: &Hint) -> String {
    let fill = |text: String, setting: &Setting| text.replacen("{}", &flag(setting), 1);
    hint.settings().iter().fold(korean::translated(hint.message()), fill)
}

/// Why there is no answer, or no proof.
pub fn shortfall(shortfall: &Warning, language: Language) -> String {
    match (language, shortfall.way_forward()) {
        (Language::Korean, None) => korean::translated(shortfall.message()),
        _ => shortfall.worded(flag),
    }
}

/// Says each warning about the input `name`, on a line of its own.
pub fn warn(name: &str, warnings: &[Warning]) {
    for warning in warnings {
        console::say(&format!("warning: {name}: {}", warning.worded(flag)));
    }
}
