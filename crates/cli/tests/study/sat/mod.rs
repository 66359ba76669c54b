//! Parents, and patterns to order.
