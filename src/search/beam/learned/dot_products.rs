//! Dot products of 16-bit fixed-point vectors, on which a beam search spends much of its time.
//!
//! The compiler does not vectorize these loops once it has unrolled them, so there is an explicit
//! AVX2 version.

use std::array;
use std::ops::Sub;

/// Sixteen numbers in fixed point.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Vector([i16; 16]);

/// The instruction set to use. All variants give the same sums.
#[derive(Clone, Copy)]
pub(super) enum DotProducts {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
}

impl Vector {
    /// Converts to fixed point, in which `scale` represents 1.
    pub fn of(values: [f32; 16], scale: f32) -> Self {
        Self(values.map(|value| (value * scale + 0.5f32.copysign(value)) as i16))
    }

    pub fn dot(self, other: Self) -> i32 {
        dot(&self.0, &other.0)
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|lane| self.0[lane].wrapping_sub(other.0[lane])))
    }
}

impl DotProducts {
    /// The fastest variant that the CPU supports.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = pulp::x86::V3::try_new() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    /// Adds the dot product of the pair `first` to those of the pairs `more(0)` to
    /// `more(MORE - 1)`. `MORE` must be a multiple of 4.
    #[inline(always)]
    pub fn sum<const MORE: usize>(
        self,
        first: [Vector; 2],
        more: impl Fn(usize) -> [Vector; 2],
    ) -> i32 {
        match self {
            Self::Portable => {
                let side = |side: usize| array::from_fn::<_, MORE, _>(|index| more(index)[side].0);
                first[0].dot(first[1]) + dot(side(0).as_flattened(), side(1).as_flattened())
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(pulp::x86::V3 { avx2, .. }) => {
                let mut sums =
                    avx2._mm256_madd_epi16(pulp::cast(first[0].0), pulp::cast(first[1].0));
                // The compiler unrolls two short nested loops, but not a single long loop.
                for group in 0..MORE / 4 {
                    for index in 0..4 {
                        let [a, b] = more(4 * group + index);
                        let products = avx2._mm256_madd_epi16(pulp::cast(a.0), pulp::cast(b.0));
                        sums = avx2._mm256_add_epi32(sums, products);
                    }
                }
                pulp::cast::<_, [i32; 8]>(sums).into_iter().sum()
            }
        }
    }
}

/// The compiler vectorizes this single long loop with the baseline instruction set.
#[inline(never)]
fn dot(a: &[i16], b: &[i16]) -> i32 {
    a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
}
