//! Every reader: no panic, and the same answer whether the input is streamed or loaded.
#![no_main]

use tetromax::{Query, ReadOptions, Reader};

/// The start of each format, so that the fuzzer spends its time beyond the magic words.
const STARTS: [&[u8]; 8] = [
    b"",
    b"3 4\n",
    b"sep=;\n",
    b",a,b\nx,1,2\n",
    b"[[1, 2], ",
    b"ncols 3\nnrows 2\n",
    b"\x93NUMPY\x01\x00\x38\x00{'fortran_order':False,'shape':(2,2),'descr':'",
    b"\x93NUMPY\x01\x00\x34\x00{'descr':'>f2','fortran_order':True,'shape':(",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [start, flags, rest @ ..] = data else { return };
    let input = [STARTS[usize::from(*start) % STARTS.len()], rest].concat();
    let options = match flags % 16 {
        0 | 1 => ReadOptions::new().header(flags % 2 == 1),
        2 | 3 => ReadOptions::new().index(flags % 2 == 1),
        4 | 5 => ReadOptions::new().decimal_comma(flags % 2 == 1),
        6 => ReadOptions::new().nodata(0),
        7..12 => ReadOptions::new().format(
            ["judge", "text", "csv", "npy", "asc"][usize::from(flags % 16 - 7)].parse().unwrap(),
        ),
        _ => ReadOptions::new(),
    };
    let open = || Reader::new(&input[..], &options);
    let streamed =
        open().and_then(|reader| Query::new().solve_reader(reader)).map(|(solution, _)| solution);
    let loaded = open().and_then(Reader::into_grid).and_then(|(grid, _)| Query::new().solve(&grid));
    assert_eq!(streamed.ok(), loaded.ok());
    _ = open().and_then(Reader::summarize);
});
