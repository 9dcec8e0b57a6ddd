//! The games. Each folder is one system; `shared` holds what several have in common.
//! Nothing here knows whether its dice are sampled, enumerated or scripted.

mod character;
pub mod mark;
mod party;
mod shared;
mod spec;
mod staging;
mod system;
#[cfg(test)]
mod table;

mod coc7;
mod dcc;
mod delta_green;
mod mythos;
mod planescape;
mod ravenloft;

pub use character::{Character, Memory};
pub use party::{Act, Member, Party};
pub use spec::{Kind, Measure, Spec};
pub use staging::{Care, Reads, Staging};
pub use system::{Cue, Ending, Facts, GAUGES, Rules, STAGES, Screen, Stirs};

/// Work that can be done under any system.
pub trait Visitor {
    type Output;
    fn visit<R: Rules>(self) -> Self::Output;
}

macro_rules! register {
    ($($system:ty),+ $(,)?) => {
        pub const SYSTEMS: &[&Spec] = &[$(<$system>::SPEC),+];

        /// Does the visitor's work under the rules that `spec` describes.
        pub fn dispatch<V: Visitor>(spec: &Spec, visitor: V) -> V::Output {
            $(if spec.name == <$system>::SPEC.name {
                return visitor.visit::<$system>();
            })+
            unreachable!("every spec is in SYSTEMS")
        }
    };
}

register! {
    dcc::Dcc,
    planescape::Planescape,
    ravenloft::Ravenloft,
    mythos::Mythos,
    coc7::Coc7,
    delta_green::DeltaGreen,
}
