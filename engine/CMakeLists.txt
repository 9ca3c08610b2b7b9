# From the lowest layer up.
