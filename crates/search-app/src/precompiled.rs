//! Sparing a program the compilation of code that depends only on the type of its costs.
//!
//! Generic code is compiled in the crate that names its types, and again after each edit there. Nearly all puzzles cost `u64`,
//! so this crate compiles its largest such functions for that type itself.

use std::any::Any;

/// Gives `$function::<$cost>()`. Where the cost is `u64`, that is the copy which was compiled with this crate.
///
/// The compiler makes no code for the branch of an `if const` that is ruled out. The result should hold whatever is large
/// behind trait objects or function pointers.
macro_rules! precompiled {
    ($function:ident::<$cost:ty>()) => {{
        #[inline(never)]
        fn for_u64() -> Box<dyn std::any::Any> {
            Box::new($function::<u64>())
        }
        if const { <$cost>::SUMS_TO_U64 } {
            crate::precompiled::unbox(for_u64())
        } else {
            $function::<$cost>()
        }
    }};
}

pub(crate) use precompiled;

pub(crate) fn unbox<T: 'static>(value: Box<dyn Any>) -> T {
    *value.downcast().expect("a cost that is its own sum, and sums to `u64`, is `u64`")
}
