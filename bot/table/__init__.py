"""People and time: seats, turns, the referee, monkeys, pause. Pure: see `machine.step`."""
