"""The daily challenge's rules: pure, with time and chance passed in."""
