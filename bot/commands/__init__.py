"""What people ask for, by slash command or by button, and how each is answered."""
