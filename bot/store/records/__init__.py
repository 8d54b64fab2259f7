"""Won games and daily challenges, and the figures and leaderboards that come of them."""
