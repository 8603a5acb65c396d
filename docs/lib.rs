//! Runs the code in the README and the manual as tests.

#[cfg(doctest)]
mod pages {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("guide.md")]
    struct Guide;
    #[doc = include_str!("checking.md")]
    struct Checking;
    #[doc = include_str!("recipes.md")]
    struct Recipes;
    #[doc = include_str!("faster.md")]
    struct Faster;
    #[doc = include_str!("many-queries.md")]
    struct ManyQueries;
    #[doc = include_str!("twisty.md")]
    struct Twisty;
    #[doc = include_str!("costs.md")]
    struct Costs;
    #[doc = include_str!("your-command.md")]
    struct YourCommand;
    #[doc = include_str!("watch.md")]
    struct Watch;
    #[doc = include_str!("compare.md")]
    struct Compare;
    #[doc = include_str!("explore.md")]
    struct Explore;
    #[doc = include_str!("petgraph.md")]
    struct Petgraph;
}
