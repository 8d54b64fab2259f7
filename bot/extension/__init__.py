"""The cog's workings, kept off the class so that no subclass can replace one by accident."""
