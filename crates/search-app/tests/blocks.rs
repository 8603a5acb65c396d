//! Collections of drawn puzzles, with their comments and titles.

use search_app::{Blocks, Cases};

/// Each level as its name and its number of rows.
fn levels(text: &str) -> String {
    let format = Blocks::new("a level", |rows| Ok::<_, String>(rows.len()))
        .with_titles(&["Title:", ";"])
        .with_comments(|line| !line.trim_start().starts_with('#'));
    let (mut cases, mut all) = (Cases::new(text.as_bytes(), format), Vec::new());
    while let Some(batch) = cases.next() {
        let named = |(place, rows)| format!("{}={rows}", cases.name(place).unwrap_or("-"));
        all.extend(batch.unwrap().into_iter().enumerate().map(named));
    }
    all.join(" ")
}

#[test]
fn a_title_names_its_level_from_above_or_below() {
    for text in [
        "; A set\n; by someone\n\n; a\n\n#\n#\n\n; b\n\n#\n",
        "; a\n; a remark\n#\n#\n; b\n#",
        ";;; a\r\n\r\n;;;;;;\r\n#\r\n#\r\n   \r\n; b\r\n#\r\n\r\n; the end",
        "; A set\n\n#\n#\n; a\n\n#\n; b\n",
        "Title: A set\nAuthor: me\n\n#\n#\nTitle: a\nAuthor: me\nComment:\nhard\nComment-End:\n\n#\nAuthor: me\ntitle: b",
        "#\n#\nTitle: a\n#\nTitle: b",
        "#\n#\n\n; a\n\n#\n   \n\n; b",
        ";----\n; a\n;----\n#\n#\n\n;----\n; b\n;----\n#",
        "; 1\n#\n#\nTitle: a\n; b\n#",
        "Title: a\n#\n#\nTitle: b\n#",
    ] {
        assert_eq!(levels(text), "a=2 b=1", "{text:?}");
    }
    assert_eq!(levels("; A set\n; by me\n; 1\n; a remark\n#\n\n; b\n#\n; 3\n#"), "1=1 b=1 3=1");
    assert_eq!(levels("; a\n#\n; solved in 20\n\n#"), "a=1 -=1");
    assert_eq!(levels("#\n\n; b\n#\nLevel 3\n#"), "-=1 b=1 -=1");
}
