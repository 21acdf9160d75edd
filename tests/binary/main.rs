//! Integration tests that run the `slidesolve` binary and talk to it over sockets and pipes.

#![cfg(feature = "server")]

mod cache;
mod caching;
mod classroom;
mod command_line;
mod connections;
mod datasets;
mod errors;
mod games;
mod grading;
mod labels;
mod large_tables;
mod limits;
mod metrics;
mod operations;
mod pressure;
mod progress;
mod readiness;
mod reproducible;
mod solve;
mod streams;
mod strictness;
mod support;
mod texts;
mod threads;
