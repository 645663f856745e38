mod findings;
mod pairs;
