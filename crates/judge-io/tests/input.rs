//! Input as people save and type it gives the clean result, or a message that names the cause.

use std::convert::Infallible;
use std::io::{self, Read};

use judge_io::{Cases, Format, InputError, LetteredBoards, NumberLines, Numbers, TextLines};

fn triples() -> impl Format<Case = [u64; 3]> {
    Numbers::new(["A", "B", "C"], Ok::<_, Infallible>).also_called([&["1"], &["2"], &["target"]])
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
        "2\n6 10 8\n9 4 0",
        "Sample Input\n2\n6\n10\n8\n9\n4\n0",
        "6\n10\n8\n9\n4\n0",
        "6.0,10.00,8\n9e0,4.000000e+00,0.0",
        "[6, 10, 8]\n(9, 4, 0)",
        "[[6, 10, 8], [9, 4, 0]]",
        "1 6 10 8\n2 9 4 0",
        "7: 6 10 8\n3: 9 4 0",
        "one,6,10,8\ntwo,9,4,0",
        "C (litres),A (litres),B (litres)\n8,6,10\n0,9,4",
        "C (litres) A (litres) B (litres)\n8 6 10\n0 9 4",
        "Jug 1,Jug 2,Target\nlitres,litres,litres\n6,10,8\n9,4,0",
        "Jug 1 Jug 2 Target\n6 10 8\n9 4 0",
        "target;jugB;jug_a\n8;10;6\n0;4;9",
        "name,A,B,C,note\nthe first,6,10,8,\n\"2, 3\",9,4,0,see above",
        ",A,B,C\n0,6,10,8\n1,9,4,0",
        "id,x,y,z\n1,6,10,8\n2,9,4,0",
        "```text\n6 10 8\n9 4 0\n```",
        "#,C,A,B\n1,8,6,10\n2,0,9,4",
        "A,B,C,note\n6,10,8\n9,4,0,Gate #3",
        "first = [6, 10, 8]\nsecond = 9 4 0",
        "Jugs A B C\n6 10 8\n9 4 0",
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
        (
            &b""[..],
            "line 1: the input is empty, but for any comments; expected 3 whole numbers to a case: A B C",
        ),
        (b"Title\n# note\n", "line 2: 'Title' reads as a heading, and nothing follows it"),
        (b"1 2 3\r\n4 5\r\n", "line 2: the input ends inside the case that begins on line 2"),
        (b"1 2\n4 5 6\n7", "line 2: the case that begins on line 1 would end in the middle"),
        (b"2\n4 5 6\n", "line 1 announces 2 cases, but the input ends after 1"),
        (b"1\n4 5 6\n7 8 9", "line 3: there are more cases than the 1 that line 1 announces"),
        (b"C,x,y\n1,2,3", "the heading 'C,x,y' may mean another order of columns"),
        (b"x,y,z\n1,2\n3\n", "line 2: the line has 2 numbers"),
        (b"name,A,B,C\nx,1,,3", "line 2: the row has no value in the column for B"),
        (b"name,A,B,C\nx,1,500,2,3", "line 2: the row has 5 cells, and its heading has 4"),
        (b"name,A,B,C\nx,1,2,3\nTotal,1,2,3", "line 3: the row 'Total' looks like totals"),
        (
            b"A,B\n1,2\n3\n",
            "line 2: the heading 'A,B' may mean another order of columns, and does not name each",
        ),
        (b"id,A,B,C,steps\n1,3,5,6", "line 2: the row has 4 cells, and its heading has 5"),
        (b"id A B C steps\n1 1 3 5 4 6", "line 2: the row has 6 cells, and its heading has 5"),
        (b"1 3 5 4", "line 1: the line has 4 numbers"),
        (b"A\n1\n2\n3\n", "line 2: the line has 1 number;"),
        (b"x y z\n1 2\n3\n", "line 2: the line has 2 numbers"),
        (b"1 2 3 4", "the line has 4 numbers"),
        (b"1.000 2 3", "'1.000' may have a decimal point or a thousands separator"),
        (b"(5) 2 3", "'(5)' is not a number"),
        (b"1 2 3 4\n5 6\n", "line 1: the line has 4 numbers"),
        (b"1 2.5 3", "line 1: '2.5' has a fraction"),
        (b"1 -2 3", "line 1: '-2' is negative"),
        (b"1 2 18446744073709551616", "is too large"),
        (b"1 2 3\nA B C\n", "line 2: 'A' is not a number"),
        (b"l 2 3\n4 5 6\n", "line 1: 'l' is not a number"),
        (b"a=1 b=2 c=3\n4 5 6\n", "line 1: 'a=1' is not a number"),
        ("1 10² 3".as_bytes(), "'10²' is not a number"),
        (b"#DIV/0!,2,3\n4,5,6", "line 1: '#DIV/0!' is not a number"),
        (b"A,B,C\n1,2,\n3,,", "line 2: the line has 2 numbers"),
        (b"1;;3", "line 1: cell 2 is empty"),
        (b"1,\"\",3", "line 1: cell 2 is empty"),
        (b"1;2,5;3", "'2,5' has a separator inside it"),
        (b"1 500\t2 500\t7 500", "'1 500' has a separator inside it"),
        (b"1,000,000\n", "'000' looks like the digits after a thousands separator"),
        (b"\"1,500\",2,3", "'1,500' has a separator inside it"),
        (b"\"1 2 3", "a quote is out of place"),
        (b"1\"2\" 3", "'1\\\"2\\\"' is not a number"),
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

/// The cases that are given out before the reader would wait for more than `text`.
fn before_waiting<F: Format>(
    text: &str,
    cases: impl FnOnce(Box<dyn Read + '_>) -> Cases<Box<dyn Read + '_>, F>,
) -> Vec<F::Case> {
    struct Waiting;
    impl Read for Waiting {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::WouldBlock.into())
        }
    }
    cases(Box::new(text.as_bytes().chain(Waiting))).map_while(Result::ok).flatten().collect()
}

