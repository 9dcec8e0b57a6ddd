//! Hot loops are compiled for several processors, and picked at run time. They are all in
//! integers, so every processor gives the same bytes.

macro_rules! for_each_processor {
    ($($function:item)*) => {
        $(#[multiversion::multiversion(targets(
            "x86_64+avx512f+avx512bw+avx512dq+avx512vl+bmi1+bmi2+lzcnt+popcnt",
            "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
        ))] $function)*
    };
}
pub(crate) use for_each_processor;
