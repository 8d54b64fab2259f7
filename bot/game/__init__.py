"""The cards, the rules and the dealer. Pure: no people, no clock, and chance is passed in."""
