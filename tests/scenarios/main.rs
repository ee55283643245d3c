//! Scenarios through the public interfaces. They share one binary, because linking is slow.

mod bad_requests;
mod carrying;
mod choosing;
mod city_file;
mod conditions;
mod deciding;
mod editing;
mod group_methods;
mod hours;
mod lists;
mod lists_applied;
mod on_the_day;
mod opening_hours;
mod operating;
mod pack;
mod party;
mod plan_command;
mod pleasant_ways;
mod random_requests;
mod reasons;
mod services;
mod studies;
mod supplements;
mod travel;
mod trips;
mod wishes;
