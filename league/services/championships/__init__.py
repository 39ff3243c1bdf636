"""What a large event adds: heats and a finale, a timetable, teams, and the outlook."""
