//! Source files as learners save them: in a Korean code page, with a byte order mark, in a package.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{EUC_KR, Encoding};

const MAX_SOURCE: u64 = 16 << 20;

/// The source in UTF-8. If it `may_declare` its encoding and does so, it is left as it is.
pub(super) fn read(path: &Path, may_declare: bool) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MAX_SOURCE + 1).read_to_end(&mut bytes)? as u64 > MAX_SOURCE {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {} MiB",
            MAX_SOURCE >> 20
        )));
    }
    let declares = |line: &[u8]| {
        line.starts_with(b"#")
            && line.windows(7).any(|word| word == b"coding:" || word == b"coding=")
    };
    let is_declared = may_declare && bytes.split(|&byte| byte == b'\n').take(2).any(declares);
    if Encoding::for_bom(&bytes).is_none() && (is_declared || str::from_utf8(&bytes).is_ok()) {
        return Ok(bytes);
    }
    // A byte order mark overrules the code page. Another code page only garbles comments.
    Ok(EUC_KR.decode(&bytes).0.into_owned().into_bytes())
}

/// The file's own name, so that messages show it, unless a tool could take that for something else.
pub(super) fn plain_stem(path: &Path) -> &str {
    let is_plain =
        |stem: &&str| stem.chars().all(|mark| mark.is_ascii_alphanumeric() || mark == '_');
    path.file_stem().and_then(|stem| stem.to_str()).filter(is_plain).unwrap_or("solution")
}

/// The public type at the top level, which the file must be named after.
pub(super) fn public_java_type(source: &str) -> Option<String> {
    let (mut outside, mut depth, mut rest) = (String::new(), 0, source);
    while let Some(first) = rest.chars().next() {
        let until = |end: &str| rest[2..].find(end).map_or(rest.len(), |at| 2 + at + end.len());
        let len = match first {
            '/' if rest.starts_with("//") => until("\n"),
            '/' if rest.starts_with("/*") => until("*/"),
            '"' | '\'' => {
                let mut escaped = false;
                let closes = |mark: char| {
                    let closes = !escaped && mark == first;
                    escaped = !escaped && mark == '\\';
                    closes
                };
                rest[1..].find(closes).map_or(rest.len(), |at| at + 2)
            }
            _ => first.len_utf8(),
        };
        depth += i32::from(first == '{') - i32::from(first == '}');
        outside.push(if depth == 0 && (first.is_alphanumeric() || "_$".contains(first)) {
            first
        } else {
            ' '
        });
        rest = &rest[len..];
    }
    let mut words = outside.split_whitespace().skip_while(|&word| word != "public");
    words.find(|word| ["class", "interface", "enum", "record"].contains(word))?;
    words.next().map(String::from)
}

/// The full name of a class under `classes` that has a `main`, by preference that of the source file.
pub(super) fn java_main_class(classes: &Path, file_name: &str) -> io::Result<Option<String>> {
    // How the name "main" stands among a class file's constants.
    const MAIN: &[u8] = b"\x01\x00\x04main";
    let (mut found, mut folders) = (
        Vec::new(),
        Vec::from_iter(classes.is_dir().then(|| (classes.to_path_buf(), String::new()))),
    );
    while let Some((folder, package)) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if path.is_dir() {
                folders.push((path, format!("{package}{name}.")));
            } else if fs::read(&path)?.windows(MAIN.len()).any(|constant| constant == MAIN) {
                found.push((format!("{name}.java") != file_name, format!("{package}{name}")));
            }
        }
    }
    Ok(found.into_iter().min().map(|(_, class)| class))
}

#[cfg(test)]
mod tests {
    use super::public_java_type;

    #[test]
    fn the_public_type_is_found_past_comments_strings_and_inner_classes() {
        let source = "// public class A\n/* public class B */ class C { char c = '}'; String s = \"\\\"}\"; public class D {} }\npublic final class 문제_1 {}";
        assert_eq!(public_java_type(source).as_deref(), Some("문제_1"));
        assert_eq!(public_java_type("class Main { public static class Point {} }"), None);
    }
}