#[test]
fn cases_are_held_back_only_while_a_count_is_possible_and_never_at_a_terminal() {
    let piped = |text| before_waiting(text, |reader| Cases::new(reader, triples())).len();
    assert_eq!([piped("1\n5\n4\n"), piped("1\n5\n4\n7\n"), piped("1\n5\n4\n7\n8\n")], [0, 0, 1]);
    assert_eq!([piped("3\n3 5 4\n"), piped("3 5 4\n")], [1, 1]);
    let typed = |text| before_waiting(text, |reader| Cases::typed(reader, triples()));
    assert_eq!([typed("3\n5\n4\n"), typed("2\n3 5 4\n")], [[[3, 5, 4]]; 2]);
    let short = before_waiting("7\n", |reader| Cases::typed(reader, Numbers::infallible(["n"], |[n]| n)));
    assert_eq!(short, [7]);
}

#[test]
fn one_end_of_input_is_enough() {
    struct Terminal(std::vec::IntoIter<&'static str>);
    impl Read for Terminal {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.next().expect("it was read after its end").as_bytes().read(buffer)
        }
    }
    assert_eq!(
        Cases::typed(Terminal(vec!["3 5 4\n", ""].into_iter()), triples()).read_all().unwrap(),
        [[3, 5, 4]]
    );
    assert!(Cases::new(Terminal(vec![""].into_iter()), triples()).read_all().is_err());
}

#[test]
fn a_count_that_could_as_well_be_a_case_is_refused() {
    let singles = |text: &str| {
        Cases::new(text.as_bytes(), Numbers::infallible(["n"], |[n]| n))
            .read_all()
            .map_err(|error| error.to_string())
    };
    assert!(singles("2\n5\n7").unwrap_err().contains("line 1 could be a count of cases or a case"));
    assert_eq!([singles("3\n5\n7"), singles("n\n3\n5\n7")], [Ok(vec![3, 5, 7]), Ok(vec![3, 5, 7])]);
    assert_eq!(singles("n\n2\n5\n7"), Ok(vec![2, 5, 7]));
    assert!(
        singles("easy 20\nhard 9\n5")
            .unwrap_err()
            .contains("line 2: this line and one above could be titles")
    );
    for text in ["Set 2\n20\n9", "name n\neasy 20\nhard 9", "name,n\neasy,20\nhard,9"] {
        assert_eq!(singles(text), Ok(vec![20, 9]), "{text:?}");
    }
}

#[test]
fn a_line_of_text_is_kept_whole() {
    let lines = TextLines::new("a maze", |line| Ok::<_, Infallible>(line.to_owned()));
    let text = "# mazes\n #.#, \"a;b \n\nExit 1\n# ### #";
    assert_eq!(Cases::new(text.as_bytes(), lines).read_all().unwrap(), ["#.#, \"a;b", "Exit 1", "# ### #"]);
}

#[test]
fn a_hash_in_a_board_is_a_cell() {
    let mazes = LetteredBoards::new(3, 2, |cells| Ok::<_, Infallible>(cells.to_owned()));
    let text = "# mazes\n###\n#.#\n# . #\n. # .\n##.#.#";
    assert_eq!(Cases::new(text.as_bytes(), mazes).read_all().unwrap(), ["####.#", "#.#.#.", "##.#.#"]);
}

