//! Heat, volatility, mod and the range of rules.
