//! Trains the weights of the learned cost. It is compiled only for the `train` feature and for
//! tests.

mod adam;
mod config;
mod episode;
mod gradient;

use std::error::Error;
use std::path::Path;
use std::time::Instant;
use std::{env, fs};

use rayon::prelude::*;
use strum::VariantArray;

use self::adam::Adam;
use self::config::{TrainingConfig, fraction};
use self::gradient::Gradient;
use super::family::Family;
use super::model::Model;
use super::weights::{self, MAX_DISPLACEMENT, Weights};
use crate::puzzle::Random;

const SEED: u64 = 1077;
/// Each optimizer step plays episodes until they provide this many levels.
const LEVELS_PER_STEP: usize = 400;
/// The learning rate rises over this many steps, and then decays linearly to 0.
const WARM_UP_STEPS: f32 = 20.0;
/// The factor on the learning rate when training starts from another family's weights.
const FINE_TUNING_RATE: f32 = 0.3;

/// Trains the families that the arguments name, or all families, and writes their weights into the
/// source tree.
///
/// # Errors
/// If an argument is not the name of a family, or a file cannot be written.
pub fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let named = env::args()
        .skip(1)
        .map(|name| name.parse().map_err(|_| format!("there is no family called {name}")));
    let named: Vec<Family> = named.collect::<Result<_, _>>()?;
    let families = if named.is_empty() { Family::VARIANTS } else { &named };
    let dir = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/search/beam/learned/weights");
    families.iter().par_bridge().try_for_each(|&family| {
        let (name, started): (&str, _) = (family.into(), Instant::now());
        let bytes = Vec::from_iter(train(family).values().flat_map(|value| value.to_le_bytes()));
        fs::write(dir.join(name).with_extension("bin"), bytes)?;
        println!("{name}: {:.0?}", started.elapsed());
        Ok(())
    })
}

fn train(family: Family) -> Weights {
    let (config, mut random) = (TrainingConfig::of(family), Random::new(SEED));
    let (mut weights, peak_rate) = match config.base {
        Some(base) => (base.weights(), FINE_TUNING_RATE),
        None => (initial_weights(&mut random), 1.0),
    };
    let mut adam = Adam::new();
    for step in 0..config.steps {
        let progress = step as f32 / config.steps as f32;
        let [first, last] = config.widths;
        let width = (first * (last / first).powf(progress)) as usize;

        let (model, mut gradient, mut levels) = (Model::new(weights.clone()), Gradient::new(), 0);
        while levels < LEVELS_PER_STEP {
            let puzzle = config.puzzle(&mut random);
            levels += episode::play(&puzzle, &model, width, &mut random, &mut gradient);
        }
        let gradient = gradient.finish(&weights);
        let warm_up = ((step + 1) as f32 / WARM_UP_STEPS).min(1.0);
        adam.step(&mut weights, gradient, peak_rate * warm_up * (1.0 - progress));
    }
    weights
}

/// Initial weights that solve most boards: Manhattan distance and its square, a larger weight for
/// tiles whose goal cell is far from the blank's, and linear conflicts. The embeddings start by
/// encoding directions, but have no effect until the pair weights are trained.
fn initial_weights(random: &mut Random) -> Weights {
    let mut weights = Weights { conflict_weight: 0.7, ..Weights::ZERO };
    for (displacement_feature, goal_feature, weight) in
        [(0, 0, 0.3), (1, 0, 0.3), (3, 0, 0.5), (4, 0, 0.5), (2, 2, 0.4)]
    {
        weights.displacements[displacement_feature][goal_feature] = weight;
    }
    weights.embeddings.iter_mut().flatten().for_each(|value| *value = fraction(random) - 0.5);
    for displacement in (-MAX_DISPLACEMENT..=MAX_DISPLACEMENT)
        .flat_map(|rows| (-MAX_DISPLACEMENT..=MAX_DISPLACEMENT).map(move |cols| [rows, cols]))
    {
        let [down, right] = displacement.map(|offset| offset.signum() as f32);
        let [rows, cols] = displacement.map(|offset| offset as f32 / MAX_DISPLACEMENT as f32);
        let is_placed = f32::from(displacement == [0, 0]);
        let preset =
            [down, right, down.abs() - 0.5, right.abs() - 0.5, rows, cols, is_placed, down * right];
        for (value, preset) in
            weights.embeddings[weights::bucket(displacement)].iter_mut().zip(preset)
        {
            *value = 0.2 * *value + 0.7 * preset;
        }
    }
    weights
}
