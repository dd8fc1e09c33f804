# Prints the nanoseconds of a step, in the best round. For Godot 3.
extends SceneTree


func _init():
	var file = File.new()
	file.open("inputs.json", File.READ)
	var rows = parse_json(file.get_as_text())
	var mind = load("guard.gd").new()
	var best = INF
	for _round in range(5):
		var start = OS.get_ticks_usec()
		for inputs in rows:
			mind.step(inputs)
		best = min(best, (OS.get_ticks_usec() - start) * 1000.0 / rows.size())
	print(best)
	quit()