#[test]
fn a_comment_that_could_reorder_the_columns_is_refused() {
    for text in [
        "# C A B\n8 6 10",
        "# target x y\n8 6 10",
        "# target jug jug\n8 6 10",
        "#target,A,B\n8,6,10",
        "# order: B A C\n10\n6\n8",
        "# id C A B\n1: 8 6 10",
        "# A B C x y z\n6 10 8 9 4 0",
    ] {
        assert!(
            read(text.as_bytes()).unwrap_err().starts_with("line 1: the comment could be a heading"),
            "{text}"
        );
    }
    assert!(read(b"1\n# C A B\n8 6 10").unwrap_err().starts_with("line 2: the comment could be a heading"));
    for comment in ["# A B C", "# just a test", "# reach C with the jugs A and B", "# C A B\nA B C"] {
        assert_eq!(read(format!("{comment}\n6 10 8\n9 4 0").as_bytes()), Ok(CLEAN.to_vec()), "{comment}");
    }
}

/// Each case as its name and its numbers.
fn lists(text: &str) -> Result<String, String> {
    let format = NumberLines::new("jugs and a target", |numbers| match numbers {
        [_, _, ..] => Ok(numbers.to_vec()),
        _ => Err("the line has no jug"),
    });
    let (mut cases, mut all) = (Cases::new(Trickle(text.as_bytes()), format), Vec::new());
    while let Some(batch) = cases.next() {
        let named = |(place, numbers)| format!("{}{numbers:?}", cases.name(place).unwrap_or_default());
        all.extend(batch.map_err(|error| error.to_string())?.into_iter().enumerate().map(named));
    }
    Ok(all.join(" "))
}

#[test]
fn a_line_of_any_number_of_numbers_is_one_case() {
    for text in [
        "1 5 4\n2 5 3 4",
        "2\n1 5 4\n2 5 3 4",
        "Test cases\n1 5 4\n2 5 3 4",
        "My own set\nJug 1,Jug 2,Jug 3,Target\n1,5,4\n2,5,3,4",
        "Set 2\n1,5,4,\n2,5,3,4",
        "A;B;C;D\n[1, 5, 4]\n\n2;5;3;4 # big",
    ] {
        assert_eq!(lists(text).as_deref(), Ok("[1, 5, 4] [2, 5, 3, 4]"), "{text:?}");
    }
    for text in [
        "1. 3 5\n2. 8 5 3",
        "1: 3 5\n2: 8 5 3",
        "id jugs\n1 3 5\n2 8 5 3",
        "id,A,B,C\n1,3,5,\n2,8,5,3",
        ",A,B,C\n1,3,5\n2,8,5,3",
        "A,B,C,name\n3,5,,1\n8,5,3,2",
    ] {
        assert_eq!(lists(text).as_deref(), Ok("1[3, 5] 2[8, 5, 3]"), "{text:?}");
    }
    for text in ["easy 3 5\nhard 8 5 3", "name A B\neasy 3 5\nhard 8 5 3"] {
        assert_eq!(lists(text).as_deref(), Ok("easy[3, 5] hard[8, 5, 3]"), "{text:?}");
    }
    for (text, message) in [
        ("1: 3 5\n8 5 3", "line 2: the line is not an index"),
        ("3 5\n2. 8 5", "line 2: '2.' looks like an index"),
        ("3\n3 5\n8 5", "announces 3 cases"),
        ("case A B\n1 3 5", "line 2: the column 'case' above"),
        ("a,b,target,answer\n3,5,4,6", "line 2: the column 'answer' above"),
        ("target,jug 1,jug 2\n4,3,5", "line 2: the column 'jug 1' above may be out of order"),
        ("target a b\n4 3 5", "line 2: the column 'a' above may be out of order"),
        ("level a b target\n1 3 5 4", "line 2: the column 'level' above"),
        ("Name of the set\n3 5 4", "line 2: the column 'of' above"),
        ("id,A\n1,3,5", "line 2: the row has 3 cells"),
        ("Test, easy\n1,3,5", "line 2: the column 'easy' above"),
        ("3 5\n8,,3", "line 2: cell 2 is empty"),
        ("3 5\n8", "line 2: the line has no jug"),
    ] {
        assert!(lists(text).is_err_and(|error| error.contains(message)), "{text:?}: {:?}", lists(text));
    }
}
