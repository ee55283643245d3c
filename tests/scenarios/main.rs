//! Scenarios through the public interfaces. They share one binary, because linking is slow.

mod choosing;
mod city_file;
mod hours;
mod lists;
mod lists_applied;
mod pack;
mod services;
mod travel;
