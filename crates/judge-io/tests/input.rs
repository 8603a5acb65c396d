//! Input as people save and type it gives the clean result, or a message that names the cause.

use std::convert::Infallible;
use std::io::{self, Read};

use judge_io::{Cases, Format, InputError, Numbers};

fn triples() -> impl Format<Case = [u64; 3]> {
    Numbers::new(["A", "B", "C"], Ok::<_, Infallible>)
}

/// Gives a byte at a time, so that every character and line end is split between reads.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn read(bytes: &[u8]) -> Result<Vec<[u64; 3]>, String> {
    let text = |error: InputError| error.to_string();
    let whole = Cases::new(bytes, triples()).read_all().map_err(text);
    assert_eq!(whole, Cases::new(Trickle(bytes), triples()).read_all().map_err(text));
    whole
}

const CLEAN: [[u64; 3]; 2] = [[6, 10, 8], [9, 4, 0]];

#[test]
fn layouts_make_no_difference() {
    for text in [
        "6 10 8\n9 4 0",
        "6 10 8 9 4 0\n",
        "6\n10 8\n9 4\n\n0\n",
        "6 10 8\r9 4 0\r",
        "6 10 8 # one\u{2028}9 4 0\u{85}",
        "\u{feff}6 10 8\r\n\u{feff}9 4 0\r\n",
        "  6   10 8  \n\n \n9\t\t4\t0\t\n",
        "6,10,8\n9 , 4, 0,,\n,,\n",
        "\"A\";\"B\";\"C\"\n\"6\";\"10\";\" 8 \"\n\"\";\"\"\n;9;4;0\n",
        "# first\n6 10 8# 1 2 3\n  # 4 5 6\n9 4 0",
        "Week 7\nExported 2026-01-31 10:15\n倒水问题\nsep=,\n\nA B C\n6 10 8\n9 4 0",
        "６，１０，８\n９、４、０\u{3000}＃",
        "6\u{a0}10\u{202f}8\u{200b}\n9 4 0",
        "C,a,B\n8,6,10\n0,9,4",
        "6, 10,\n8\n9 4 0",
        "006 010 008\n09 04 00",
    ] {
        assert_eq!(read(text.as_bytes()), Ok(CLEAN.into()), "{text:?}");
    }
}

#[test]
fn utf16_is_read_in_both_byte_orders() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = "\u{feff}Größe\r\n6 10 8\r\n9 4 0\r\n".encode_utf16().flat_map(order).collect();
        assert_eq!(read(&bytes), Ok(CLEAN.into()));
    }
}

#[test]
fn anything_else_is_refused_with_its_line_and_cause() {
    for (text, message) in [
        (&b""[..], "line 1: the input holds no case; expected 3 whole numbers to a case: A B C"),
        (b"Title\n# note\n", "line 2: the input holds no case"),
        (b"1 2 3\r\n4 5\r\n", "line 2: the input ends inside the case that begins on line 2"),
        (b"1 2\n4 5 6\n7", "line 2: the case that begins on line 1 would end in the middle"),
        (b"1\n4 5 6\n", "or is that line a count of cases?"),
        (b"1 2 3 4\n5 6\n", "line 1: the line has 4 numbers"),
        (b"1 2.5 3", "line 1: '2.5' has a decimal point"),
        (b"1 -2 3", "line 1: '-2' is negative"),
        (b"1 2 18446744073709551616", "is too large"),
        (b"1 2 3\nA B C\n", "line 2: 'A' is not a whole number"),
        (b"l 2 3\n4 5 6\n", "line 1: 'l' is not a whole number"),
        (b"a=1 b=2 c=3\n4 5 6\n", "line 1: 'a=1' is not a whole number"),
        ("1 10² 3".as_bytes(), "'10²' is not a whole number"),
        (b"#DIV/0!,2,3\n4,5,6", "line 1: '#DIV/0!' is not a whole number"),
        (b"A,B,C\n1,2,\n3,,", "line 2: the line has 2 numbers"),
        (b"1;;3", "line 1: cell 2 is empty"),
        (b"1,\"\",3", "line 1: cell 2 is empty"),
        (b"1;2,5;3", "semicolons and commas both separate cells"),
        (b"1 500\t2 500\t7 500", "spaces and tabs both separate cells"),
        (b"1,000,000\n", "'000' looks like the digits after a thousands separator"),
        (b"\"1,500\",2,3", "'1,500' is not a whole number"),
        (b"\"1 2 3", "a quote is out of place"),
        (b"1\"2\" 3", "a quote is out of place"),
        (b"1\0 \x002\0 \x003\0", "line 1: this is not readable text"),
        (b"1 2 \xff", "line 1: this is not readable text"),
        (b"1 2 \x1b[2J", "'\\u{1b}[2J' is not"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_line_may_have_64_kib_and_an_endless_one_is_refused() {
    let line = format!("1 2 3{}", " ".repeat((64 << 10) - 5));
    assert_eq!(read(line.as_bytes()), Ok(vec![[1, 2, 3]]));
    assert!(read(format!("{line} \n").as_bytes()).unwrap_err().contains("longer than 64 KiB"));
    let endless = Cases::new(io::repeat(b'1'), triples()).read_all();
    assert!(endless.unwrap_err().to_string().starts_with("line 1: the line is longer"));
}

#[test]
fn cases_come_before_the_error_that_follows_them() {
    let mut cases = Cases::new(&b"1 2 3\n4 5 6 7 8 x\n1 2 3\n"[..], triples());
    assert_eq!(cases.next().unwrap().unwrap(), [[1, 2, 3]]);
    assert_eq!(cases.next().unwrap().unwrap_err().line, 2);
    assert!(cases.next().is_none());
}

#[test]
fn a_damaged_first_pair_is_not_taken_for_a_heading() {
    let pairs = |first: &str| {
        let text = format!("{first}\n4 5");
        Cases::new(text.as_bytes(), Numbers::new(["pegs", "discs"], Ok::<_, Infallible>))
            .read_all()
            .map_err(|error| error.line)
    };
    assert_eq!([pairs("n/a,4"), pairs("e 4")], [Err(1), Err(1)]);
    assert_eq!([pairs("Week 7,"), pairs("discs;pegs")], [Ok(vec![[4, 5]]), Ok(vec![[5, 4]])]);
}
