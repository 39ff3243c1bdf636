"""The director: what an event needs next, taking that step, and the timer that does so."""
