use crate::{run, run_on};

fn lengths(args: &str, cases: &str) -> Vec<usize> {
    run(&format!("{args} --format count"), cases).clean().lines().map(|line| line.parse().unwrap()).collect()
}

/// Published seeds must keep their cases, on every machine.
#[test]
fn a_seed_gives_fixed_cases() {
    assert_eq!(run("generate --count 3", "").clean(), "34 1 3\n75 80 44\n29 71 3\n");
    assert_eq!(run("generate -p twisty --count 1", "").clean(), "F U R L' B R' F2 L2 U F\n");
    assert_eq!(
        run("generate -p tiles --count 1 --width 4 --height 2 --steps 3", "").clean(),
        "1 0 2 3 / 5 6 7 4\n"
    );
    assert_ne!(run("generate --seed 1", "").clean(), run("generate --seed 2", "").clean());
}

#[test]
fn jugs_are_the_legal_inputs_up_to_a_capacity_each_as_often() {
    let cases = run("generate --count 2200 --capacity 3", "").clean();
    let mut counts = std::collections::BTreeMap::<_, usize>::new();
    cases.lines().for_each(|case| *counts.entry(case).or_default() += 1);
    assert!(counts.len() == 22 && counts.values().all(|count| (65..135).contains(count)), "{counts:?}");
    assert!(run("--capacity 3 --format count", &cases).clean().contains("impossible"));
}

#[test]
fn boards_of_any_shape_can_reach_their_goal() {
    for options in [
        "",
        "--width 2",
        "--width 2 --height 4 --goal blank-first",
        "--goal snail",
        "--goal 3,2,1,0",
        "--goal 0,1,2,3,4,5 --width 2",
        "--width 3 --height 2",
    ] {
        let boards = run(&format!("generate -p tiles --count 20 {options}"), "").clean();
        assert_eq!(lengths(&format!("-p tiles {options}"), &boards).len(), 20);
    }
    run("generate -p tiles --width 6", "").assert_says(2, "too large");
}

#[test]
fn a_walk_bounds_the_solution_and_an_exact_one_is_the_solution() {
    for (options, steps) in
        [("-p tiles", 18), ("-p tiles --width 5", 8), ("-p twisty --definition pocket", 7)]
    {
        let walks =
            |more| run(&format!("generate {options} --steps 1,{steps} --count 15 {more}"), "").clean();
        let (loose, exact) = (lengths(options, &walks("")), lengths(options, &walks("--exact")));
        assert!(loose[..15] == [1; 15] && loose.iter().all(|&length| length <= steps), "{loose:?}");
        assert_eq!(exact, [[1; 15], [steps; 15]].concat());
    }
    run("generate -p tiles --width 2 --steps 7 --exact", "")
        .assert_says(2, "10000 walks of 7 steps in a row");
    run("generate -p tiles --steps 5 --exact -e greedy", "")
        .assert_says(2, "--exact needs an optimal engine");
}

#[test]
fn pairs_are_read_back_whatever_their_names() {
    let edges = "from,to\n\"a,b\",\"say \"\"hi\"\"\"\n\"say \"\"hi\"\"\",\"#1\"\n\"#1\",Old Mill\nOld Mill,c\nc,7\n7,\"x;y\"\n\"x;y\",\"a,b\"";
    let map = "type octile\nheight 2\nwidth 4\nmap\n..@.\n.@@.";
    for (options, name, file, longest) in
        [("-p graph --edges", "ring.csv", edges, 6), ("-p grid --map", "My 1 2, old.map", map, 2)]
    {
        for seed in 0..8 {
            let pairs =
                run_on(&format!("generate --count 12 --seed {seed} {options}"), name, file, "").clean();
            let answers = run_on(&format!("--format count {options}"), name, file, &pairs).clean();
            assert!(
                answers.lines().count() == 12
                    && answers.lines().flat_map(str::parse).all(|length: u8| length <= longest)
            );
        }
        let walks =
            run_on(&format!("generate --steps 2 --count 3 --exact {options}"), name, file, "").clean();
        assert_eq!(run_on(&format!("--format count {options}"), name, file, &walks).clean(), "2\n2\n2\n");
    }
    run_on("generate -p grid --map", "full.map", "type octile\nheight 1\nwidth 1\nmap\n@", "")
        .assert_says(2, "no open cell");
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    run("generate --steps 3", "").assert_says(2, "no random walks");
    run("generate -p rush-hour", "").assert_says(2, "cannot generate");
    run("generate -p twisty --steps 40000", "").assert_says(2, "64 KiB");
}
