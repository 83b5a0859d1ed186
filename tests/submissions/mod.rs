//! Whatever members hand in is graded or accounted for: projects, functions, archives and strays.

mod accounts;
mod classes;
mod drivers;
mod fixture;
mod functions;
mod matching;
mod neighbours;
mod projects;
mod property;
