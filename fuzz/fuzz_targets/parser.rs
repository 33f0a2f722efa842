//! The fast parsers, at every level, against the plain one.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, text @ ..] = data else { return };
    let separator = [None, Some(b','), Some(b'\t'), Some(b';')][usize::from(choice % 4)];
    // Only blanks may split values where lines are not rows.
    let cols = Some(usize::from(choice / 4 % 8)).filter(|&cols| cols > 0).or(separator.map(|_| 20));
    tetromax::compare_parsers(text, separator, cols);

    // Random bytes seldom get far, so the same bytes are tried as a text that nearly always does.
    let gap = separator.unwrap_or(b' ');
    let alphabet = [b'0', b'1', b'5', b'9', b'7', gap, gap, b'-', b'.', b'\n', b'\r'];
    let likely: Vec<u8> =
        text.iter().map(|&byte| alphabet[usize::from(byte) % alphabet.len()]).collect();
    tetromax::compare_parsers(&likely, separator, cols);
});
